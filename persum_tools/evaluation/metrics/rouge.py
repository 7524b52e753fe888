"""The options of scoring, and how matches with several references become p, r and f."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from persum_tools.core.arrays import Floats, Ints, changes, divide, totals
from persum_tools.core.document import Record
from persum_tools.core.errors import OptionError
from persum_tools.core.options import Options, option, split_list
from persum_tools.evaluation.metrics.comparisons import Comparisons, Matches
from persum_tools.evaluation.metrics.table import Metric, find_metric
from persum_tools.persian.tokenizers import TOKENIZERS

MULTI = {"pooled": "the paper's equation 6", "mean": "of the scores", "best": "the reference with the highest F"}
_TOKENIZER_HELP = {name: tokenizer.help for name, tokenizer in TOKENIZERS.items()}


@dataclass(frozen=True)
class RougeOptions(Options):
    metrics: str | None = option(
        None,
        "Any of rougeN, rougeL, rougeLsum, rougeW, rougeS4, rougeSU4, chrf, novelN, coverage, density, compression, "
        "repetition, unsupported_numbers",
        "LIST",
    )
    tokenizer: str = option("persian", "How words are cut", "NAME", choices=_TOKENIZER_HELP)
    multi: str = option("pooled", "How several references combine", "NAME", choices=MULTI)
    stemming: bool = option(False, "Stem words before ROUGE matches them", flag="--stem")
    remove_stopwords: bool = option(False, "Remove stop words before ROUGE matches")
    stopwords: str | None = option(None, "Your own stop list, in place of the shipped one", "FILE")

    def check(self) -> None:
        if not self.measures:
            raise OptionError("--metrics is empty; name some, such as rouge1,rougeL")

    @cached_property
    def measures(self) -> dict[str, Metric]:
        return dict(
            map(find_metric, split_list("rouge1,rouge2,rouge3,rougeL" if self.metrics is None else self.metrics))
        )


def combine(matches: Matches, comparisons: Comparisons, multi: str) -> list[Record]:
    return [{"p": p, "r": r, "f": f} for p, r, f in _combine(matches, comparisons.pair_owners, multi).tolist()]


def _combine(matches: Matches, summaries: Ints, multi: str) -> Floats:
    if multi == "pooled":
        hits, ours, theirs = (totals(summaries, part, 0) for part in matches[:3])
        return _ratios(Matches(hits, ours, theirs, matches.root))
    each = _ratios(matches)
    if multi == "mean":
        return np.column_stack([totals(summaries, column, 0) for column in each.T]) / np.bincount(summaries)[:, None]
    return each[np.lexsort((-each[:, 2], summaries))[changes(summaries)]]


def _ratios(matches: Matches) -> Floats:
    precision, recall = (divide(matches.hits, whole) ** (1 / matches.root) for whole in matches[1:3])
    return np.column_stack((precision, recall, divide(2 * precision * recall, precision + recall)))
