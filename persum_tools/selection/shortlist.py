"""Which sentences the search looks at. Reading a sentence is the main cost of a run, so few are read.

The best sentence is read first, and then the others by their worth for their length. For a budget of 60 words, reading
stops once the sentences that could come in have some 90 words. The watched mentions are read too, if there are any.
"""

from collections.abc import Iterable, Sequence

from persum_tools.selection import constants
from persum_tools.selection.candidates import Candidates


def shortlist(candidates: Candidates, order: Sequence[int], worths: Sequence[float], most_words: int) -> list[int]:
    """Give the promising sentences that may be quoted, with those that they need. The best one comes first.

    `order` has the sentences that may be quoted, best first, and `worths` is by sentence number.
    """

    def promise(sentence: int) -> float:
        length = candidates.texts[sentence].count(" ") + constants.LENGTH_SMOOTHING
        return float(worths[sentence] / length**constants.LENGTH_POWER)

    reader = _Reader(candidates, set(order), most_words)
    in_turn = [*order[:1], *sorted(order[1:], key=promise, reverse=True)]
    reader.read(in_turn, constants.READ_BUDGETS * most_words + constants.READ_WORDS)
    if candidates.brief.mentions:
        reader.read([sentence for sentence in order if sentence in candidates.brief.mentions], most_words)
    return list(reader.admitted)


class _Reader:
    """Reads sentences, and admits those that could come into a summary."""

    def __init__(self, candidates: Candidates, eligible: set[int], most_words: int) -> None:
        # A dict keeps their order.
        self.admitted: dict[int, None] = {}
        self._candidates = candidates
        self._eligible = eligible
        self._most_words = most_words
        self._statements: set[frozenset[str]] = set()

    def read(self, sentences: Iterable[int], enough_words: float) -> None:
        """Read these sentences in turn, until those that are admitted and fit the budget have so many words."""
        words = 0
        for sentence in sentences:
            if words >= enough_words:
                return
            if sentence in self.admitted or self._admit(sentence):
                shortest = min([line.words for line in self._candidates.lines_of(sentence)])
                if shortest <= self._most_words:
                    words += shortest

    def _admit(self, sentence: int) -> bool:
        """Admit a sentence with the one that it needs, unless it is a repeat or a copy, or cannot have that one."""
        candidates = self._candidates
        if not candidates.is_new(sentence):
            return False
        facts, needed = candidates.facts_of(sentence), candidates.needs_of(sentence)
        is_copy = bool(facts) and facts in self._statements and sentence not in candidates.brief.mentions
        if is_copy and candidates.redundancy.is_checked:
            return False
        if needed is None:
            self._statements.add(facts)
            self.admitted[sentence] = None
            return True
        if needed not in self._eligible or not candidates.is_new(needed):
            return False
        self.admitted |= {sentence: None, needed: None}
        return True
