"""What a panel of systems shows: each one's means and intervals, the tests between them, and who won.

For the systems a, b and c with the baseline c, each metric gives three rows of `scores`, and two of `tests`, for a and
b against c. If a is best and b second, it also gives two rows of `winners`, for a against b and against c.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

import numpy as np

from persum_tools.core.document import Record
from persum_tools.core.errors import OptionError
from persum_tools.evaluation.statistics.observations import NO_BUDGET, AggregateOptions
from persum_tools.evaluation.statistics.panel import Column, Member, Panel
from persum_tools.evaluation.statistics.significance import (
    adjust,
    bootstrap_p,
    interval,
    present_mean,
    resampled_means,
    t_test,
    undefined,
)

# The system that sees the references. It is a ceiling, and never the winner.
ORACLE = "oracle"
# Without --baseline, the first of these systems that is present serves as one.
USUAL_BASELINES = ("first", "lead")
# For a test seen from its other side: each field, with the field whose opposite it becomes.
_OPPOSITES = {
    "difference": "difference",
    "t": "t",
    "difference_low": "difference_high",
    "difference_high": "difference_low",
}

# A system, and the one that it is tested against.
Pair = tuple[Member, Member]


def merit(mean: float, better: str) -> float:
    """Give a mean as a number of which more is better. Means that differ only by the order of their sums tie."""
    return round(-mean if better == "lower" else mean, 12)


def scores(panel: Panel, options: AggregateOptions) -> Iterator[Record]:
    """Yield a row of `scores` for each member of the panel and each metric that it has."""
    described = [_describe(column, options) for column in panel.columns]
    for member in panel.members:
        words = panel.words(member)
        for column, figures in zip(panel.columns, described, strict=True):
            if member not in figures:
                continue
            row: Record = {"table": "scores", **member._asdict(), "metric": column.metric}
            row["n"] = int((~np.isnan(column.compared(member))).sum())
            row["unanswered"] = column.unanswered[member]
            if words is not None:
                row["words"] = words
            row |= figures[member]
            if panel.signature:
                row["signature"] = panel.signature
            yield row


def _describe(column: Column, options: AggregateOptions) -> dict[Member, Record]:
    """Give each member's means on one metric, with their bootstrap intervals. All members share the resamples."""
    table = np.vstack(list(column.values.values()))
    means = resampled_means(table, options.resamples, options.seed).reshape(len(column.values), -1, options.resamples)
    figures = {}
    for (member, values), resampled in zip(column.values.items(), means, strict=True):
        is_one_number = len(values) == 1
        names = ("mean",) if is_one_number else ("p", "r", "f")
        ends = [f"{name}_{end}" for name in names for end in ("low", "high")]
        count = (~np.isnan(column.compared(member))).sum()
        row: Record = dict(zip(names, present_mean(values, axis=1).tolist(), strict=True))
        if count > 1:
            row |= dict(zip(ends, interval(resampled, options.confidence).ravel().tolist(), strict=True))
            row["confidence"] = options.confidence
        elif count:
            row |= undefined("one document gives no interval", *ends)
        else:
            row = undefined("it applies to none of the summaries", *names, *ends)
        if is_one_number:
            row |= {"better": column.better, "is_share": column.is_share}
        figures[member] = row
    return figures


def tests(panel: Panel, options: AggregateOptions) -> Iterator[Record]:
    """Yield the rows of the `tests` that were asked for, and then those of the `winners`.

    The tests of one budget and metric are one family, and are corrected together.
    """
    are_asked = bool(options.baseline or options.pairs)
    asked_role = "baseline" if options.baseline else "rival"
    winners: list[Record] = []
    tested: set[Member] = set()
    for budget, members in _by_budget(panel.members).items():
        for column in panel.columns:
            rivals = [member for member in members if member in column.values]
            asked = _family(_pairs(rivals, options.baseline), column, options) if are_asked else {}
            for pair, result in asked.items():
                tested.update(pair)
                yield _row("tests", pair, asked_role, budget, column) | result
            for role, pair, result in _winner(rivals, column, asked, options):
                winners.append(_row("winners", pair, role, budget, column) | result)
    if are_asked:
        yield from _untested(panel.members, tested, options.baseline)
    yield from winners


def _untested(members: Sequence[Member], tested: set[Member], baseline: str | None) -> Iterator[Record]:
    """Yield a row that says why, for each member that met no rival. A baseline need not meet one at every budget."""
    reason = "nothing to test it against has this budget; run its rivals at this budget too"
    for member in members:
        if member not in tested and not (member.system == baseline and tested):
            yield {"table": "tests", **member._asdict(), **undefined(reason, "p", "p_adjusted")}


