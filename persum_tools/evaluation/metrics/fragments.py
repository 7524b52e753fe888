"""The fragments that a summary copies from its source, in time linear in both.

From the summary's start, each fragment is the longest run of words that the source has too. For the source "a b c d"
and the summary "b c x a b", they are "b c" and "a b".
"""

from collections.abc import Iterable, Iterator

# The state of the empty run, from which every path starts.
_START = 0
# The link of the start state, which has no shorter run to fall back on.
_NO_LINK = -1


class Phrases:
    """Every run of a text's words, as a suffix automaton (Blumer et al., 1985).

    A state stands for all runs that end at the same places in the text. A run occurs in the text exactly if its words
    lead somewhere from the start state.
    """

    def __init__(self, words: Iterable[int]) -> None:
        # For each state: where each next word leads, the state of its next shorter runs, and its longest run's length.
        self._moves: list[dict[int, int]] = []
        self._links: list[int] = []
        self._lengths: list[int] = []
        whole = self._add_state({}, _NO_LINK, 0)
        for word in words:
            whole = self._extend(whole, word)

    def fragments(self, summary: Iterable[int]) -> Iterator[int]:
        """Yield the length of each fragment that the summary copies from the text."""
        state, length = _START, 0
        for word in summary:
            if length and word not in self._moves[state]:
                yield length
                state, length = _START, 0
            if word in self._moves[state]:
                state, length = self._moves[state][word], length + 1
        if length:
            yield length

    def _add_state(self, moves: dict[int, int], link: int, length: int) -> int:
        self._moves.append(moves)
        self._links.append(link)
        self._lengths.append(length)
        return len(self._moves) - 1

    def _extend(self, whole: int, word: int) -> int:
        """Add a word to the text whose state is `whole`, and give the state of the longer text."""
        moves, links, lengths = self._moves, self._links, self._lengths
        longer = self._add_state({}, _START, lengths[whole] + 1)
        # Every ending of the text that this word never followed before now leads to the new state.
        state = whole
        while state != _NO_LINK and word not in moves[state]:
            moves[state][word] = longer
            state = links[state]
        if state == _NO_LINK:
            return longer
        known = moves[state][word]
        if lengths[known] == lengths[state] + 1:
            links[longer] = known
            return longer
        # The shorter runs of `known` now end in one more place than its longer ones, so they get a state of their own.
        shorter = self._add_state(moves[known].copy(), links[known], lengths[state] + 1)
        links[known] = links[longer] = shorter
        while state != _NO_LINK and moves[state][word] == known:
            moves[state][word] = shorter
            state = links[state]
        return longer
