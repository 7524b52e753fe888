"""Which sentences would say again what a summary has said.

By default, statements are compared by their content words. «پل تازهٔ رشت امروز باز شد» has four, and «وزیر پل تازهٔ رشت
را باز کرد» shares three of them, so the two tell one fact. Under `--redundancy max` and `parsumist`, the cosine of the
sentences' vectors decides.
"""

from collections import Counter, defaultdict
from functools import cached_property
from itertools import chain

from persum_tools.core.arrays import Bools
from persum_tools.graphs.similarity import NOISE, Similarity
from persum_tools.persian.lexicon import respell
from persum_tools.persian.shortening.lines import content_words
from persum_tools.ranking.batch import Batch
from persum_tools.selection import constants
from persum_tools.selection.options import SelectOptions


def tell_one_fact(shared: int, size: int, other_size: int) -> bool:
    """Tell whether two statements say the same, from how many content words they share and each has."""
    if shared < constants.SAME_FACT * min(size, other_size):
        return False
    return shared >= constants.FEWEST_SHARED or shared == size == other_size > 0


class Redundancy:
    """One document's sentences under explicit options, and those that the choices so far rule out."""

    def __init__(self, batch: Batch, document: int, options: SelectOptions) -> None:
        self._batch, self._document, self._options = batch, document, options
        self.is_checked, self.uses_vectors = options.redundancy != "off", options.uses_vectors
        self._ruled_out: Bools | None = None
        self._sizes: list[int] = []
        self._lines_with: dict[str, list[int]] = defaultdict(list)

    @cached_property
    def _similarity(self) -> Similarity:
        return self._batch.similarities.of(self._document)

    def too_close_to(self, sentence: int) -> Bools:
        """Tell which sentences of the document have a cosine with this one above --max-similarity."""
        return self._similarity.rows(sentence, sentence + 1)[0] > (self._options.max_similarity or 0) + NOISE

    def add(self, sentence: int, words: frozenset[str] | None = None) -> None:
        """Note that a sentence was chosen. `words` are its content words, if not those of the whole sentence.

        Parsumist rules out what is close to every chosen sentence; under `max`, one is enough.
        """
        self.add_words(self._words(sentence, words))
        if not self.uses_vectors:
            return
        close = self.too_close_to(sentence)
        if self._ruled_out is None:
            self._ruled_out = close
        elif self._options.redundancy == "parsumist":
            self._ruled_out &= close
        else:
            self._ruled_out |= close

    def add_words(self, words: frozenset[str]) -> None:
        """Note that a line with these content words has been said."""
        for word in words:
            self._lines_with[word].append(len(self._sizes))
        self._sizes.append(len(words))

    def allows(self, sentence: int, words: frozenset[str] | None = None) -> bool:
        """Tell whether a sentence would say something new. `words` are as for `add`."""
        if self._ruled_out is not None and self._ruled_out[sentence]:
            return False
        if not self._lines_with:
            return True
        words, lines_with = self._words(sentence, words), self._lines_with
        shared = Counter(
            chain.from_iterable([lines_with[word][-constants.LINES_PER_WORD :] for word in words if word in lines_with])
        )
        fewest = min(constants.FEWEST_SHARED, len(words))
        close = [(line, count) for line, count in shared.items() if count >= fewest]
        return not any(tell_one_fact(count, len(words), self._sizes[line]) for line, count in close)

    def _words(self, sentence: int, given: frozenset[str] | None) -> frozenset[str]:
        """Give the content words to compare: those given or, under `facts`, the whole sentence's."""
        if given is None and self._options.redundancy == "facts":
            return content_words(respell(self._batch.sentences[self._document].texts[sentence]))
        return given if given and self.is_checked else frozenset()
