"""Fitting the ranker's experts to examples, by L-BFGS.

Both kinds of expert are the same small network, and differ in their loss. A reference expert is fitted listwise: a
softmax over an article's words should put its mass where the references' word pairs are. If one of two sentences of
equal length has three times the hits, the best answers differ by log(3). A fact expert is fitted by logistic loss, so
that its answers are probabilities and can be compared between articles.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from persum_tools.core.arrays import Floats, bounds_of, owners, totals
from persum_tools.experiments.examples import Example
from persum_tools.ranking.learned.experts import FactExpert, ReferenceExpert, word_scale
from persum_tools.ranking.learned.network import Network
from persum_tools.vectors.corpus_model import WordTable

# Takes a network's answers, a row for each sentence, and gives the loss with its slope in each answer.
Loss = Callable[[Floats], tuple[float, Floats]]

# The hidden units of each fit.
_HIDDEN_UNITS = 12
# So many fits from different random starts are averaged.
_RESTARTS = 3
# The iterations of L-BFGS in each fit.
_STEPS = 160
# Added to each feature's deviation, so that one which hardly varies is not blown up.
_LEAST_SCALE = 0.02
# A word gets a weight if at least this many examples have it.
_FEWEST_USES = 12
# Words are scaled up by this while they are fitted, since L-BFGS is slow on weights with slopes as small as theirs.
_WORD_UNITS = 8


class _Penalties(NamedTuple):
    """How strongly each kind of weight is pulled to zero. Each is divided by the number of records.

    Few records thus give a stiff, nearly linear network.
    """

    linear: float
    hidden: float
    words: float = 0


_REFERENCE_PENALTIES = _Penalties(linear=20, hidden=6)
_FACT_PENALTIES = _Penalties(linear=2, hidden=2, words=0.2)


class _Fit(NamedTuple):
    """A fitted network with a column for each answer, and what is added to its answers."""

    network: Network
    word_weights: Floats
    intercepts: Floats


def fit_to_references(
    names: list[str], examples: Sequence[Example], importance: Floats, records: int
) -> ReferenceExpert:
    """Fit an expert with these features. `importance` has a share for each example, and adds up to 1."""
    example_of = owners(bounds_of(example.labels for example in examples))
    sizes = np.concatenate([example.words.lengths for example in examples]) + 1.0
    hits = np.concatenate([example.labels for example in examples])
    wanted = hits / totals(example_of, hits, 0)[example_of] * importance[example_of]
    presence = sizes / totals(example_of, sizes, 0)[example_of] * importance[example_of]

    def loss(answers: Floats) -> tuple[float, Floats]:
        logarithms = answers[:, 0].astype(np.float64)
        masses = sizes * np.exp(logarithms)
        sums = totals(example_of, masses, 0)
        slopes = masses / sums[example_of] * importance[example_of] - wanted
        return float(importance @ np.log(sums) - wanted @ logarithms), slopes[:, None]

    no_words = csr_array((len(hits), 0), dtype=np.float32)
    fit = _fit(examples, presence, no_words, loss, np.zeros(1), _REFERENCE_PENALTIES, records)
    return ReferenceExpert(names, fit.network.only_answer(0))


def fit_to_facts(names: list[str], examples: Sequence[Example], records: int) -> FactExpert:
    """Fit an expert with these features, and with a weight for each word that is common enough."""
    labels = np.concatenate([example.labels for example in examples])
    presence = np.concatenate([np.full(len(example.labels), example.weight) for example in examples])
    presence /= presence.sum()

    def loss(log_odds: Floats) -> tuple[float, Floats]:
        errors = np.logaddexp(0, log_odds) - labels * log_odds
        return (presence @ errors).sum(), presence[:, None] * (expit(log_odds) - labels)

    vocabulary, counts = _word_counts(examples)
    base_rates = (presence @ labels).clip(0.01, 0.99)
    fit = _fit(examples, presence, counts, loss, np.log(base_rates / (1 - base_rates)), _FACT_PENALTIES, records)
    return FactExpert(names, fit.network, WordTable(vocabulary, fit.word_weights), fit.intercepts)


def _word_counts(examples: Sequence[Example]) -> tuple[list[str], csr_array]:
    """Give the common words, and how much each counts in each sentence. Numbers are left to the features."""
    spelled = [[example.words.vocabulary[word] for word in example.words.ids.tolist()] for example in examples]
    uses = Counter(word for words in spelled for word in set(words))
    vocabulary = sorted(word for word, count in uses.items() if count >= _FEWEST_USES and not word[0].isdigit())
    column_of = {word: column for column, word in enumerate(vocabulary)}

    lengths = np.concatenate([example.words.lengths for example in examples])
    rows = np.arange(len(lengths)).repeat(lengths)
    columns = np.array([column_of.get(word, -1) for words in spelled for word in words], np.int64)
    values = np.concatenate([word_scale(example.words) for example in examples])[rows]
    known = columns >= 0
    shape = (len(lengths), len(vocabulary))
    return vocabulary, csr_array((values[known], (rows[known], columns[known])), shape=shape, dtype=np.float32)


def _fit(
    examples: Sequence[Example],
    presence: Floats,
    words: csr_array,
    loss: Loss,
    first_intercepts: Floats,
    penalties: _Penalties,
    records: int,
) -> _Fit:
    """Minimize a loss from several random starts, and give the mean of the fits.

    `presence` is each sentence's share in the features' means and deviations, and `words` has a row for each sentence.
    The network has as many answers as there are `first_intercepts`.
    """
    table = np.concatenate([example.features for example in examples])
    mean = presence @ table
    scale = np.sqrt(presence @ (table - mean) ** 2) + _LEAST_SCALE
    untrained = Network(mean, scale, *np.zeros((4, 0)))
    inputs = untrained.standardize(table).astype(np.float32)
    words = words * np.float32(_WORD_UNITS)

    width, answers = table.shape[1], len(first_intercepts)
    blocks = [
        _Block((width, answers), penalties.linear),
        _Block((width, _HIDDEN_UNITS), penalties.hidden, spread=0.05),
        _Block((_HIDDEN_UNITS,), 0, spread=0.7),
        _Block((_HIDDEN_UNITS, answers), penalties.hidden, spread=0.1),
        _Block((words.shape[1], answers), penalties.words * _WORD_UNITS**2),
        _Block((answers,), 0),
    ]
    sizes = [int(np.prod(block.shape)) for block in blocks]
    pulls = np.repeat([block.penalty / records for block in blocks], sizes)

    def unflatten(flat: Floats) -> list[Floats]:
        parts = np.split(flat.astype(np.float32), np.cumsum(sizes)[:-1])
        return [part.reshape(block.shape) for part, block in zip(parts, blocks, strict=True)]

    def objective(flat: Floats) -> tuple[float, Floats]:
        linear, hidden, bias, output, word_weights, intercepts = unflatten(flat)
        active = np.tanh(inputs @ hidden + bias)
        value, slopes = loss(inputs @ linear + active @ output + words @ word_weights + intercepts + first_intercepts)
        slopes = slopes.astype(np.float32)
        inner = slopes @ output.T * (1 - active**2)
        gradients = [inputs.T @ slopes, inputs.T @ inner, inner.sum(0), active.T @ slopes, words.T @ slopes]
        gradient = np.concatenate([*map(np.ravel, gradients), slopes.sum(0)])
        return value + pulls @ flat**2 / 2, gradient + pulls * flat

    spreads = np.repeat([block.spread for block in blocks], sizes)
    starts = np.random.default_rng(0).normal(size=(_RESTARTS, sum(sizes))) * spreads
    results = [minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS}) for start in starts]
    linear, hidden, bias, output, word_weights, intercepts = zip(*(unflatten(one.x) for one in results), strict=True)
    # The mean of several networks is one network with all their hidden units.
    network = Network(
        mean, scale, np.mean(linear, 0), np.hstack(hidden), np.hstack(bias), np.vstack(output) / _RESTARTS
    )
    return _Fit(network, np.mean(word_weights, 0) * _WORD_UNITS, np.mean(intercepts, 0) + first_intercepts)


class _Block(NamedTuple):
    """One array of weights, within the flat vector that L-BFGS works on."""

    shape: tuple[int, ...]
    penalty: float
    # The standard deviation of its random start.
    spread: float = 0
