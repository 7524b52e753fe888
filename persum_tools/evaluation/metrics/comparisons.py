"""Many summaries, each paired with its references, as flat arrays that every ROUGE metric reads."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from persum_tools.core.arrays import Floats, Ints, bounds_from, owners, runs, spans
from persum_tools.core.words import Words


class Comparisons:
    """Groups of texts, each group its references and then the summaries to score against them."""

    def __init__(self, lines: Words, lines_per_text: Ints, references: Ints, summaries: Ints) -> None:
        self.lines, self.line_bounds = lines, bounds_from(lines_per_text)
        self.texts = Words(lines.vocabulary, lines.ids, lines.bounds[self.line_bounds])
        group_bounds = bounds_from(references + summaries)
        self.groups = owners(group_bounds)
        self.places = np.arange(len(self.groups)) - group_bounds[self.groups]
        """Each text's number within its group."""
        self.is_summary = self.places >= references[self.groups]
        pairs_per_text = references[self.groups] * self.is_summary
        self.first_pairs = bounds_from(pairs_per_text)
        self.summaries = owners(self.first_pairs)
        """For each pair, the summary's text."""
        self.references = spans(group_bounds[self.groups], pairs_per_text)
        self.sources: Words | None = None
        """Each group's source text, if a metric needs it."""

    @cached_property
    def word_lists(self) -> list[list[int]]:
        return runs(self.texts.ids.tolist(), self.texts.bounds)


class Matches(NamedTuple):
    """For each pair, what both texts have, and what each has in all."""

    hits: Floats | Ints
    in_summary: Floats | Ints
    in_reference: Floats | Ints
    root: float = 1.0
    """ROUGE-W takes a root of each ratio."""
