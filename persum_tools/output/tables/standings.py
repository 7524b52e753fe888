"""The rows of scores and tests, gathered by what may stand in one table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from persum_tools.core.document import Record
from persum_tools.evaluation.metrics.table import describe
from persum_tools.evaluation.statistics.comparison import (
    ORACLE,
    USUAL_BASELINES,
    deciding_p,
    have_one_budget_each,
    merit,
)
from persum_tools.evaluation.statistics.observations import NO_BUDGET
from persum_tools.evaluation.statistics.panel import Member
from persum_tools.evaluation.statistics.significance import SIGNIFICANCE

# The tables of persum-stats that make up a standing.
TABLES = ("scores", "tests", "winners")


class Measure(NamedTuple):
    """A metric as tables and charts show it."""

    name: str
    label: str
    # It is "higher", "lower" or "neither".
    better: str
    # The field of a row of scores that holds the value: f, or mean.
    field: str
    # What values are multiplied by to be shown: 100 for a share, and otherwise 1.
    scale: int
    decimals: int

    def shown(self, value: float) -> str:
        return f"{value * self.scale:.{self.decimals}f}"


class Ranked(NamedTuple):
    member: Member
    mean: float


@dataclass(frozen=True)
class Standing:
    """The rows of scores of systems that may be compared, with the rows of the tests between them."""

    # Its value of --by.
    part: str
    rows: Sequence[Record]
    tests: Sequence[Record]
    winners: Sequence[Record]

    @cached_property
    def scores(self) -> dict[Member, dict[str, Record]]:
        """Each member's row for each metric."""
        scores: dict[Member, dict[str, Record]] = defaultdict(dict)
        for row in self.rows:
            scores[Member(row["system"], row["budget"])][row["metric"]] = row
        return dict(scores)

    @cached_property
    def budgets(self) -> list[str]:
        return [budget for budget in dict.fromkeys(member.budget for member in self.scores) if budget != NO_BUDGET]

    @cached_property
    def measures(self) -> dict[str, Measure]:
        return {name: _measure(name, own) for name, own in grouped(self.rows, "metric").items()}

    @cached_property
    def confidence(self) -> float | None:
        return next((row["confidence"] for row in self.rows if "confidence" in row), None)

    @cached_property
    def baseline(self) -> str | None:
        """The system that the tests were against, or else a usual baseline, if it has rivals here."""
        tested = [row["against"] for row in self.tests if "against" in row] if self.has_baseline_tests else []
        named = [row["against"] for row in self.winners if row["role"] == "baseline"]
        systems = {member.system for member in self.scores}
        candidates = [*tested, *named, *USUAL_BASELINES]
        return next((name for name in candidates if name in systems and len(systems) > 1), None)

    @cached_property
    def has_baseline_tests(self) -> bool:
        """Whether the tests were asked for with --baseline."""
        tests = [row for row in self.tests if "against" in row]
        return len({row["against"] for row in tests}) == 1 and all(row.get("role") != "rival" for row in tests)

    @cached_property
    def is_one_contest(self) -> bool:
        """Whether its systems were tested as one family, which release 0.1 did only within a budget."""
        is_across = all(row["budget"] == NO_BUDGET for row in (*self.tests, *self.winners))
        return len(self.budgets) < 2 or (is_across and have_one_budget_each(self.scores))

    @property
    def title(self) -> str:
        budget = self.budgets[0] if len(self.budgets) == 1 and self.budgets[0] != self.part else ""
        return ", ".join(filter(None, (self.part, budget)))

    def by_budget(self) -> Iterator["Standing"]:
        """Yield a standing for each budget, or itself if it is one contest. A system without a budget is in each."""
        if self.is_one_contest:
            yield self
            return
        for budget in self.budgets:
            own = (_at(budget, rows) for rows in (self.rows, self.tests, self.winners))
            yield Standing(self.part, *own)

    def mean(self, member: Member, measure: Measure) -> float | None:
        mean: float | None = self.scores[member].get(measure.name, {}).get(measure.field)
        return mean

    def ranked(self, measure: Measure) -> list[Ranked]:
        """Give the systems that can win, with their means, best first."""
        means = [(member, self.mean(member, measure)) for member in self.scores if member.system != ORACLE]
        known = [Ranked(member, mean) for member, mean in means if mean is not None]
        return sorted(known, key=lambda own: (-merit(own.mean, measure.better), own.member.system))

    def leaders(self, measure: Measure) -> list[Member]:
        """Give the system with the best mean, or all that tie for it."""
        merits = {member: merit(mean, measure.better) for member, mean in self.ranked(measure)}
        best = max(merits.values(), default=0)
        return [member for member in merits if merits[member] == best]

    def beats(self, one: Member, other: Member, measure: Measure) -> bool:
        """Tell whether a test shows that one system is significantly better than another.

        The test's own difference decides. Unlike the means, it is over only the documents that both have a value for.
        """
        test = self.test(one, other, measure)
        if test is None or not is_significant(test):
            return False
        lead = test["difference"] if test["system"] == one.system else -test["difference"]
        return merit(lead, measure.better) > 0

    def headline(self, preferred: Iterable[str | None] = ()) -> Measure:
        """Give the first preferred measure that it has, or else its first on which a system can be best."""
        directed = (name for name, measure in self.measures.items() if measure.better != "neither")
        return next(self.measures[name] for name in (*preferred, *directed, *self.measures) if name in self.measures)

    def test(self, one: Member, other: Member, measure: Measure) -> Record | None:
        """Give the row of the test between two systems, whichever of them it names first, or None if they had none."""
        stated = {one.budget, other.budget} - {NO_BUDGET}
        if self.is_one_contest and len(self.budgets) > 1:
            budget = NO_BUDGET  # tests across budgets state none
        elif len(stated) > 1:
            return None
        else:
            budget = [*stated, *self.budgets, NO_BUDGET][0]
        return self._tests.get((frozenset((one.system, other.system)), measure.name, budget))

    @cached_property
    def _tests(self) -> dict[tuple[frozenset[str], str, str], Record]:
        rows = (row for row in (*self.winners, *self.tests) if "against" in row)
        return {(frozenset((row["system"], row["against"])), row["metric"], row["budget"]): row for row in rows}


