"""Choosing sentences by rank, within a budget."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from persum_tools.budget import Budget
from persum_tools.errors import OptionError
from persum_tools.options import option
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.model import load_model
from persum_tools.ranking.scores import Ranking
from persum_tools.ranking.similarity import NOISE, Similarity

REDUNDANCIES = {
    "max": "skip a sentence too close to any chosen one; the default under --learned",
    "parsumist": "the paper's section 3.3",
    "off": "the default under every other method",
}
_THRESHOLDS = {"max": 0.6, "parsumist": 0.1}


@dataclass(frozen=True)
class SelectOptions(Budget):
    redundancy: str | None = option(None, "How to avoid repeats", "NAME", choices=REDUNDANCIES)
    max_similarity: float | None = option(
        None, "The cosine above which to skip: 0.6 for max, 0.1 for parsumist", "T", between=(0, 1)
    )
    system: str | None = option(None, "Your own name for the system field", "NAME", names_system=False)

    def check(self) -> None:
        super().check()
        if self.redundancy == "off" and self.max_similarity is not None:
            raise OptionError("--redundancy off ignores --max-similarity; give one of them")

    def explicit(self, *, learned: bool) -> "SelectOptions":
        """With the defaults that depend on the method filled in."""
        redundancy = self.redundancy or ("max" if learned or self.max_similarity is not None else "off")
        threshold = _THRESHOLDS.get(redundancy) if self.max_similarity is None else self.max_similarity
        return replace(self, redundancy=redundancy, max_similarity=threshold)

    def implicit(self, *, learned: bool) -> "SelectOptions":
        """With those defaults left out, so that equal systems get equal names."""
        full = self.explicit(learned=learned)
        redundancy = None if full.redundancy == ("max" if learned else "off") else full.redundancy
        threshold = None if full.max_similarity == _THRESHOLDS.get(str(full.redundancy)) else full.max_similarity
        return replace(self, redundancy=redundancy, max_similarity=threshold)


def select(batch: Batch, ranking: Ranking, options: SelectOptions) -> list[list[int]]:
    """Each document's chosen sentences, in document order. The options must be explicit."""
    orders = ranking.orders(batch)
    if options.redundancy == "off" and options.words is None:
        return [sorted(order[: options.most_sentences(len(order))]) for order in orders]
    low, _, high = load_model(batch.vector_options.model).quartiles
    selections = []
    for document, (order, lengths) in enumerate(zip(orders, batch.per_document(batch.budget_words), strict=True)):
        chosen: list[int] = []
        candidates: Iterable[int] = order
        if options.redundancy == "parsumist":
            candidates = (sentence for sentence in order if low <= lengths[sentence] <= high)
        if options.redundancy != "off":
            candidates = _unlike(chosen, candidates, batch.similarities.of(document), options)
        for sentence in options.take(candidates, lengths):
            chosen.append(sentence)
        selections.append(sorted(chosen) or options.last_resort(order, lengths))
    return selections


def _unlike(
    chosen: list[int], candidates: Iterable[int], similarity: Similarity, options: SelectOptions
) -> Iterator[int]:
    """The candidates that are not too close to `chosen`, which the caller extends as it goes."""
    combine = np.minimum if options.redundancy == "parsumist" else np.maximum
    closeness, compared = np.zeros(similarity.size), 0
    for sentence in candidates:
        if compared < len(chosen):
            row = similarity.rows(chosen[-1], chosen[-1] + 1)[0]
            closeness, compared = combine(closeness, row) if compared else row, len(chosen)
        if closeness[sentence] <= (options.max_similarity or 0) + NOISE:
            yield sentence
