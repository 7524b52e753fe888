"""What the learned ranker is trained on: each sentence's features, with what the sentence tells.

A record with `facts` gives each sentence two labels: whether it states the main fact, and the share of the other facts
that it states. A record with `references` gives each sentence one: what it adds to ROUGE-2 F. Either record is seen
twice, with its titles and without them, so that the ranker does not depend on having one.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from persum_tools.core.arrays import Floats, Ints
from persum_tools.core.document import Document
from persum_tools.core.errors import RecordError
from persum_tools.core.words import Words
from persum_tools.evaluation.metrics.facts import GRADE_WEIGHTS, MAIN_GRADE, stated_facts
from persum_tools.evaluation.metrics.scoring import Scoring
from persum_tools.experiments.feature_sets import EXPERT_FEATURES
from persum_tools.experiments.scoring import bigrams_in_references
from persum_tools.pipeline.preparing import reset_to_sentences, split_if_needed
from persum_tools.pipeline.stages import is_users_own
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned.features import Features
from persum_tools.ranking.learned.fragments import says_nothing
from persum_tools.ranking.learned.structure import as_articles, structure_of

# References are extracts if at least this share of their bigrams is in the text, and they are longer than a lead.
_COPIED = 0.6
# The most words that a lead has.
_LONGEST_LEAD = 55
# How much of a record's weight goes to the view without titles.
_UNTITLED_WEIGHT = 0.2

_ROUGE = Scoring({})


class Example(NamedTuple):
    """The sentences that compete for a place in one summary."""

    # The name of the expert that learns from it.
    expert: str
    weight: float
    # A row for each sentence, and a column for each of that expert's features.
    features: Floats
    words: Words
    # For `facts`, two columns: the main fact and the others. For any other expert, what each adds to ROUGE-2 F.
    labels: Floats


class TrainingRecord(NamedTuple):
    """The examples from one record. Cross-validation keeps them together."""

    document: Document
    examples: list[Example]

    @property
    def corpus(self) -> str:
        """The input that the record came from."""
        return self.document.origin.input


class _View(NamedTuple):
    """One way of showing a record to the ranker."""

    record: TrainingRecord
    document: Document
    weight: float


def prepare(documents: Sequence[Document]) -> list[TrainingRecord]:
    """Turn documents with facts or references into examples. Raise RecordError for one that has neither."""
    for document in documents:
        if is_users_own(document, "vectorize"):
            raise RecordError("the ranker learns from the text alone, and would ignore your vectors; leave them out")
    reset_to_sentences(documents)
    for document in documents:
        if not (document.facts or has_references(document)):
            raise RecordError("no facts and no references; add facts, or give --references FILE or --reference-field")

    records = [TrainingRecord(document, []) for document in documents]
    views = [view for record in records for view in _views(record)]
    split_if_needed(view.document for view in views)
    batch = Batch([view.document for view in views])
    features = Features(as_articles(batch))
    may_be_quoted = structure_of(batch).is_prose & ~says_nothing(batch)
    for view, first, after in zip(views, batch.bounds, batch.bounds[1:], strict=False):
        sentences = np.flatnonzero(may_be_quoted[first:after])
        if len(sentences) < 2:
            continue
        rows = first + sentences
        for expert, labels in _labels(view, sentences):
            table = np.array([features[name][rows] for name in EXPERT_FEATURES[expert]], np.float32).T
            view.record.examples.append(Example(expert, view.weight, table, batch.words.take(rows), labels))
    return records


def has_references(document: Document) -> bool:
    """Tell whether a document has a reference that is not blank."""
    return any(map(str.strip, document.references or ()))


def _views(record: TrainingRecord) -> Iterator[_View]:
    """Yield the record with its titles and without them."""
    document = record.document
    sources = document.sources or []
    untitled = replace(document, title=None, sources=[replace(source, title=None) for source in sources] or None)
    yield _View(record, document, 1 - _UNTITLED_WEIGHT)
    yield _View(record, untitled, _UNTITLED_WEIGHT)


def _labels(view: _View, sentences: Ints) -> Iterator[tuple[str, Floats]]:
    """Yield each expert that can learn from a view, with the labels of these sentences for it."""
    document = view.document
    if document.facts:
        yield "facts", _fact_labels(document, sentences)
    if not has_references(document):
        return
    found = bigrams_in_references(document, document.require_sentences().whole(sentences.tolist()), _ROUGE)
    # F is the hits over the words of both texts, and a summary is taken to be as long as the references are.
    both_sizes = found.reference_sizes + found.reference_sizes.mean() + 1
    hits = (found.gains(np.zeros(1, np.int64)) / both_sizes[:, None]).mean(axis=0)
    if not hits.any():
        return
    is_copied = found.in_references[:, np.unique(found.bigrams)].sum() >= _COPIED * found.reference_sizes.sum()
    if len(document.sources or ()) > 1:
        yield "groups", hits
    elif is_copied and found.reference_sizes.mean() > _LONGEST_LEAD:
        yield "extracts", hits
    else:
        yield "leads", hits


def _fact_labels(document: Document, sentences: Ints) -> Floats:
    """Give, for each of these sentences, whether it states the main fact, and its share of the other facts."""
    facts, texts = document.facts or [], document.require_sentences().texts
    states = np.array(stated_facts([texts[sentence] for sentence in sentences], document.require_text(), facts))
    is_main = np.array([fact.grade == MAIN_GRADE for fact in facts])
    weights = np.array([GRADE_WEIGHTS[fact.grade] for fact in facts])
    others = states @ (weights * ~is_main) / max(GRADE_WEIGHTS[MAIN_GRADE], weights[~is_main].sum())
    return np.column_stack([states[:, is_main].any(axis=1), others])
