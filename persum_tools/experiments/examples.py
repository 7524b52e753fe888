"""What the learned ranker is trained on: each sentence and each of its forms, with what it adds to ROUGE-2."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from persum_tools.core.arrays import Floats, Ints, changes
from persum_tools.core.document import Document
from persum_tools.core.errors import RecordError
from persum_tools.evaluation.metrics.scoring import Scoring
from persum_tools.experiments.scoring import bigrams_in_references
from persum_tools.pipeline.preparing import reset_to_sentences, split_if_needed
from persum_tools.pipeline.stages import is_users_own
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned.features import TRAINED_FEATURES, Features
from persum_tools.ranking.learned.form_features import FormTable
from persum_tools.ranking.learned.scoring import says_nothing
from persum_tools.ranking.learned.structure import as_articles
from persum_tools.selection.candidates import Candidates, candidates_of
from persum_tools.selection.options import SelectOptions

_COPIED, _LONGEST_LEAD = 0.6, 55
"""References are extracts if that share of their bigrams is in the text, and they have more words than a lead."""
_UNTITLED_WEIGHT = 0.2
_ROUGE = Scoring({})


class Choices(NamedTuple):
    """Sentences or forms that compete for a place in one summary."""

    features: Floats
    sizes: Floats
    """Each one's words."""
    hits: Floats
    """What each adds to ROUGE-2 F."""

    def take(self, rows: Ints) -> "Choices":
        return Choices(self.features[rows], self.sizes[rows], self.hits[rows])


class Example(NamedTuple):
    expert: str
    weight: float
    sentences: Choices
    forms: Choices
    sentence_of_form: Ints
    """Its row in `sentences`."""


class TrainingRecord(NamedTuple):
    """The examples from one record. Cross-validation keeps them together."""

    document: Document
    examples: list[Example]

    @property
    def corpus(self) -> str:
        return self.document.origin.input


def prepare(documents: Sequence[Document]) -> list[TrainingRecord]:
    """Each record is seen with its titles and without them, and a group also article by article."""
    for document in documents:
        if is_users_own(document, "vectorize"):
            raise RecordError("the ranker learns from the text alone, and would ignore your vectors; leave them out")
    reset_to_sentences(documents)
    for document in documents:
        document.require_references()
    views = [(number, *view) for number, document in enumerate(documents) for view in _views(document)]
    split_if_needed(view for _, view, _, _ in views)
    batch = Batch([view for _, view, _, _ in views])
    tables = np.split(Features(as_articles(batch)).table(TRAINED_FEATURES).astype(np.float32), batch.bounds[1:-1])
    rows = zip(
        views, candidates_of(batch, SelectOptions()), tables, batch.per_document(says_nothing(batch)), strict=True
    )
    prepared = [TrainingRecord(document, []) for document in documents]
    for (number, _, expert, weight), candidates, table, is_empty in rows:
        sentences = [sentence for sentence in candidates.prose if not is_empty[sentence]]
        if len(sentences) > 1 and (example := _example(candidates, sentences, table, expert, weight)):
            prepared[number].examples.append(example)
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


def _example(
    candidates: Candidates, sentences: list[int], table: Floats, expert: str | None, weight: float
) -> Example | None:
    lines = [line for sentence in sentences for line in candidates.lines_of(sentence)]
    found = bigrams_in_references(candidates.document, [line.form.excerpt for line in lines], _ROUGE)
    both_sizes = found.reference_sizes + found.reference_sizes.mean() + 1
    hits = (found.gains(np.zeros(1, np.int64)) / both_sizes[:, None]).mean(axis=0)
    if not hits.any():
        return None
    is_copied = found.in_references[:, np.unique(found.bigrams)].sum() >= _COPIED * found.reference_sizes.sum()
    kind = expert or ("extracts" if is_copied and found.reference_sizes.mean() > _LONGEST_LEAD else "leads")
    candidates.describe(sentences, form_table := FormTable())
    features = form_table.features(np.ones(len(sentences)), np.zeros(len(sentences))).astype(np.float32)
    forms = Choices(features, found.sentence_sizes + 1.0, hits)
    is_fullest = changes(np.array([line.sentence for line in lines]))
    rows = np.cumsum(is_fullest) - 1
    # A sentence is judged by the mean of its forms.
    sizes, sentence_hits = (np.bincount(rows, part) / np.bincount(rows) for part in (forms.sizes, hits))
    return Example(kind, weight, Choices(table[sentences], sizes, sentence_hits), forms, rows)
