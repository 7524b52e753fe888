"""Where a budget applies: to the whole document, to each section, or in shares to the stretches of a long work."""

from bisect import bisect_right
from itertools import accumulate, pairwise
from typing import NamedTuple

from persum_tools.core.outline import top_sections
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned.structure import structure_of
from persum_tools.selection.budget import Budget
from persum_tools.selection.options import SelectOptions

_WORDS_PER_LINE = 30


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


def _sections(batch: Batch, document: int, order: list[int], budget: Budget) -> list[Stretch]:
    sentences, sections = batch.sentences[document], top_sections(batch.documents[document])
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
    count = max(1, min(len(sizes), total // _WORDS_PER_LINE if budget.words else total))
    # Where every chapter gets a line, a long one is owed only a little more.
    weights = [size ** (1 if count < len(sizes) else 0.5) for size in sizes.values()]
    runs = _runs(weights, count)
    run_of = dict(zip(sizes, runs, strict=True))
    orders: list[list[int]] = [[] for _ in range(runs[-1] + 1)]
    run_weights = [0.0] * len(orders)
    for sentence in order:
        orders[run_of[chapters[sentence]]].append(sentence)
    for run, weight in zip(runs, weights, strict=True):
        run_weights[run] += weight
    least = 1 if not budget.words else _WORDS_PER_LINE * (count > 1)
    extras = [
        round(running / sum(run_weights) * (total - least * len(orders)))
        for running in accumulate(run_weights, initial=0)
    ]
    shares = [least + after - before for before, after in pairwise(extras)]
    return [
        Stretch(part, Budget(words=size) if budget.words else Budget(sentences=size), len(part), shares_budget=True)
        for part, size in zip(orders, shares, strict=True)
    ]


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
