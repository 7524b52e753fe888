"""The options of statistics over records, and the little of each record that they need."""

import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import Any, NamedTuple

from persum_tools.core.document import Document, Record
from persum_tools.core.errors import OptionError, RecordError
from persum_tools.core.options import Options, option
from persum_tools.evaluation.metrics.signature import facts_digest, reference_digest
from persum_tools.evaluation.statistics.significance import CORRECTIONS
from persum_tools.persian.characters import ascii_digits

NO_BUDGET = "none"
TESTS = {"t": "paired t-test", "bootstrap": "paired bootstrap test"}
_DIRECTIONS = ("higher", "lower", "neither")
BLANKS = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—")
"""What people and programs write in a cell that has no number."""


@dataclass(frozen=True)
class AggregateOptions(Options):
    by: str | None = option(None, "Keep statistics apart for each value of this field", "FIELD")
    baseline: str | None = option(None, "Test every other system against this one", "SYSTEM")
    pairs: bool = option(False, "Test all pairs of systems")
    value: list[str] | None = option(
        None, "Also compare a number of your own; write FIELD:lower if lower is better; may be repeated", "FIELD"
    )
    human: str | None = option(None, "Correlate each metric with the human rating in this field", "FIELD")
    test: str = option("t", "The test that decides what is significant", "NAME", choices=TESTS)
    correction: str = option("holm", "The correction for many tests", "NAME", choices=CORRECTIONS)
    resamples: int = option(1000, "Bootstrap resamples", "N", between=(10, 10**6))
    confidence: float = option(0.95, "The confidence of intervals and tests", "C", between=(0.5, 0.9999))
    seed: int = option(0, "The bootstrap's seed", "N", between=(0, 2**63))

    def check(self) -> None:
        if self.baseline and self.pairs:
            raise OptionError("--pairs includes what --baseline tests; give one of them")

    @cached_property
    def own_values(self) -> dict[str, str]:
        """Each field of --value, with which way is better."""
        parts = ((written, *written.rpartition(":")) for written in self.value or ())
        return dict((name, way) if name and way in _DIRECTIONS else (whole, "higher") for whole, name, _, way in parts)


class Observation(NamedTuple):
    id: str
    part: Any
    """Its value of --by."""
    system: str
    budget: str
    words: int | None
    scores: dict[str, tuple[float, ...]]
    """By metric: p, r and f, or one number, which is NaN where the metric does not apply."""
    human: float | None
    signature: str | None
    references: str | None
    """Their digest, if the record tells what they were."""
    facts: str | None
    reference_count: int
    """How many documents the file of references had, or 0."""
    pyramid: Record | None
    sentence_lengths: list[int] | None


def is_plain(document: Document, options: AggregateOptions) -> bool:
    """Whether its size is all there is to report, for which it must have been split."""
    return not (options.value or document.metrics) and document.rouge is None and document.pyramid is None


def observe(document: Document, options: AggregateOptions) -> Observation:
    words = document.extra.get("words") if document.summary is None else len(document.summary.split())
    scoring = document.settings.get("rouge", {})
    count = scoring.get("reference_count")
    return Observation(
        str(document.id),
        options.by and document.key(options.by),
        str(document.system or _file_name(document, options) or "unnamed"),
        str(document.budget or NO_BUDGET),
        words if isinstance(words, int) else None,
        _scores(document, options),
        _number(document, options.human) if options.human else None,
        scoring.get("signature"),
        reference_digest(document),
        facts_digest(document),
        count if isinstance(count, int) else 0,
        document.pyramid,
        [len(text.split()) for text in document.require_sentences().texts] if is_plain(document, options) else None,
    )


def _file_name(document: Document, options: AggregateOptions) -> str | None:
    """Numbers of the user's own have not passed through persum-rouge, which names a system by its file."""
    is_own = options.value and "rouge" not in document.settings and document.origin.path != "stdin"
    return PurePath(document.origin.input).stem if is_own else None


def _scores(document: Document, options: AggregateOptions) -> dict[str, tuple[float, ...]]:
    try:
        scores: dict[str, tuple[float, ...]] = {
            metric: (float(own["p"]), float(own["r"]), float(own["f"]))
            for metric, own in (document.rouge or {}).items()
        }
    except (LookupError, TypeError, ValueError) as error:
        raise RecordError("rouge must give p, r and f for each metric; run persum-rouge") from error
    for metric, value in (document.metrics or {}).items():
        scores[metric] = (math.nan if value is None else value,)
    asked = document.settings.get("rouge", {}).get("metrics")
    if document.metrics and isinstance(asked, list):
        scores = {metric: scores[metric] for metric in asked if metric in scores} | scores
    for name in options.own_values:
        if (value := _number(document, name)) is not None:
            scores[name] = (value,)
    return scores


def _number(document: Document, name: str) -> float | None:
    """A field of the user's, or None if it is absent or blank. Dots lead into objects, as in bertscore.f1."""
    fields = {"rouge": document.rouge, "metrics": document.metrics, "pyramid": document.pyramid, **document.extra}
    value: Any = fields.get(name)
    if name not in fields:
        value = fields
        for step in name.split("."):
            value = value.get(step) if isinstance(value, dict) else None
    if isinstance(value, list) and len(value) == 1:  # as scorers give it for a batch of one
        (value,) = value
    if value is None or str(value).strip().casefold() in BLANKS:
        return None
    try:
        number = float(ascii_digits(value).replace("٫", ".") if isinstance(value, str) else value)
    except (TypeError, ValueError, OverflowError):
        number = math.inf
    if not math.isfinite(number):
        inner = f", or name one inside it, as in {name}.{next(iter(value))}" if value and type(value) is dict else ""
        raise RecordError(f"{name} is {value!r:.40}; make it a number{inner}")
    return number
