"""Finding the source sentences behind an extract that was trimmed, spliced and respelled.

Texts are compared as sets of five-letter sequences, called grams, with the spaces taken out, which no way of typing
half-spaces changes. Each gram of an extract's sentence votes for the source sentences that hold it. «برف جاده‌ها را بست»
and «برف جاده ها را بست» have the same grams, and either wins the vote for «دیشب برف جاده‌ها را بست».
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from persum_tools.persian.folding import fold
from persum_tools.persian.sentences import split_sentences

# The letters in a gram.
_LETTERS = 5
# A piece aligns if its sentences hold this share of its grams.
_LEAST_COVERED = 0.45
# With fewer grams in common than this, a match could be chance.
_LEAST_EVIDENCE = 12
# Such a short match aligns only if it covers this share of the piece.
_SHORT_MATCH = 0.8
# A further sentence is spliced into a piece only if it explains this many more of its grams.
_SPLICE_EVIDENCE = 20
# Those grams must also be this share of the piece, or of that sentence.
_SPLICE_SHARE = 0.3


class Alignment(NamedTuple):
    """What an extract is made of. A piece is one of its own sentences."""

    # The numbers of the source's sentences that it uses.
    sentences: set[int]
    # The pieces that are not from the source.
    unaligned: list[str]
    pieces: int


class Aligner:
    """An index of one source's sentences, to align many extracts with."""

    def __init__(self, sentences: Sequence[str]) -> None:
        self._grams = _gram_sets(sentences)
        self._holders: dict[str, list[int]] = defaultdict(list)
        for sentence, grams in enumerate(self._grams):
            for gram in grams:
                self._holders[gram].append(sentence)

    def align(self, extract: str) -> Alignment:
        """Split an extract into pieces, and find each one's sentences in the source."""
        pieces = [extract[start:end] for start, end in split_sentences(extract)]
        matches = [
            (piece, self._match(grams)) for piece, grams in zip(pieces, _gram_sets(pieces), strict=True) if grams
        ]
        unaligned = [piece for piece, found in matches if not found]
        return Alignment({sentence for _, found in matches for sentence in found}, unaligned, len(matches))

    def _match(self, grams: set[str]) -> list[int]:
        """Give the sentence that explains most of a piece's grams, and any that explains a good part of the rest."""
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
        least_share = _LEAST_COVERED if covered >= _LEAST_EVIDENCE else _SHORT_MATCH
        return found if covered >= least_share * len(grams) else []


def _gram_sets(texts: Sequence[str]) -> list[set[str]]:
    """Give each text's grams. A text that is shorter than a gram is its own."""
    sets = []
    for letters in fold(texts).replace(" ", "").split("\n")[:-1]:
        if len(letters) < _LETTERS:
            sets.append({letters} - {""})
        else:
            sets.append({letters[start : start + _LETTERS] for start in range(len(letters) - _LETTERS + 1)})
    return sets
