"""Scoring many selections from the same documents, with every sentence and reference tokenized once."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from persum_tools.arrays import Ints, bounds_from, bounds_of, spans
from persum_tools.document import Record
from persum_tools.evaluation.comparisons import Comparisons
from persum_tools.evaluation.rouge import RougeOptions, score
from persum_tools.experiments.overlap import Overlap, overlap
from persum_tools.persian.tokenizing import tokenize
from persum_tools.persian.words import Words
from persum_tools.ranking.batch import Batch


class Scorer:
    def __init__(self, batch: Batch, options: RougeOptions) -> None:
        self._options, self._first_sentences = options, batch.bounds.tolist()
        lines = list(batch.texts)
        self._references: list[list[range]] = []
        for document in batch.documents:
            texts = [text.split("\n") for text in document.require_references()]
            starts = accumulate(map(len, texts), initial=len(lines))
            self._references.append(
                [range(start, start + len(text)) for start, text in zip(starts, texts, strict=False)]
            )
            lines += [line for text in texts for line in text]
        self._lines = options.terms(tokenize(lines))

    def score(self, document: int, selections: Sequence[Sequence[int]]) -> list[Record]:
        """What persum-rouge gives the summary of each selection."""
        distinct = list(dict.fromkeys(map(tuple, selections)))
        lines, line_counts = self._gather(document, distinct)
        sizes = np.array([[len(self._references[document])], [len(distinct)]])
        scores = dict(zip(distinct, score(Comparisons(lines, line_counts, *sizes), self._options), strict=True))
        return [scores[tuple(selection)] for selection in selections]

    def overlap(self, document: int) -> Overlap:
        sentences = self._first_sentences[document + 1] - self._first_sentences[document]
        lines, line_counts = self._gather(document, [[sentence] for sentence in range(sentences)])
        texts = Words(lines.vocabulary, lines.ids, lines.bounds[bounds_from(line_counts)])
        return overlap(texts, len(self._references[document]))

    def _gather(self, document: int, selections: Sequence[Sequence[int]]) -> tuple[Words, Ints]:
        """The lines of the references and then of the selections, and how many each text has."""
        first = self._first_sentences[document]
        texts = [*self._references[document], *([first + sentence for sentence in own] for own in selections)]
        chosen = np.array([line for text in texts for line in text], np.int64)
        lengths = self._lines.lengths[chosen]
        ids = self._lines.ids[spans(self._lines.bounds[chosen], lengths)]
        return Words(self._lines.vocabulary, ids, bounds_from(lengths)), np.diff(bounds_of(texts))
