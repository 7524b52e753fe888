"""Training the learned ranker: examples from documents with references, and networks fitted to them."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from persum_tools.core.arrays import Floats, bounds_of, owners, totals
from persum_tools.core.document import Document
from persum_tools.core.errors import PersumError
from persum_tools.evaluation.metrics.scoring import Scoring
from persum_tools.experiments.scoring import bigrams_in_references
from persum_tools.pipeline.preparing import reset_to_sentences, split_if_needed
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned.features import FEATURES, Features
from persum_tools.ranking.learned.network import EXPERTS, Network, Ranker

_COPIED, _LONGEST_LEAD = 0.6, 55
"""References are extracts if that share of their bigrams is in the text, and they have more words than a lead."""
_UNTITLED_WEIGHT = 0.2
_EARLY_BIAS = 0.15
"""The penalties shrink the pull of position, the one feature that holds on every kind of text. This gives some back."""
_HIDDEN_UNITS, _RESTARTS, _STEPS = 12, 3, 60
_LINEAR_PENALTY, _HIDDEN_PENALTY, _LEAST_LINEAR_PENALTY = 20.0, 13.0, 0.03
"""The first two are divided by the number of records, so that few records give a stiff, nearly linear network."""


class Example(NamedTuple):
    expert: str
    features: Floats
    sizes: Floats
    """Each sentence's words."""
    hits: Floats
    """What each sentence adds to ROUGE-2 F."""
    weight: float


class TrainingRecord(NamedTuple):
    """The examples from one record. Cross-validation keeps it together."""

    document: Document
    feature_names: list[str]
    examples: list[Example]

    @property
    def corpus(self) -> str:
        return self.document.origin.input


def prepare(documents: Sequence[Document]) -> list[TrainingRecord]:
    """Each record is seen with its titles and without them, and a group also article by article."""
    reset_to_sentences(documents)
    for document in documents:
        document.require_references()
    views = [(number, *view) for number, document in enumerate(documents) for view in _views(document)]
    split_if_needed(view for _, view, _, _ in views)
    batch = Batch([view for _, view, _, _ in views])
    features = Features(batch).table(FEATURES)
    table = features.astype(np.float32)
    prepared = [TrainingRecord(document, list(FEATURES), []) for document in documents]
    for place, (number, view, expert, weight) in enumerate(views):
        sentences = view.require_sentences()
        found = bigrams_in_references(view, sentences.whole(range(len(sentences.texts))), Scoring({}))
        rows = slice(*batch.bounds[place : place + 2])
        both_sizes = found.reference_sizes + found.reference_sizes.mean() + 1
        hits = (found.gains(np.zeros(1, np.int64)) / both_sizes[:, None]).mean(axis=0)
        kept = ~batch.is_furniture[rows]
        if kept.sum() > 1 and hits[kept].any():
            copied = found.in_references[:, np.unique(found.bigrams)].sum() >= _COPIED * found.reference_sizes.sum()
            kind = expert or ("extracts" if copied and found.reference_sizes.mean() > _LONGEST_LEAD else "leads")
            prepared[number].examples.append(
                Example(kind, table[rows][kept], found.sentence_sizes[kept] + 1.0, hits[kept], weight)
            )
    return prepared


def _views(document: Document) -> Iterator[tuple[Document, str | None, float]]:
    sources = document.sources or []
    expert = "groups" if len(sources) > 1 else None
    untitled = replace(document, title=None, sources=[replace(source, title=None) for source in sources] or None)
    yield document, expert, 1 - _UNTITLED_WEIGHT
    yield untitled, expert, _UNTITLED_WEIGHT
    for source in sources if expert else ():
        text = document.require_text()[source.start : source.end]
        yield Document(source.id, source.title, text, document.references), "extracts", 1 / len(sources)


def train(prepared: Sequence[TrainingRecord]) -> Ranker:
    networks = {}
    for expert in EXPERTS:
        by_record = [
            (record.corpus, own)
            for record in prepared
            if (own := [one for one in record.examples if one.expert == expert])
        ]
        if by_record:
            examples = [example for _, own in by_record for example in own]
            networks[expert] = network = _fit(examples, _importance(by_record), records=len(by_record))
            if expert != "groups":
                place = prepared[0].feature_names.index("place")
                network.linear[place] -= _EARLY_BIAS * network.scale[place]
    if not networks:
        raise PersumError("no reference shares a word pair with a text of two sentences or more; check the references")
    return Ranker(prepared[0].feature_names, networks)


def _importance(by_record: Sequence[tuple[str, list[Example]]]) -> Floats:
    """A file counts as the square root of its records, so that a large corpus does not drown a small one."""
    records = Counter(corpus for corpus, _ in by_record)
    corpora = np.unique([corpus for corpus, own in by_record for _ in own], return_inverse=True)[1]
    weights = np.array([example.weight * example.hits.sum() ** 0.75 for _, own in by_record for example in own])
    corpus_weights = np.array([math.sqrt(records[corpus]) for corpus, own in by_record for _ in own])
    weights *= corpus_weights / totals(corpora, weights, 0)[corpora]
    return np.asarray(weights / weights.sum())


def _fit(examples: Sequence[Example], importance: Floats, records: int) -> Network:
    """A listwise loss: within each example, a softmax over words should put its mass where the hits are."""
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
    parts = (width, width * _HIDDEN_UNITS, _HIDDEN_UNITS, _HIDDEN_UNITS)
    hidden_penalty = _HIDDEN_PENALTY / records
    penalties = np.repeat(
        [max(_LINEAR_PENALTY / records, _LEAST_LINEAR_PENALTY), hidden_penalty, 0, hidden_penalty], parts
    )

    def unflatten(flat: Floats) -> list[Floats]:
        linear, hidden, bias, output = np.split(flat.astype(np.float32), np.cumsum(parts)[:-1])
        return [linear, hidden.reshape(width, -1), bias, output]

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
