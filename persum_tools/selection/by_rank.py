"""Adding lines to a summary by rank, each in the shortest form that reads rightly where it goes.

This fills a budget of sentences, and the gap that the search leaves in a budget of words. Say that the summary has
«وزیر نیرو گفت: نیروگاه باز شد.» from sentence 3, and that the minister's sentence 1 comes next by rank. It goes in
before, and the later line becomes «وی افزود: نیروگاه باز شد.» A sentence that leans on another brings it along, and
the two then compete with their mean worth.
"""

import heapq
from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter

from persum_tools.persian.shortening.lines import Line
from persum_tools.selection import constants
from persum_tools.selection.candidates import Candidates

# No line leans on one that is further back in the summary than this.
_LINES_IN_REACH = 40


def extend(
    candidates: Candidates,
    lines: Sequence[Line],
    order: Sequence[int],
    worths: Sequence[float],
    most_lines: float,
    most_words: float,
) -> list[Line]:
    """Give these lines with as many more as both limits allow, in the order of the text.

    `order` has the sentences that may be added, best first, and `worths` is by sentence number. The given lines must
    be marked as said already, and the new ones are marked here.
    """
    summary = _Summary(candidates, lines, most_words)
    eligible = set(order)
    # Each entry has its place in the queue, and a sentence with any that it needs before it.
    queue = [(-worths[sentence], place, [sentence]) for place, sentence in enumerate(order)]
    heapq.heapify(queue)
    failures = 0
    while queue and len(summary.lines) < most_lines and failures < constants.MOST_FAILURES:
        _, place, sentences = heapq.heappop(queue)
        last = sentences[-1]
        if last in summary or not summary.may_have_room_for(last) or not candidates.is_new(last):
            continue
        needed = candidates.needs_of(last)
        if needed is not None and needed not in summary and len(sentences) == 1:
            if needed in eligible:
                heapq.heappush(queue, (-(worths[needed] + worths[last]) / 2, place, [needed, last]))
            continue
        missing = [sentence for sentence in sentences if sentence not in summary]
        is_added = len(summary.lines) + len(missing) <= most_lines and summary.add(missing)
        failures = 0 if is_added else failures + 1
    return summary.lines


class _Summary:
    """Lines in the order of the text, each of which reads rightly after the one before it."""

    def __init__(self, candidates: Candidates, lines: Sequence[Line], most_words: float) -> None:
        self.lines = list(lines)
        self._candidates = candidates
        self._sentences = {line.sentence for line in lines}
        self._room = most_words - sum(line.words for line in lines)

    def __contains__(self, sentence: int) -> bool:
        return sentence in self._sentences

    def may_have_room_for(self, sentence: int) -> bool:
        """Guess from a sentence's spaces, without reading it, whether one of its lines fits."""
        return self._candidates.texts[sentence].count(" ") < self._room + constants.LIKELY_CUT

    def add(self, sentences: list[int]) -> bool:
        """Add all these sentences, or none if they cannot all come. Tell which it was. The last is known to be new."""
        if not all(map(self._candidates.is_new, sentences[:-1])):
            return False
        first = self._place_of(sentences[0])
        after = self._place_of(sentences[-1]) + 1  # the next line may have to change its form
        replaced = self.lines[first:after]
        earlier = self.lines[max(0, first - _LINES_IN_REACH) : first]
        phrased = self._phrase(sorted([*sentences, *(line.sentence for line in replaced)]), earlier)
        if phrased is None:
            return False
        added_words = sum(line.words for line in phrased) - sum(line.words for line in replaced)
        if added_words > self._room or not self._explains_later_lines([*earlier, *phrased], after):
            return False
        self.lines[first:after] = phrased
        self._room -= added_words
        self._sentences.update(sentences)
        for sentence in sentences:
            self._candidates.mark_as_said(sentence)
        return True

    def _place_of(self, sentence: int) -> int:
        return bisect_left(self.lines, sentence, key=attrgetter("sentence"))

    def _phrase(self, sentences: list[int], earlier: list[Line]) -> list[Line] | None:
        """Give each sentence's shortest line that can follow what is before it, or None if a sentence has none."""
        lines = list(earlier)
        for sentence in sentences:
            may_dangle = sentence in self or sentence in self._candidates.brief.mentions
            sound = [
                line
                for line in self._candidates.lines_of(sentence)
                if (may_dangle or not line.dangles) and line.can_join(lines)
            ]
            if not sound:
                return None
            lines.append(min(sound, key=attrgetter("words")))
        return lines[len(earlier) :]

    def _explains_later_lines(self, earlier: list[Line], after: int) -> bool:
        """Tell whether the lines from `after` on still find what they point at, after these new earlier lines."""
        lines, these = list(earlier), {line.sentence for line in earlier}
        for later in self.lines[after : after + _LINES_IN_REACH]:
            leans_on_these = not these.isdisjoint(later.antecedents)
            if leans_on_these and not any(map(later.is_explained_by, lines)):
                return False
            lines.append(later)
        return True
