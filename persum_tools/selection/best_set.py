"""Within a budget of words, the set of lines with the most expected ROUGE-2 F: a knapsack over the best sentences."""

from collections.abc import Iterable
from typing import NamedTuple

from persum_tools.persian.shortening.lines import Line
from persum_tools.selection.candidates import EASY_LINE, Candidates
from persum_tools.selection.redundancy import tell_one_fact

LONGEST_SEARCH = 2000
_FEWEST_SENTENCES, _POOL_BUDGETS = 4, 1.7
_FEWEST_LENGTHS, _MOST_LENGTHS, _LONG_BUDGET = 20, 45, 300
"""Drafts of nearly the same length compete for one place. A long budget has more places."""
_SHORT_BUDGET, _LEAD_WORDS = 50, 15
"""A short budget asks for a lead, so the search stops before it pads. A longer one is filled ever more fully."""
_OVER_BUDGET, _DANGLING, _HALVING_WORDS = 0.8, 0.4, 25
"""A sentence's claim to be the main news falls if it does not fit, if it dangles, and as it grows too long to read."""


class _Draft(NamedTuple):
    """A summary so far. Its sentences and content words are bit masks, since the search copies them so often."""

    worth: float
    words: int
    lines: tuple[Line, ...]
    sentences: int
    said: int


def shortlist(candidates: Candidates, order: list[int], most_words: int) -> list[int]:
    """Enough of the best sentences to fill the budget nearly twice, best first, with those that they need."""
    pool: dict[int, None] = {}
    seen, words, eligible = set(), 0, set(order)
    for sentence in order:
        if len(pool) >= _FEWEST_SENTENCES and words >= _POOL_BUDGETS * most_words:
            break
        facts, needed = candidates.facts_of(sentence), candidates.needs_of(sentence)
        is_copy = candidates.redundancy.is_checked and bool(facts) and facts in seen
        if is_copy or not (needed is None or needed in eligible) or not candidates.redundancy.allows(sentence, facts):
            continue
        seen.add(facts)
        pool[sentence] = None
        words += candidates.lines_of(sentence)[0].words
        if needed is not None and candidates.redundancy.allows(needed, candidates.facts_of(needed)):
            pool[needed] = None
    return list(pool)


def search(candidates: Candidates, pool: list[int], scores: dict[int, float], most_words: int) -> list[Line]:
    """The main news is always in, and exceeds the budget if it has no shorter sound form."""
    pool = [sentence for sentence in pool if candidates.redundancy.allows(sentence, candidates.facts_of(sentence))]
    if (main := _main_news(candidates, pool, scores, most_words)) is None:
        return []
    if main.words > most_words:
        return [main]
    # F is twice the hits over the words of both texts, so the search needs a guess at the reference's length.
    reference_words = _LEAD_WORDS * max(most_words / _SHORT_BUDGET, (most_words / _SHORT_BUDGET) ** 4)
    drafts = _best_of_each_length(candidates, sorted(pool), main, most_words)
    return list(max(drafts, key=lambda draft: draft.worth / (draft.words + reference_words)).lines)


def _best_of_each_length(candidates: Candidates, pool: list[int], main: Line, most_words: int) -> Iterable[_Draft]:
    """The sentences come in document order, and each may extend every draft so far by one of its lines."""
    awaited, main_bit = set(map(candidates.needs_of, pool)), 1 << pool.index(main.sentence)
    step = most_words / (_FEWEST_LENGTHS if most_words < _LONG_BUDGET else _MOST_LENGTHS)
    drafts = {(-1, -1): _Draft(0.0, 0, (), 0, 0)}
    rows = zip(pool, _clashes(candidates, pool), _fact_masks(candidates, pool), strict=True)
    for number, (sentence, clashes, facts) in enumerate(rows):
        if clashes & main_bit:
            continue
        earlier, room = list(drafts.values()), most_words - main.words * (sentence < main.sentence)
        if sentence == main.sentence:
            drafts = {}
        # A draft that ends in an antecedent gets a place of its own, so that what leans on it can still join.
        ending = sentence if sentence in awaited else -1
        offered, size = candidates.lines[sentence], facts.bit_count() or 1
        for worth, words, lines, sentences, said in earlier:
            if sentences & clashes:
                continue
            novelty = 1 - ((said & facts).bit_count() / size) ** 2
            for line in offered:
                if (length := words + line.words) > room:
                    continue
                place, total = (int(length / step), ending), worth + line.worth * novelty
                if (place not in drafts or total > drafts[place].worth) and _can_join(line, lines):
                    drafts[place] = _Draft(total, length, (*lines, line), sentences | 1 << number, said | facts)
    return drafts.values()


def _can_join(line: Line, lines: tuple[Line, ...]) -> bool:
    if line.antecedent is not None and not any(
        other.sentence == line.antecedent and line.is_explained_by(other) for other in lines
    ):
        return False
    return line.may_follow(lines[-1] if lines else None)


def _main_news(candidates: Candidates, pool: list[int], scores: dict[int, float], most_words: int) -> Line | None:
    """The shortest form of the best sentence that can stand alone."""

    def claim(line: Line) -> tuple[float, int]:
        excess = max(0, line.words - EASY_LINE) / _HALVING_WORDS
        penalty = _OVER_BUDGET ** (line.words > most_words) * _DANGLING**line.dangles * 0.5**excess
        return scores[line.sentence] * penalty, -line.words

    alone = (line for sentence in pool for line in candidates.lines[sentence] if line.stands_alone)
    return max(alone, key=claim, default=None)


def _clashes(candidates: Candidates, pool: list[int]) -> list[int]:
    """For each sentence, those of the pool that tell the same."""
    redundancy, clashes = candidates.redundancy, [0] * len(pool)
    facts = list(map(candidates.facts_of, pool))
    for place, own in enumerate(facts if redundancy.is_checked else ()):
        close = redundancy.too_close_to(pool[place]) if redundancy.uses_vectors else None
        for other, theirs in enumerate(facts[:place]):
            if tell_one_fact(len(own & theirs), len(own), len(theirs)) or (close is not None and close[pool[other]]):
                clashes[place] |= 1 << other
                clashes[other] |= 1 << place
    return clashes


def _fact_masks(candidates: Candidates, pool: list[int]) -> list[int]:
    facts = [candidates.facts_of(sentence) if candidates.redundancy.is_checked else () for sentence in pool]
    bits = {word: 1 << place for place, word in enumerate(set().union(*facts))}
    return [sum(map(bits.__getitem__, own)) for own in facts]
