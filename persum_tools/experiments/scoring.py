"""Scoring many selections from one document."""

from collections.abc import Sequence
from functools import cache, partial

from persum_tools.core.document import Document, Excerpt, Selection
from persum_tools.evaluation.metrics.comparisons import Group, by_word
from persum_tools.evaluation.metrics.scoring import Scoring, SummaryScores
from persum_tools.experiments.overlap import SharedBigrams, shared_bigrams
from persum_tools.persian.excerpts import excerpt_text


def score_selections(document: Document, selections: Sequence[Selection], scoring: Scoring) -> list[SummaryScores]:
    """Give the scores that persum-rouge would give the summary of each selection. Equal ones are scored once."""
    text_of = cache(partial(excerpt_text, document.require_sentences().texts))
    distinct = list(dict.fromkeys(map(tuple, selections)))
    group = scoring.group(document, [list(map(text_of, selection)) for selection in distinct])
    scores = dict(zip(distinct, scoring.score([group]), strict=True))
    return [scores[tuple(selection)] for selection in selections]


def bigrams_in_references(document: Document, excerpts: Sequence[Excerpt], scoring: Scoring) -> SharedBigrams:
    """Find which word pairs of these excerpts the document's references have."""
    sentences = document.require_sentences().texts
    references = [reference.split("\n") for reference in document.require_references()]
    group = Group(references, [[excerpt_text(sentences, excerpt)] for excerpt in excerpts], [])
    return shared_bigrams(by_word([group], scoring.cut).texts, len(references))
