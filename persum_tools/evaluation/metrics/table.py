"""The table of metrics, which --metrics, the sweep and the docs all read."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Literal, NamedTuple

from persum_tools.core.arrays import Floats
from persum_tools.core.errors import OptionError
from persum_tools.core.options import unknown
from persum_tools.evaluation.metrics import chrf, copying, ngrams, numbers, subsequences, told
from persum_tools.evaluation.metrics.comparisons import (
    Comparisons,
    Group,
    Matches,
    as_written,
    by_character,
    by_sentence,
    by_word,
)
from persum_tools.persian.tokenizers import Cut


class Metric(NamedTuple):
    """A row of the table."""

    # It gives matches for each pair, from which p, r and f follow; or for each summary one number, NaN if undefined.
    measure: Callable[..., Matches | Floats]
    # Its name in a table, with {} for its number.
    label: str = ""
    # A pattern for the number that follows its name, as in rouge2. The measure gets it after the comparisons.
    number: str = ""
    # It makes what the measure reads.
    view: Callable[[Sequence[Group], Cut], Any] = by_word
    needs_references: bool = True
    needs_source: bool = False
    needs_facts: bool = False
    # None if it describes a summary and does not judge it.
    better: Literal["higher", "lower"] | None = "higher"
    # Whether it runs from 0 to 1.
    is_share: bool = True


# The size of an n-gram, as in rouge2.
_SIZE = r"[1-9]\d{0,2}"
# The most words between the two of a skip-bigram, as in rougeSU4. Without it, any number may be.
_GAP = r"\d{0,4}"

_against_source = partial(Metric, needs_references=False, needs_source=True, better=None)
_against_facts = partial(Metric, view=told.by_fact, needs_references=False, needs_facts=True)

METRICS = {
    "rouge": Metric(ngrams.rouge_n, "ROUGE-{}", _SIZE),
    "rougeL": Metric(subsequences.rouge_l, "ROUGE-L"),
    "rougeLsum": Metric(subsequences.rouge_lsum, "ROUGE-Lsum", view=by_sentence),
    "rougeW": Metric(subsequences.rouge_w, "ROUGE-W", view=by_sentence),
    "rougeS": Metric(ngrams.rouge_s, "ROUGE-S{}", _GAP),
    "rougeSU": Metric(partial(ngrams.rouge_s, unigrams=True), "ROUGE-SU{}", _GAP),
    "chrf": Metric(chrf.chrf, "chrF", view=by_character),
    "novel": _against_source(copying.novel, "Novel {}-grams", _SIZE),
    "coverage": _against_source(copying.coverage, "Coverage"),
    "density": _against_source(copying.density, "Density", is_share=False),
    "compression": _against_source(copying.compression, "Compression", is_share=False),
    "repetition": Metric(copying.repetition, "Repetition", needs_references=False, better="lower"),
    "unsupported_numbers": _against_source(numbers.unsupported, "Unsupported numbers", view=as_written, better="lower"),
    "facts_main": _against_facts(told.main_fact, "Main fact"),
    "facts_score": _against_facts(told.all_facts, "Facts"),
}
# Names that stand for several metrics.
_SHORTHANDS = {"facts": ("facts_main", "facts_score")}


def find_metrics(names: Iterable[str]) -> dict[str, Metric]:
    """Give the metrics that a user named, in that order and by their standard names."""
    return dict(find_metric(name) for written in names for name in _SHORTHANDS.get(written.lower(), (written,)))


def find_metric(written: str) -> tuple[str, Metric]:
    """Give the standard name and the row of a metric as people type it, such as ROUGE-2, with its number filled in."""
    for name, metric in METRICS.items():
        pattern = rf"{name.replace('_', '')}({metric.number})\*?"
        if found := re.fullmatch(pattern, re.sub("[-_]", "", written), re.IGNORECASE):
            if metric.number:
                measure = partial(_with_number, metric.measure, found[1])
                metric = metric._replace(measure=measure, label=metric.label.format(found[1]))
            return name + found[1], metric._replace(label=metric.label or name)
    examples = {_SIZE: "{0}1, {0}2, …", _GAP: "{0}4", "": "{0}"}
    choices = [examples[metric.number].format(name) for name, metric in METRICS.items()]
    raise OptionError(unknown("metric", written, [*choices, *_SHORTHANDS]))


def describe(name: str) -> Metric | None:
    """Give the metric that a record's score of this name comes from, or None if the score is the user's own."""
    try:
        standard, metric = find_metric(name)
    except OptionError:
        return None
    return metric if standard == name else None


def _with_number(measure: Callable[..., Matches | Floats], number: str, comparisons: Comparisons) -> Matches | Floats:
    return measure(comparisons, int(number) if number else None)
