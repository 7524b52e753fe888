"""Where a budget applies: to the whole document, to each section, or in shares to the stretches of a long work."""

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
    order: list[int]
    """Its sentences, best first."""
    budget: Budget
    size: int
    """How many sentences a ratio is taken of."""
    shares_budget: bool = False


def stretches(batch: Batch, document: int, order: list[int], options: SelectOptions, *, spread: bool) -> list[Stretch]:
    """With `spread`, a long work's budget is shared among its parts."""
    if options.sections:
        return _sections(batch, document, order, options)
    size = len(batch.sentences[document].texts)
    if spread and structure_of(batch).is_long[document] and order:
        return _shares(batch, document, order, options)
    return [Stretch(order, options, size)]


def _sections(batch: Batch, document: int, order: list[int], budget: SelectOptions) -> list[Stretch]:
    sentences, sections = batch.sentences[document], top_sections(batch.documents[document], budget.depth)
    openings, ends = [section.start for section in sections], sentences.ends or [0] * len(sentences.texts)
    orders: list[list[int]] = [[] for _ in sections]
    is_heading = structure_of(batch).is_heading[batch.bounds[document] :]
    for sentence in order:
        if not is_heading[sentence]:
            orders[max(0, bisect_right(openings, ends[sentence] - 1) - 1)].append(sentence)
    return [Stretch(own, budget, len(own)) for own in orders if own]


def _shares(batch: Batch, document: int, order: list[int], budget: Budget) -> list[Stretch]:
    """A stretch for each line that the budget affords, or for each chapter if there are fewer."""
    own = slice(*batch.bounds[document : document + 2])
    chapters, lengths = structure_of(batch).chapters[own].tolist(), batch.words.lengths[own].tolist()
    sizes = dict.fromkeys(sorted({chapters[sentence] for sentence in order}), 1)
    for sentence in order:
        sizes[chapters[sentence]] += lengths[sentence]
    total = budget.words or budget.most_sentences(len(chapters))
    lines = max(1, total // WORDS_PER_LINE if budget.words else total)
    # With a line or two for every chapter, a long one is owed only a little more.
    weights = [size ** (0.5 if len(sizes) <= lines <= 3 * len(sizes) else 1) for size in sizes.values()]
    runs = _runs(weights, min(len(sizes), lines))
    run_of, orders = dict(zip(sizes, runs, strict=True)), defaultdict(list)
    for sentence in order:
        orders[run_of[chapters[sentence]]].append(sentence)
    least = min(total, WORDS_PER_LINE if budget.words else 1)
    shares = _apportion(total, np.bincount(runs, weights).astype(float), least)
    budgets = [Budget(words=share) if budget.words else Budget(sentences=share) for share in shares]
    return [Stretch(orders[run], share, len(orders[run]), shares_budget=True) for run, share in enumerate(budgets)]


def _apportion(total: int, weights: Floats, least: int) -> list[int]:
    """Whole shares that add up to the total: `least` each, and the rest by weight."""
    running = np.round(weights.cumsum() / weights.sum() * (total - least * len(weights)))
    return (least + np.diff(running, prepend=0)).astype(int).tolist()


def _runs(weights: list[float], count: int) -> list[int]:
    """For each weight, the number of its run, among `count` runs of neighbours with about equal sums."""
    runs, run, filled, left = [], 0, 0.0, sum(weights)
    for place, weight in enumerate(weights):
        is_due = filled + weight / 2 > (filled + left) / (count - run) or len(weights) - place < count - run
        if filled and run < count - 1 and is_due:
            run, filled = run + 1, 0.0
        runs.append(run)
        filled, left = filled + weight, left - weight
    return runs
