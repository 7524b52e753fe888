"""Many summaries, each paired with its references, as flat arrays that metrics read.

Each document is a group of texts: its references, and then its summaries. For one document with two references and a
summary, and another with one of each, the arrays are:

    text          0   1   2   3   4          pair         0   1   2
    groups        0   0   0   1   1          summaries    2   2   4
    places        0   1   2   0   1          references   0   1   3
    is_summary    no  no  yes no  yes

The `by_…` functions are the views that a row of the metrics' table can ask for.
"""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from persum_tools.core.arrays import Floats, Ints, bounds_from, bounds_of, owners, runs, spans
from persum_tools.core.document import Fact
from persum_tools.core.words import Numbering, Words
from persum_tools.persian.sentences import split_sentences
from persum_tools.persian.tokenizers import Cut

# A text, as its lines.
Lines = list[str]


class Labels(NamedTuple):
    """A document's facts, with the text that their spans point into."""

    text: str
    facts: Sequence[Fact]


class Group(NamedTuple):
    """One document's texts as they were written. What no metric needs is left empty."""

    references: list[Lines]
    summaries: list[Lines]
    source: Lines
    labels: Labels | None = None


class Comparisons:
    """Groups of texts, cut into words, and every pair of a summary and one of its group's references."""

    def __init__(self, lines: Words, lines_per_text: Ints, references: Ints, summaries: Ints) -> None:
        """Take the words of all lines, how many lines each text has, and how many texts of each kind each group has."""
        self.lines = lines
        # Text i has the lines from line_bounds[i] up to line_bounds[i + 1].
        self.line_bounds = bounds_from(lines_per_text)
        self.texts = Words(lines.vocabulary, lines.ids, lines.bounds[self.line_bounds])

        group_bounds = bounds_from(references + summaries)
        # For each text: its group, its number within that group, and whether it is a summary.
        self.groups = owners(group_bounds)
        self.places = np.arange(len(self.groups)) - group_bounds[self.groups]
        self.is_summary = self.places >= references[self.groups]

        pairs_per_text = np.where(self.is_summary, references[self.groups], 0)
        # For each text, the number of its first pair.
        self.first_pairs = bounds_from(pairs_per_text)
        # For each pair, the numbers of its two texts.
        self.summaries = owners(self.first_pairs)
        self.references = spans(group_bounds[self.groups], pairs_per_text)
        # Each group's source text, if a metric needs it.
        self.sources: Words | None = None

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return list(zip(self.summaries.tolist(), self.references.tolist(), strict=True))

    @cached_property
    def word_lists(self) -> list[list[int]]:
        return runs(self.texts.ids.tolist(), self.texts.bounds)

    @cached_property
    def pair_owners(self) -> Ints:
        """For each pair, its summary's number among the summaries."""
        return (self.is_summary.cumsum() - 1)[self.summaries]

    @cached_property
    def summary_words(self) -> Words:
        return self.texts.take(np.flatnonzero(self.is_summary))


class Matches(NamedTuple):
    """For each pair, what both texts have, and what each has in all."""

    hits: Floats | Ints
    in_summary: Floats | Ints
    in_reference: Floats | Ints
    # ROUGE-W takes this root of each ratio.
    root: float = 1.0


def by_word(groups: Sequence[Group], cut: Cut) -> Comparisons:
    """Cut the groups' texts into words. The sources are cut along with them, so that all share one vocabulary."""
    texts = [text for group in groups for text in (*group.references, *group.summaries)]
    written = [line for text in texts for line in text]
    sources = [group.source for group in groups]
    references = np.array([len(group.references) for group in groups])
    summaries = np.array([len(group.summaries) for group in groups])
    everything = written + [line for source in sources for line in source]
    lines = _cut_once(everything, cut) if any(len(group.summaries) > 1 for group in groups) else cut(everything)
    own, of_sources = lines.split_at(len(written))
    comparisons = Comparisons(own, np.array(list(map(len, texts))), references, summaries)
    if any(sources):
        comparisons.sources = Words(lines.vocabulary, of_sources.ids, of_sources.bounds[bounds_of(sources)])
    return comparisons


def _cut_once(lines: Lines, cut: Cut) -> Words:
    """Cut lines into words, each distinct line only once, since a sweep's summaries share most of theirs."""
    numbering = Numbering()
    numbers = numbering.number(lines)
    return cut(list(numbering)).take(numbers)


def by_sentence(groups: Sequence[Group], cut: Cut) -> Comparisons:
    """Cut the texts with a line for each sentence, so that a paragraph scores as the same sentences on lines do."""
    sentences_of = cache(lambda line: [line[start:end] for start, end in split_sentences(line)])

    def relined(texts: list[Lines]) -> list[Lines]:
        return [[sentence for line in text for sentence in sentences_of(line)] for text in texts]

    return by_word([Group(relined(group.references), relined(group.summaries), []) for group in groups], cut)


def by_character(groups: Sequence[Group], _cut: Cut) -> Comparisons:
    """Cut the texts into characters, exactly as they were written but without white space."""
    return by_word([group._replace(source=[]) for group in groups], _characters)


def as_written(groups: Sequence[Group], _cut: Cut) -> Sequence[Group]:
    """Leave the texts uncut, for a metric that reads them in its own way."""
    return groups


def _characters(lines: Sequence[str]) -> Words:
    """Give each line's characters as words, numbered in the order of their code points."""
    dense = ["".join(line.split()) for line in lines]
    points = np.frombuffer("".join(dense).encode("utf-32-le", "surrogatepass"), np.uint32)
    is_used = np.bincount(points) > 0
    return Words(list(map(chr, np.flatnonzero(is_used))), (is_used.cumsum() - 1)[points], bounds_of(dense))
