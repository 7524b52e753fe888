"""Fitting one network to lists of competing sentences or forms."""

from collections.abc import Sequence

import numpy as np

from persum_tools.core.arrays import Floats, bounds_of, owners, totals
from persum_tools.experiments.examples import Choices
from persum_tools.ranking.learned.network import Network

_HIDDEN_UNITS, _RESTARTS, _STEPS = 12, 3, 60
_LINEAR_PENALTY, _HIDDEN_PENALTY, _LEAST_LINEAR_PENALTY = 20.0, 6.0, 0.01
"""The first two are divided by the number of records, so that few records give a stiff, nearly linear network."""


def fit_network(examples: Sequence[Choices], importance: Floats, records: int, prior: Floats) -> Network:
    """A listwise loss: within each example, a softmax over words should put its mass where the hits are.

    The penalties pull the linear weights toward `prior`.
    """
    from scipy.optimize import minimize

    holders = owners(bounds_of(example.sizes for example in examples))
    features, sizes, hits = (
        np.concatenate([getattr(one, part) for one in examples]) for part in ("features", "sizes", "hits")
    )
    wanted, presence = (part / totals(holders, part, 0)[holders] * importance[holders] for part in (hits, sizes))
    mean = presence @ features
    width, none = features.shape[1], np.zeros(0)
    standard = Network(mean, np.sqrt(presence @ (features - mean) ** 2) + 0.02, none, none, none, none)
    inputs = standard.standardize(features).astype(np.float32)
    prior = prior * standard.scale
    parts = (width, width * _HIDDEN_UNITS, _HIDDEN_UNITS, _HIDDEN_UNITS)
    hidden_penalty = _HIDDEN_PENALTY / records
    penalties = np.repeat(
        [max(_LINEAR_PENALTY / records, _LEAST_LINEAR_PENALTY), hidden_penalty, 0, hidden_penalty], parts
    )

    def unflatten(flat: Floats) -> list[Floats]:
        linear, hidden, bias, output = np.split(flat.astype(np.float32), np.cumsum(parts)[:-1])
        return [linear + prior.astype(np.float32), hidden.reshape(width, -1), bias, output]

    def loss(flat: Floats) -> tuple[float, Floats]:
        linear, hidden, bias, output = unflatten(flat)
        active = np.tanh(inputs @ hidden + bias)
        logarithms = (inputs @ linear + active @ output).astype(np.float64)
        masses = sizes * np.exp(logarithms)
        sums = totals(holders, masses, 0)
        slope = (masses / sums[holders] * importance[holders] - wanted).astype(np.float32)
        inner = slope[:, None] * output * (1 - active**2)
        gradient = np.concatenate([slope @ inputs, (inputs.T @ inner).ravel(), inner.sum(axis=0), slope @ active])
        return importance @ np.log(sums) - wanted @ logarithms + penalties @ flat**2 / 2, gradient + penalties * flat

    starts = np.random.default_rng(0).normal(size=(_RESTARTS, sum(parts))) * np.repeat([0, 0.05, 0.7, 0.1], parts)
    fits = [
        unflatten(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}).x) for start in starts
    ]
    linear, hidden, bias, output = zip(*fits, strict=True)
    # The mean of several networks is one network with all their hidden units.
    merged = (np.mean(linear, axis=0), np.hstack(hidden), np.hstack(bias), np.hstack(output) / _RESTARTS)
    return Network(standard.mean, standard.scale, *merged)
