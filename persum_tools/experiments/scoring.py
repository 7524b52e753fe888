"""Scoring many selections from the same documents, with every distinct line and reference tokenized once."""

from collections.abc import Sequence

import numpy as np

from persum_tools.core.arrays import Ints, bounds_from, bounds_of
from persum_tools.core.document import Document, Excerpt, Record, Selection
from persum_tools.core.words import Numbering, Words
from persum_tools.evaluation.metrics.comparisons import Comparisons
from persum_tools.evaluation.metrics.rouge import RougeOptions, score
from persum_tools.experiments.overlap import SharedBigrams, shared_bigrams
from persum_tools.persian.excerpts import excerpt_text
from persum_tools.persian.tokenizing import tokenize


def score_selections(document: Document, selections: Sequence[Selection], options: RougeOptions) -> list[Record]:
    """What persum-rouge gives the summary of each selection."""
    distinct = list(dict.fromkeys(map(tuple, selections)))
    lines, line_counts = _lines(document, distinct, options)
    sizes = np.array([[len(document.require_references())], [len(distinct)]])
    scores = dict(zip(distinct, score(Comparisons(lines, line_counts, *sizes), options), strict=True))
    return [scores[tuple(selection)] for selection in selections]


def bigrams_in_references(document: Document, excerpts: Sequence[Excerpt], options: RougeOptions) -> SharedBigrams:
    lines, line_counts = _lines(document, [[excerpt] for excerpt in excerpts], options)
    texts = Words(lines.vocabulary, lines.ids, lines.bounds[bounds_from(line_counts)])
    return shared_bigrams(texts, len(document.require_references()))


def _lines(document: Document, selections: Sequence[Sequence[Excerpt]], options: RougeOptions) -> tuple[Words, Ints]:
    """The lines of the references and then of the selections, and how many each text has."""
    sentences = document.require_sentences().texts
    written = {excerpt: excerpt_text(sentences, excerpt) for excerpt in set().union(*selections)}
    texts = [reference.split("\n") for reference in document.require_references()]
    texts += [[written[excerpt] for excerpt in selection] for selection in selections]
    numbering = Numbering()
    numbers = numbering.number(line for text in texts for line in text)
    return options.terms(tokenize(list(numbering))).take(numbers), np.diff(bounds_of(texts))
