"""Finding the source sentences behind an extract that was trimmed, spliced and respelled.

Texts are compared as sets of letter sequences with the spaces taken out, which no way of typing half-spaces changes.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from persum_tools.persian.folding import fold
from persum_tools.persian.sentences import split_sentences

_LETTERS = 5
_LEAST_COVERED = 0.45
_LEAST_EVIDENCE = 12
_SHORT_MATCH = 0.8
_SPLICE_EVIDENCE = 20
_SPLICE_SHARE = 0.3


class Alignment(NamedTuple):
    sentences: set[int]
    unaligned: list[str]
    pieces: int


class Aligner:
    def __init__(self, sentences: Sequence[str]) -> None:
        self._grams = _gram_sets(sentences)
        self._holders: dict[str, list[int]] = defaultdict(list)
        for sentence, grams in enumerate(self._grams):
            for gram in grams:
                self._holders[gram].append(sentence)

    def align(self, extract: str) -> Alignment:
        pieces = [extract[start:end] for start, end in split_sentences(extract)]
        matches = [
            (piece, self._match(grams)) for piece, grams in zip(pieces, _gram_sets(pieces), strict=True) if grams
        ]
        unaligned = [piece for piece, found in matches if not found]
        return Alignment({sentence for _, found in matches for sentence in found}, unaligned, len(matches))

    def _match(self, grams: set[str]) -> list[int]:
        """The sentence that explains most of a piece, then any that explains a good part of the rest."""
        found: list[int] = []
        left = set(grams)
        while votes := Counter(chain.from_iterable(self._holders.get(gram, ()) for gram in left)):
            best = min(votes, key=lambda sentence: (-votes[sentence], len(self._grams[sentence]), sentence))
            evidence, of_sentence = votes[best], votes[best] / len(self._grams[best])
            if found and (evidence < _SPLICE_EVIDENCE or max(evidence / len(grams), of_sentence) < _SPLICE_SHARE):
                break
            found.append(best)
            left -= self._grams[best]
        covered = len(grams) - len(left)
        return found if covered >= len(grams) * (_LEAST_COVERED if covered >= _LEAST_EVIDENCE else _SHORT_MATCH) else []


def _gram_sets(texts: Sequence[str]) -> list[set[str]]:
    return [
        {letters[start : start + _LETTERS] for start in range(max(len(letters) - _LETTERS + 1, bool(letters)))}
        for letters in fold(texts).replace(" ", "").split("\n")[:-1]
    ]
