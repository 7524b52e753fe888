"""The options of scoring, and how matches with several references become p, r and f."""

from dataclasses import dataclass
from functools import cached_property, partial
from operator import itemgetter

import numpy as np

from persum_tools.core.arrays import Floats, Ints, bounds_from, runs
from persum_tools.core.document import Record
from persum_tools.core.errors import OptionError
from persum_tools.core.options import Options, option, split_list
from persum_tools.evaluation.metrics.comparisons import Comparisons, Matches
from persum_tools.evaluation.metrics.table import Metric, find_metrics
from persum_tools.persian.tokenizers import TOKENIZERS

# The ways in which several references combine, with the help of each.
MULTI = {"pooled": "the paper's equation 6", "mean": "of the scores", "best": "the reference with the highest F"}
# The metrics without --metrics.
_DEFAULT_METRICS = "rouge1,rouge2,rouge3,rougeL"
# The choices of --tokenizer.
_TOKENIZER_HELP = {name: tokenizer.help for name, tokenizer in TOKENIZERS.items()}


@dataclass(frozen=True)
class RougeOptions(Options):
    metrics: str | None = option(
        None,
        "Any of rougeN, rougeL, rougeLsum, rougeW, rougeS4, rougeSU4, facts, chrf, novelN, coverage, density, "
        "compression, repetition, unsupported_numbers",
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
        return find_metrics(split_list(_DEFAULT_METRICS if self.metrics is None else self.metrics))


def combine(matches: Matches, comparisons: Comparisons, multi: str) -> list[Record]:
    """Give each summary its p, r and f, from its matches with each reference, combined in one of the ways of MULTI."""
    owners = comparisons.pair_owners
    hits, in_summary, in_reference, root = matches
    if multi == "pooled":
        pool = partial(np.bincount, owners)
        return _ratios(pool(hits), pool(in_summary), pool(in_reference), root)
    by_summary = runs(_ratios(hits, in_summary, in_reference, root), bounds_from(np.bincount(owners)))
    if multi == "best":
        return [max(own, key=itemgetter("f")) for own in by_summary]
    return [{name: sum(one[name] for one in own) / len(own) for name in ("p", "r", "f")} for own in by_summary]


def _ratios(hits: Floats | Ints, in_summary: Floats | Ints, in_reference: Floats | Ints, root: float) -> list[Record]:
    """Give p, r and f for each count of hits. With no hits all are 0, even if a text is empty."""
    scores = []
    for shared, ours, theirs in zip(hits.tolist(), in_summary.tolist(), in_reference.tolist(), strict=True):
        if not shared:
            scores.append({"p": 0.0, "r": 0.0, "f": 0.0})
            continue
        precision, recall = shared / ours, shared / theirs
        if root != 1:
            precision, recall = precision ** (1 / root), recall ** (1 / root)
        scores.append({"p": precision, "r": recall, "f": 2 * precision * recall / (precision + recall)})
    return scores
