"""The table of metrics, which --metrics, the sweep and the docs all read."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from persum_tools.core.arrays import Floats
from persum_tools.core.errors import OptionError
from persum_tools.core.options import unknown
from persum_tools.evaluation.metrics import ngrams, subsequences
from persum_tools.evaluation.metrics.comparisons import Comparisons, Matches


class Metric(NamedTuple):
    measure: Callable[..., Matches | Floats]
    """Gives matches for each pair, from which p, r and f follow; or one number for each summary."""
    number: str = ""
    """A pattern for the number that follows its name, as in rouge2. The measure gets it after the comparisons."""
    needs_source: bool = False


METRICS = {
    "rouge": Metric(ngrams.rouge_n, number=r"[1-9]\d{0,2}"),
    "rougeL": Metric(subsequences.rouge_l),
    "rougeLsum": Metric(subsequences.rouge_lsum),
    "rougeW": Metric(subsequences.rouge_w),
    "rougeS": Metric(ngrams.rouge_s, number=r"\d{0,4}"),
    "rougeSU": Metric(partial(ngrams.rouge_s, unigrams=True), number=r"\d{0,4}"),
}


def find_metric(written: str) -> tuple[str, Metric]:
    """The standard name of a metric as people type it, such as ROUGE-2, and the metric with its number given."""
    for name, metric in METRICS.items():
        if found := re.fullmatch(rf"{name}({metric.number})\*?", written.replace("-", "", 1), re.IGNORECASE):
            if metric.number:
                metric = metric._replace(measure=partial(_with_number, metric.measure, found[1]))
            return name + found[1], metric
    raise OptionError(unknown("metric", written, [f"{name}4" if own.number else name for name, own in METRICS.items()]))


def _with_number(measure: Callable[..., Matches | Floats], number: str, comparisons: Comparisons) -> Matches | Floats:
    return measure(comparisons, int(number) if number else None)
