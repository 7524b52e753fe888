"""Which sentences are too like a chosen one."""

from functools import cached_property

from persum_tools.core.arrays import Bools
from persum_tools.graphs.similarity import NOISE, Similarity
from persum_tools.ranking.batch import Batch
from persum_tools.selection.options import SelectOptions


class Redundancy:
    """One document's sentences under explicit options, and those that the choices so far rule out."""

    def __init__(self, batch: Batch, document: int, options: SelectOptions) -> None:
        self._batch, self._document, self._options = batch, document, options
        self._ruled_out: Bools | None = None
        self.is_checked = options.redundancy != "off"

    @cached_property
    def _similarity(self) -> Similarity:
        return self._batch.similarities.of(self._document)

    def too_close_to(self, sentence: int) -> Bools:
        return self._similarity.rows(sentence, sentence + 1)[0] > (self._options.max_similarity or 0) + NOISE

    def add(self, sentence: int) -> None:
        """Parsumist rules out what is close to every chosen sentence; otherwise one is enough."""
        if not self.is_checked:
            return
        close = self.too_close_to(sentence)
        if self._ruled_out is None:
            self._ruled_out = close
        elif self._options.redundancy == "parsumist":
            self._ruled_out &= close
        else:
            self._ruled_out |= close

    def allows(self, sentence: int) -> bool:
        return self._ruled_out is None or not self._ruled_out[sentence]
