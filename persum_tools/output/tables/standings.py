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

TABLES = ("scores", "tests", "winners")


class Measure(NamedTuple):
    name: str
    label: str
    better: str
    field: str
    """Of a row of scores: f, or mean."""
    scale: int
    decimals: int

    def shown(self, value: float) -> str:
        return f"{value * self.scale:.{self.decimals}f}"


class Ranked(NamedTuple):
    member: Member
    mean: float


@dataclass(frozen=True)
class Standing:
    part: str
    """Its value of --by."""
    rows: Sequence[Record]
    tests: Sequence[Record]
    winners: Sequence[Record]

    @cached_property
    def scores(self) -> dict[Member, dict[str, Record]]:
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
    def baseline(self) -> str | None:
        """The one that the tests were against, or else a usual one."""
        named = [row["against"] for row in self.winners if row["role"] == "baseline"]
        opponents = list({row["against"] for row in self.tests if "against" in row})
        systems = {member.system for member in self.scores}
        candidates = [*(opponents if self.has_baseline_tests else ()), *named, *USUAL_BASELINES]
        return next((name for name in candidates if name in systems and len(systems) > 1), None)

    @cached_property
    def has_baseline_tests(self) -> bool:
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
        """A system that states no budget is in each."""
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
        """The first preferred measure that it has, or else its first on which a system can be best."""
        directed = (name for name, measure in self.measures.items() if measure.better != "neither")
        return next(self.measures[name] for name in (*preferred, *directed, *self.measures) if name in self.measures)

    def test(self, one: Member, other: Member, measure: Measure) -> Record | None:
        """The test between two systems, whichever of them it names first."""
        budgets = {one.budget, other.budget} - {NO_BUDGET} or set(self.budgets[:1]) or {NO_BUDGET}
        if self.is_one_contest and len(self.budgets) > 1:
            budgets = {NO_BUDGET}
        key = frozenset((one.system, other.system)), measure.name, budgets.pop()
        return None if budgets else self._tests.get(key)

    @cached_property
    def _tests(self) -> dict[tuple[frozenset[str], str, str], Record]:
        rows = (row for row in (*self.winners, *self.tests) if "against" in row)
        return {(frozenset((row["system"], row["against"])), row["metric"], row["budget"]): row for row in rows}


def is_significant(test: Record | None) -> bool:
    if not test or (p := deciding_p(test)) is None:
        return False
    return bool(test.get("significant", p < SIGNIFICANCE))  # the rows of release 0.1 have only p


def standings(tables: Mapping[str, Sequence[Record]]) -> Iterator[Standing]:
    """One for each value of --by, and for each budget if any system has several."""
    tests, winners = (by_part(tables.get(name, []), "system") for name in ("tests", "winners"))
    for part, scores in by_part(tables.get("scores", []), "system").items():
        for rows in grouped(scores, "signature").values():
            whole = Standing(part, rows, tests.get(part, []), winners.get(part, []))
            yield from [whole] if have_one_budget_each(whole.scores) else whole.by_budget()


def by_part(rows: Iterable[Record], first_own: str) -> dict[str, list[Record]]:
    """Rows by their value of --by, which stands before the table's own columns."""
    parts = defaultdict(list)
    for row in rows:
        parts[" ".join(str(row[name]) for name in takewhile(first_own.__ne__, row) if name != "table")].append(row)
    return parts


def grouped(rows: Iterable[Record], field: str) -> dict[str, list[Record]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row.get(field, "")].append(row)
    return groups


def metric_label(name: str) -> str:
    return known.label if (known := describe(name)) else name


def _at(budget: str, rows: Iterable[Record]) -> list[Record]:
    return [row for row in rows if row["budget"] in (budget, NO_BUDGET)]


def _measure(name: str, rows: Sequence[Record]) -> Measure:
    first = rows[0]
    field, is_share = "mean" if first.get("better") else "f", first.get("is_share") is not False
    decimals = 1 if is_share or any(abs(row[field] or 0) >= 10 for row in rows) else 2
    return Measure(name, metric_label(name), first.get("better") or "higher", field, 100 if is_share else 1, decimals)
