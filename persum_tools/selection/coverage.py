"""Where a budget applies: to the whole document, to each section, or in shares to the stretches of a long work.

A book of 16 equal chapters with a budget of 120 words can afford 4 lines. So its chapters are joined into 4 stretches
of neighbours, and each gets 30 words. With 8 chapters and 480 words, each chapter is a stretch and gets 60.
"""

from bisect import bisect_right
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from persum_tools.core.arrays import Floats
from persum_tools.core.outline import top_sections
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned.structure import structure_of
from persum_tools.selection.budget import Budget
from persum_tools.selection.constants import WORDS_PER_LINE
from persum_tools.selection.options import SelectOptions


class Stretch(NamedTuple):
    """A part of a document that is summarized within a budget of its own."""

    # Its sentences that may be quoted, best first.
    order: list[int]
    budget: Budget
    # How many sentences a ratio is taken of.
    size: int
    # Its budget is a share of the document's, so it may not exceed it, and passes on what it leaves.
    shares_budget: bool = False


def stretches(batch: Batch, document: int, order: list[int], options: SelectOptions, *, spread: bool) -> list[Stretch]:
    """Divide a document's sentences, given best first, into the parts that each get a budget.

    Under --sections those are its sections. With `spread`, a long work is cut into stretches that share the budget.
    Any other document is one part.
    """
    if options.sections:
        return _sections(batch, document, order, options)
    size = len(batch.sentences[document].texts)
    if spread and structure_of(batch).is_long[document] and order:
        return _shares(batch, document, order, options)
    return [Stretch(order, options, size)]


def _sections(batch: Batch, document: int, order: list[int], budget: SelectOptions) -> list[Stretch]:
    """Give a stretch with the whole budget for each section that has a sentence other than its heading."""
    sentences, sections = batch.sentences[document], top_sections(batch.documents[document], budget.depth)
    openings, ends = [section.start for section in sections], sentences.ends or [0] * len(sentences.texts)
    orders: list[list[int]] = [[] for _ in sections]
    is_heading = structure_of(batch).is_heading[batch.bounds[document] :]
    for sentence in order:
        if not is_heading[sentence]:
            orders[max(0, bisect_right(openings, ends[sentence] - 1) - 1)].append(sentence)
    return [Stretch(own, budget, len(own)) for own in orders if own]


def _shares(batch: Batch, document: int, order: list[int], budget: Budget) -> list[Stretch]:
    """Give a stretch for each line that the budget affords, or for each chapter if there are fewer."""
    rows = slice(*batch.bounds[document : document + 2])
    chapters, lengths = structure_of(batch).chapters[rows].tolist(), batch.words.lengths[rows].tolist()
    words_by_chapter = dict.fromkeys(sorted({chapters[sentence] for sentence in order}), 1)
    for sentence in order:
        words_by_chapter[chapters[sentence]] += lengths[sentence]

    # The budget is counted in words or in sentences, and a line takes so many of those.
    total = budget.words or budget.most_sentences(len(chapters))
    per_line = WORDS_PER_LINE if budget.words else 1
    lines, chapter_count = max(1, total // per_line), len(words_by_chapter)
    # With a line or two for every chapter, a long one is owed only a little more.
    power = 0.5 if chapter_count <= lines <= 3 * chapter_count else 1
    weights = [words**power for words in words_by_chapter.values()]
    runs = _runs(weights, min(chapter_count, lines))

    run_of_chapter = dict(zip(words_by_chapter, runs, strict=True))
    orders = defaultdict(list)
    for sentence in order:
        orders[run_of_chapter[chapters[sentence]]].append(sentence)
    shares = _apportion(total, np.bincount(runs, weights).astype(float), least=min(total, per_line))
    budgets = [Budget(words=share) if budget.words else Budget(sentences=share) for share in shares]
    return [Stretch(orders[run], share, len(orders[run]), shares_budget=True) for run, share in enumerate(budgets)]


def _apportion(total: int, weights: Floats, least: int) -> list[int]:
    """Divide a total into whole shares, one for each weight: `least` each, and the rest by weight."""
    running = np.round(weights.cumsum() / weights.sum() * (total - least * len(weights)))
    return (least + np.diff(running, prepend=0)).astype(int).tolist()


def _runs(weights: list[float], count: int) -> list[int]:
    """Join neighbouring weights into `count` runs with about equal sums, and give the number of each weight's run."""
    runs = []
    run = 0
    filled, left = 0.0, sum(weights)
    for place, weight in enumerate(weights):
        fair_share = (filled + left) / (count - run)
        is_full = filled + weight / 2 > fair_share
        is_needed_later = len(weights) - place < count - run  # every later run must still get a weight
        if filled and run < count - 1 and (is_full or is_needed_later):
            run += 1
            filled = 0.0
        runs.append(run)
        filled += weight
        left -= weight
    return runs