def is_significant(test: Record | None) -> bool:
    if not test or (p := deciding_p(test)) is None:
        return False
    return bool(test.get("significant", p < SIGNIFICANCE))  # the rows of release 0.1 have only p


def standings(tables: Mapping[str, Sequence[Record]]) -> Iterator[Standing]:
    """Yield a standing for each value of --by, and for each budget if any system has several."""
    tests, winners = (by_part(tables.get(name, []), "system") for name in ("tests", "winners"))
    for part, scores in by_part(tables.get("scores", []), "system").items():
        for rows in grouped(scores, "signature").values():
            whole = Standing(part, rows, tests.get(part, []), winners.get(part, []))
            yield from [whole] if have_one_budget_each(whole.scores) else whole.by_budget()


def by_part(rows: Iterable[Record], first_own: str) -> dict[str, list[Record]]:
    """Give rows by their value of --by, which stands before `first_own`, the first of the table's own fields."""
    parts = defaultdict(list)
    for row in rows:
        leading = takewhile(lambda name: name != first_own, row)
        parts[" ".join(str(row[name]) for name in leading if name != "table")].append(row)
    return parts


def grouped(rows: Iterable[Record], field: str) -> dict[str, list[Record]]:
    """Give rows by their value of a field."""
    groups = defaultdict(list)
    for row in rows:
        groups[row.get(field, "")].append(row)
    return groups


def metric_label(name: str) -> str:
    return known.label if (known := describe(name)) else name


def _at(budget: str, rows: Iterable[Record]) -> list[Record]:
    return [row for row in rows if row["budget"] in (budget, NO_BUDGET)]


def _measure(name: str, rows: Sequence[Record]) -> Measure:
    """Tell from a metric's rows how to show it. Only a metric of one number says which way is `better`."""
    first = rows[0]
    field = "mean" if first.get("better") else "f"
    is_share = first.get("is_share") is not False
    is_large = any(abs(row[field] or 0) >= 10 for row in rows)
    return Measure(
        name=name,
        label=metric_label(name),
        better=first.get("better") or "higher",
        field=field,
        scale=100 if is_share else 1,
        decimals=1 if is_share or is_large else 2,
    )
