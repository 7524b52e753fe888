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

# The budget of a system that states none.
NO_BUDGET = "none"
# The choices of --test, with their names in a table's caption.
TESTS = {"t": "paired t-test", "bootstrap": "paired bootstrap test"}
# What may follow the colon in --value FIELD:lower.
_DIRECTIONS = ("higher", "lower", "neither")
# What people and programs write in a cell that has no number.
BLANKS = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-", "–", "—")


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
        directions = {}
        for written in self.value or ():
            name, _, direction = written.rpartition(":")
            if name and direction in _DIRECTIONS:
                directions[name] = direction
            else:
                directions[written] = "higher"
        return directions


class Observation(NamedTuple):
    """What statistics need of one record."""

    id: str
    # Its value of --by.
    part: Any
    system: str
    budget: str
    # The summary's length.
    words: int | None
    # By metric: p, r and f, or one number, which is NaN where the metric does not apply.
    scores: dict[str, tuple[float, ...]]
    # The rating that people gave the summary.
    human: float | None
    signature: str | None
    # The checksums of what it was scored against, as far as the record tells.
    references: str | None
    facts: str | None
    # How many documents the file of references had, or 0.
    reference_count: int
    pyramid: Record | None
    # The words in each sentence, only for a document without scores.
    sentence_lengths: list[int] | None


def is_plain(document: Document, options: AggregateOptions) -> bool:
    """Tell whether a document's size is all there is to report, for which it must have been split."""
    return not (options.value or document.metrics) and document.rouge is None and document.pyramid is None


def observe(document: Document, options: AggregateOptions) -> Observation:
    """Take from a document what statistics need. A sweep's row has `words` in place of its summary."""
    words = document.extra.get("words") if document.summary is None else len(document.summary.split())
    scoring = document.settings.get("rouge", {})
    count = scoring.get("reference_count")
    lengths = None
    if is_plain(document, options):
        lengths = [len(text.split()) for text in document.require_sentences().texts]
    return Observation(
        id=str(document.id),
        part=options.by and document.key(options.by),
        system=str(document.system or _file_name(document, options) or "unnamed"),
        budget=str(document.budget or NO_BUDGET),
        words=words if isinstance(words, int) else None,
        scores=_scores(document, options),
        human=_number(document, options.human) if options.human else None,
        signature=scoring.get("signature"),
        references=reference_digest(document),
        facts=facts_digest(document),
        reference_count=count if isinstance(count, int) else 0,
        pyramid=document.pyramid,
        sentence_lengths=lengths,
    )


def _file_name(document: Document, options: AggregateOptions) -> str | None:
    """Give the name of the file of a record with the user's own numbers, which persum-rouge has not named."""
    is_own = options.value and "rouge" not in document.settings and document.origin.path != "stdin"
    return PurePath(document.origin.input).stem if is_own else None


def _scores(document: Document, options: AggregateOptions) -> dict[str, tuple[float, ...]]:
    """Give a document's scores by metric, in the order in which they were asked for, and then those of --value."""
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
    """Give the number in a field, or None if it is absent or blank. Dots lead into objects, as in bertscore.f1."""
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
