"""The fragments that a summary copies from its source, in time linear in both."""

from collections.abc import Iterable, Iterator


class Phrases:
    """Every run of a text's words, as a suffix automaton (Blumer et al., 1985): each is a path from state 0."""

    def __init__(self, words: Iterable[int]) -> None:
        moves: list[dict[int, int]] = [{}]
        links, lengths, last = [-1], [0], 0
        for word in words:
            state, last = last, len(moves)
            moves.append({})
            lengths.append(lengths[state] + 1)
            links.append(0)
            while state >= 0 and word not in moves[state]:
                moves[state][word], state = last, links[state]
            if state < 0:
                continue
            known = moves[state][word]
            if lengths[known] == lengths[state] + 1:
                links[last] = known
                continue
            clone = len(moves)  # the shorter phrases of `known` now end in one more place than its longer ones
            moves.append(moves[known].copy())
            lengths.append(lengths[state] + 1)
            links.append(links[known])
            links[known] = links[last] = clone
            while state >= 0 and moves[state][word] == known:
                moves[state][word], state = clone, links[state]
        self._moves = moves

    def fragments(self, summary: Iterable[int]) -> Iterator[int]:
        """Their lengths. From the summary's start, each is the longest run that the text has too."""
        state = length = 0
        for word in summary:
            if length and word not in self._moves[state]:
                yield length
                state = length = 0
            if word in self._moves[state]:
                state, length = self._moves[state][word], length + 1
        if length:
            yield length