def _row(table: str, pair: Pair, role: str, budget: str, column: Column) -> Record:
    systems = {"system": pair[0].system, "against": pair[1].system, "role": role}
    return {"table": table, **systems, "budget": budget, "metric": column.metric}


def _by_budget(members: Sequence[Member]) -> dict[str, list[Member]]:
    """Give the members that meet at each budget. A system that states no budget meets the others at each of theirs."""
    budgets = dict.fromkeys(member.budget for member in members if member.budget != NO_BUDGET) or [NO_BUDGET]
    if len(budgets) > 1 and have_one_budget_each(members):
        return {NO_BUDGET: list(members)}
    return {budget: [member for member in members if member.budget in (budget, NO_BUDGET)] for budget in budgets}


def have_one_budget_each(members: Collection[Member]) -> bool:
    """Tell whether no system has two budgets. A budget is then part of what a system is, and all meet in one table."""
    return len({member.system for member in members}) == len(members)


def _pairs(members: Sequence[Member], against: str | None) -> list[Pair]:
    """Give every other member paired with the system `against`, or all pairs if that is None."""
    if against is None:
        pairs = list(combinations(members, 2))
    else:
        pairs = [(one, other) for other in members if other.system == against for one in members]
    return [(one, other) for one, other in pairs if one.system != other.system]


def _family(pairs: Sequence[Pair], column: Column, options: AggregateOptions) -> dict[Pair, Record]:
    """Test each pair by the t-test and by the bootstrap, and correct the p-values for the number of pairs."""
    if not pairs:
        return {}
    needed = round(len(pairs) / (1 - options.confidence))
    if options.test == "bootstrap" and options.resamples < needed:
        raise OptionError(f"with so few resamples nothing could be significant; give --resamples {10 * needed}")
    differences = np.array([column.compared(one) - column.compared(other) for one, other in pairs])
    results = list(map(t_test, differences))
    testable = [place for place, result in enumerate(results) if result["p"] is not None]
    means = resampled_means(differences[testable], options.resamples, options.seed)
    for place, own, (low, high) in zip(testable, means, interval(means, options.confidence).tolist(), strict=True):
        p = bootstrap_p(own, results[place]["difference"])
        results[place] |= {"difference_low": low, "difference_high": high, "p_bootstrap": p}
    for name in ("p", "p_bootstrap"):
        corrected = adjust([result.get(name) for result in results], options.correction)
        for result, adjusted in zip(results, corrected, strict=True):
            result |= {name: result.get(name), f"{name}_adjusted": adjusted}
    for result in results:
        deciding = deciding_p(result | {"test": options.test})
        result["significant"] = deciding is not None and deciding < 1 - options.confidence
        result |= {"test": options.test, "correction": options.correction}
    return dict(zip(pairs, results, strict=True))


def deciding_p(row: Record) -> float | None:
    """Give the corrected p of whichever test decides a row's significance, or None if it is undefined."""
    p: float | None = row["p_bootstrap_adjusted" if row.get("test") == "bootstrap" else "p_adjusted"]
    return p


def _winner(
    members: Sequence[Member], column: Column, asked: dict[Pair, Record], options: AggregateOptions
) -> Iterator[tuple[str, Pair, Record]]:
    """Yield the tests of the best member against the runner-up and the baseline, each with the rival's role.

    The best is only known afterwards, so each test is corrected for all the systems that could have taken its place.
    A test that was `asked` for already is.
    """
    means = {member: float(present_mean(column.compared(member))) for member in members if member.system != ORACLE}
    defined = [member for member, mean in means.items() if not np.isnan(mean)]
    ranked = sorted(defined, key=lambda member: (-merit(means[member], column.better), member.system))
    if column.better == "neither" or len(ranked) < 2:
        return
    best, second = ranked[:2]
    names = [options.baseline] if options.baseline else USUAL_BASELINES
    baseline = next((member for name in names for member in ranked if member.system == name), None)
    roles = {second: "runner-up"}
    if baseline and baseline != best:
        roles[baseline] = "baseline"
    for other, role in roles.items():
        family = asked
        if (best, other) not in asked and (other, best) not in asked:
            against = other if role == "baseline" else best
            family = _family(_pairs(members, against.system), column, options)
        if (best, other) in family:
            yield role, (best, other), family[best, other]
        elif (other, best) in family:
            yield role, (best, other), _reversed(family[other, best])


def _reversed(result: Record) -> Record:
    """Give the result of a test with its two systems swapped."""
    return result | {name: -result[other] for name, other in _OPPOSITES.items() if result.get(other) is not None}
