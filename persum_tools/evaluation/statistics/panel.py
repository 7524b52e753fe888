"""Systems side by side: their scores on the same documents, against the same references, by the same scorer."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from persum_tools.core.arrays import Floats
from persum_tools.core.errors import PersumError
from persum_tools.evaluation.metrics.signature import digest
from persum_tools.evaluation.metrics.table import describe
from persum_tools.evaluation.statistics.observations import Observation

# The end of each message about systems that cannot be compared.
_APART = "or keep them apart with --by system"


class Member(NamedTuple):
    """A system at one budget."""

    system: str
    budget: str


class Column(NamedTuple):
    """One metric, over the documents that it was computed on for every member that has it at all."""

    metric: str
    # It is "higher", "lower" or "neither".
    better: str
    is_share: bool
    # For each member: rows of p, r and f, or one row, with a column for each document.
    values: dict[Member, Floats]
    unanswered: dict[Member, int]

    def compared(self, member: Member) -> Floats:
        """Give the value by which a member is compared on each document: F, or else the metric's one number."""
        row: Floats = self.values[member][-1]
        return row


class Panel:
    """The members that are compared, and a column of their values for each metric.

    It keeps only the documents that every member answered, and raises PersumError where a comparison would be unfair.
    `own_values` has the fields of --value, each with which way is better.
    """

    def __init__(self, observations: Sequence[Observation], own_values: dict[str, str]) -> None:
        self._own_values = own_values
        self._answers = _by_document(observations)
        self.members = list(self._answers)
        self._shared = sorted(set.intersection(*map(set, self._answers.values())))
        if not self._shared:
            raise PersumError(f"{_examples(self._answers)}: no document is in all; make the ids match, {_APART}")
        known = len(set().union(*self._answers.values()))
        self._total = max(known, *(seen.reference_count for seen in observations))
        self.signature = one_signature(observations)
        digests = self._digests("references") + self._digests("facts")
        if digests and self.signature:
            self.signature += f"|refs:{digest(digests)}"
        metrics = dict.fromkeys(metric for seen in observations for metric in seen.scores)
        self.columns = list(map(self._column, metrics))
        for member in self.members:
            if not any(member in column.values for column in self.columns):
                raise PersumError(f"{member.system} has no number to compare; fill it in, or leave that system out")

    def words(self, member: Member) -> float | None:
        """Give the mean length of a member's summaries of the shared documents, if its records tell."""
        lengths = [self._answers[member][key].words for key in self._shared]
        counts = [words for words in lengths if words is not None]
        return float(np.mean(counts)) if counts else None

    def _digests(self, kind: Literal["references", "facts"]) -> list[str]:
        """Give the checksums of the shared documents' references or facts, on which the members must agree."""
        digests: list[str] = []
        for key in self._shared:
            systems = {getattr(own[key], kind): member.system for member, own in self._answers.items()}
            systems.pop(None, None)
            if len(systems) > 1:
                one, other, *_ = systems.values()
                raise PersumError(
                    f"{one} and {other} were scored against different {kind} for id {key[0]}; "
                    f"score all against the same ones, {_APART}"
                )
            digests += systems
        return digests

    def _column(self, metric: str) -> Column:
        """Gather one metric from the members that have it."""
        answered = {}
        for member, answers in self._answers.items():
            if keys := {key for key, seen in answers.items() if metric in seen.scores}:
                answered[member] = keys
        kept = sorted(set(self._shared).intersection(*answered.values()))
        if not kept:
            raise PersumError(f"no document has {metric} for every system; fill it in, {_APART}")
        scores = {member: [self._answers[member][key].scores[metric] for key in kept] for member in answered}
        if len({len(own) for member in scores.values() for own in member}) > 1:
            raise PersumError(f"{metric} is p, r and f in some records and one number in others; rename the number")
        values = {member: np.array(own, float).T for member, own in scores.items()}
        unanswered = {member: self._total - len(keys) for member, keys in answered.items()}
        if metric not in self._own_values and (known := describe(metric)):
            return Column(metric, known.better or "neither", known.is_share, values, unanswered)
        is_share = not any((np.abs(own) > 1 + 1e-5).any() for own in values.values())  # float32 gives 1.0000001
        return Column(metric, self._own_values.get(metric, "higher"), is_share, values, unanswered)


def _by_document(observations: Sequence[Observation]) -> dict[Member, dict[tuple[str, str], Observation]]:
    """Give each member's observations by document.

    A document's key is its id, with the checksum of its references where two corpora use that id.
    """
    times = Counter((seen.system, seen.budget, seen.id) for seen in observations)
    repeated = {name for (_, _, name), count in times.items() if count > 1}
    answers: dict[Member, dict[tuple[str, str], Observation]] = defaultdict(dict)
    for seen in observations:
        references = seen.references if seen.id in repeated else None
        own = answers[Member(seen.system, seen.budget)]
        if own.setdefault((seen.id, references or ""), seen) is not seen:
            raise PersumError(
                f"{seen.system} has id {seen.id} twice; drop or rename one, or if these are several systems, "
                "name them in a field called system or by persum-rouge --system"
            )
    return answers


def _examples(answers: dict[Member, dict[tuple[str, str], Observation]]) -> str:
    """Name an id of each of a few systems, to show how their ids differ."""
    systems = {member.system: next(iter(own))[0] for member, own in answers.items()}
    first_with = {name: system for system, name in reversed(systems.items())}
    return ", ".join(f"{system} has id {name}" for name, system in sorted(first_with.items())[:3])


def one_signature(observations: Iterable[Observation]) -> str | None:
    """Give the signature that all observations share. Raises PersumError if they were scored in different ways."""
    first, *others = dict.fromkeys(seen.signature for seen in observations)
    if others:
        both = " and ".join(signature or "another scorer" for signature in (first, others[0]))
        raise PersumError(f"scores from {both} do not mix; score all with the same persum-rouge flags, {_APART}")
    return first
