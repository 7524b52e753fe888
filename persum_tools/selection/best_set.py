"""Within a budget of words, the set of lines that tells the most: a knapsack over the best sentences.

Take a budget of 60 words, and sentences A (worth 1.0, 25 words), B (0.9, 40 words), C (0.4, 20 words) and D (0.3, 15
words). By rank alone, B would not fit after A. The search goes through the sentences in the order of the text, and
keeps the best draft of each length, so it finds that A, C and D (1.7) tell more than B and C (1.3). If B is the body's
fuller wording of the lead A, the two clash, and no draft has both.
"""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from persum_tools.persian.shortening.lines import Line
from persum_tools.selection import constants
from persum_tools.selection.candidates import Candidates
from persum_tools.selection.redundancy import tell_one_fact
from persum_tools.selection.shortlist import shortlist


class _Draft(NamedTuple):
    """A summary so far. Its sentences and content words are bit masks, since the search copies them so often."""

    has_mention: bool
    worth: float
    words: int
    lines: tuple[Line, ...]
    sentences: int
    said: int


_EMPTY_DRAFT = _Draft(False, 0.0, 0, (), 0, 0)


def search(candidates: Candidates, order: Sequence[int], worths: Sequence[float], most_words: int) -> list[Line]:
    """Give the best set of lines from these sentences, in the order of the text.

    `order` is best first, and `worths` is by sentence number. The result is one line over the budget if nothing that
    fits is nearly as good as that line.
    """
    pool = shortlist(candidates, order, worths, most_words)
    if not pool:
        return []
    best = _best_draft(candidates, pool, worths, most_words)
    chosen = [line.sentence for line in best.lines]
    if pool[0] in chosen or best.has_mention:
        return list(best.lines)
    main = main_news(candidates, pool, worths)
    if main is None:
        return list(best.lines)
    best_that_fits = max([worths[sentence] for sentence in chosen], default=-1)
    is_nearly_as_good = best_that_fits > constants.NEARLY_AS_GOOD * line_worth(main, worths[main.sentence])
    return list(best.lines) if is_nearly_as_good or (chosen and main.words <= most_words) else [main]


def _best_draft(candidates: Candidates, pool: list[int], worths: Sequence[float], most_words: int) -> _Draft:
    """Give the draft that tells the most, among those that quote a watched mention if any does."""
    offers = {sentence: _offers(candidates, sentence, worths[sentence], sentence == pool[0]) for sentence in pool}
    return max(_best_of_each_length(candidates, offers, most_words), key=attrgetter("has_mention", "worth"))


def main_news(candidates: Candidates, pool: Iterable[int], worths: Sequence[float]) -> Line | None:
    """Give the shortest line of the best sentence that can be a summary by itself, if any can."""
    alone = [line for sentence in pool for line in candidates.lines_of(sentence) if line.can_join(())]
    return max(alone, key=lambda line: (line_worth(line, worths[line.sentence]), -line.words), default=None)


def line_worth(line: Line, sentence_worth: float) -> float:
    """Give a sentence's worth, less what this line of it loses by being unclear or hard to read."""
    if line.dangles:
        sentence_worth *= constants.DANGLING
    if line.words > constants.EASY_LINE:
        sentence_worth *= 0.5 ** ((line.words - constants.EASY_LINE) / constants.HALVING_WORDS)
    return sentence_worth


def _offers(candidates: Candidates, sentence: int, worth: float, is_best: bool) -> list[tuple[Line, float]]:
    """Give a sentence's lines, each with its worth. Only the best sentence, or a watched mention, may dangle."""
    lines = candidates.lines_of(sentence)
    if not is_best and sentence not in candidates.brief.mentions:
        lines = [line for line in lines if not line.dangles]
    longest = max([line.words for line in lines], default=0) or 1
    return [(line, line_worth(line, worth) * (line.words / longest) ** constants.CUT_POWER) for line in lines]


def _best_of_each_length(
    candidates: Candidates, offers: dict[int, list[tuple[Line, float]]], most_words: int
) -> Iterable[_Draft]:
    """Take the sentences in the order of the text, and let each extend every draft so far by one of its lines."""
    pool = sorted(offers)
    awaited = set(map(candidates.needs_of, pool))
    places = min(max(most_words / constants.WORDS_PER_PLACE, constants.FEWEST_PLACES), constants.MOST_PLACES)
    words_per_place = most_words / places
    drafts = {(-1, -1, False): _EMPTY_DRAFT}
    masks = _fact_masks(candidates, pool)
    for number, (sentence, clashes) in enumerate(zip(pool, _clashes(candidates, pool, masks), strict=True)):
        facts, is_mention = masks[number], sentence in candidates.brief.mentions
        size = facts.bit_count() or 1
        # A draft that ends in an antecedent gets a place of its own, so that what leans on it can still join.
        ending = sentence if sentence in awaited else -1
        for has_mention, worth, words, lines, sentences, said in list(drafts.values()):
            if sentences & clashes:
                continue
            for line, own_worth in offers[sentence]:
                length = words + line.words
                if length > most_words:
                    continue
                novelty = 1 - ((said & facts).bit_count() / size) ** 2
                total = worth + own_worth * novelty
                place = (int(length / words_per_place), ending, has_mention or is_mention)
                if (place not in drafts or total > drafts[place].worth) and line.can_join(lines):
                    longer = (*lines, line)
                    drafts[place] = _Draft(place[2], total, length, longer, sentences | 1 << number, said | facts)
    return drafts.values()


def _fact_masks(candidates: Candidates, pool: list[int]) -> list[int]:
    """Give each sentence's content words as a bit mask. They are all 0 under `--redundancy off`."""
    if not candidates.redundancy.is_checked:
        return [0] * len(pool)
    facts = list(map(candidates.facts_of, pool))
    bits = {word: 1 << place for place, word in enumerate(frozenset().union(*facts))}
    return [sum(map(bits.__getitem__, words)) for words in facts]


def _clashes(candidates: Candidates, pool: list[int], masks: list[int]) -> list[int]:
    """Give, for each sentence, a bit mask of the earlier ones in the pool that tell the same."""
    redundancy = candidates.redundancy
    sizes = [mask.bit_count() for mask in masks]
    clashes = [0] * len(pool)
    for number, mask in enumerate(masks):
        is_close = redundancy.too_close_to(pool[number]) if redundancy.uses_vectors else None
        for earlier in range(number):
            shared = (mask & masks[earlier]).bit_count()
            is_repeat = shared and tell_one_fact(shared, sizes[number], sizes[earlier])
            if is_repeat or (is_close is not None and is_close[pool[earlier]]):
                clashes[number] |= 1 << earlier
    return clashes
