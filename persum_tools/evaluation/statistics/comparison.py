"""What a panel of systems shows: each one's means and intervals, the tests between them, and who won."""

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

ORACLE = "oracle"
"""It sees the references, so it is a ceiling and never the winner."""
USUAL_BASELINES = ("first", "lead")
Pair = tuple[Member, Member]


def merit(mean: float, better: str) -> float:
    """Larger is better. Means that differ only by the order of their sums are equal."""
    return round(-mean if better == "lower" else mean, 12)


def scores(panel: Panel, options: AggregateOptions) -> Iterator[Record]:
    described = [_describe(column, options) for column in panel.columns]
    for member in panel.members:
        words = panel.words(member)
        for column, figures in zip(panel.columns, described, strict=True):
            if member in figures:
                count = int((~np.isnan(column.values[member][-1])).sum())
                row = {"table": "scores", **member._asdict(), "metric": column.metric, "n": count}
                row |= {"unanswered": column.unanswered[member]} | ({} if words is None else {"words": words})
                yield row | figures[member] | ({"signature": panel.signature} if panel.signature else {})


def _describe(column: Column, options: AggregateOptions) -> dict[Member, Record]:
    table = np.vstack(list(column.values.values()))
    means = resampled_means(table, options.resamples, options.seed).reshape(len(column.values), -1, options.resamples)
    figures = {}
    for (member, values), resampled in zip(column.values.items(), means, strict=True):
        names = ("p", "r", "f") if len(values) > 1 else ("mean",)
        ends = [f"{name}_{end}" for name in names for end in ("low", "high")]
        count = (~np.isnan(values[-1])).sum()
        row: Record = dict(zip(names, present_mean(values, axis=1).tolist(), strict=True))
        if count > 1:
            row |= dict(zip(ends, interval(resampled, options.confidence).ravel().tolist(), strict=True))
            row["confidence"] = options.confidence
        elif count:
            row |= undefined("one document gives no interval", *ends)
        else:
            row = undefined("it applies to none of the summaries", *names, *ends)
        figures[member] = row | ({"better": column.better, "is_share": column.is_share} if len(names) == 1 else {})
    return figures


def tests(panel: Panel, options: AggregateOptions) -> Iterator[Record]:
    """The tests asked for, and then the winners. Each budget and metric is one family for the correction."""
    winners: list[Record] = []
    tested: set[Member] = set()
    for budget, members in _by_budget(panel.members).items():
        for column in panel.columns:
            rivals = [member for member in members if member in column.values]
            pairs = _pairs(rivals, options.baseline) if options.baseline or options.pairs else []
            asked = _family(pairs, column, options)
            tested.update(*asked)
            role = "baseline" if options.baseline else "rival"
            yield from (_row("tests", pair, role, budget, column) | result for pair, result in asked.items())
            for role, pair, result in _winner(rivals, column, asked, options):
                winners.append(_row("winners", pair, role, budget, column) | result)
    for member in panel.members if options.baseline or options.pairs else ():
        if member not in tested and not (member.system == options.baseline and tested):
            reason = "nothing to test it against has this budget; run its rivals at this budget too"
            yield {"table": "tests", **member._asdict(), **undefined(reason, "p", "p_adjusted")}
    yield from winners


def _row(table: str, pair: Pair, role: str, budget: str, column: Column) -> Record:
    systems = {"system": pair[0].system, "against": pair[1].system, "role": role}
    return {"table": table, **systems, "budget": budget, "metric": column.metric}


def _by_budget(members: Sequence[Member]) -> dict[str, list[Member]]:
    """A system that states no budget meets the others at each of theirs."""
    budgets = dict.fromkeys(member.budget for member in members if member.budget != NO_BUDGET) or [NO_BUDGET]
    if len(budgets) > 1 and have_one_budget_each(members):
        return {NO_BUDGET: list(members)}
    return {budget: [member for member in members if member.budget in (budget, NO_BUDGET)] for budget in budgets}


def have_one_budget_each(members: Collection[Member]) -> bool:
    """The budget is then part of what each system is, and all meet in one table."""
    return len({member.system for member in members}) == len(members)


def _pairs(members: Sequence[Member], against: str | None) -> list[Pair]:
    pairs = (
        combinations(members, 2)
        if against is None
        else ((one, other) for other in members if other.system == against for one in members)
    )
    return [(one, other) for one, other in pairs if one.system != other.system]


def _family(pairs: Sequence[Pair], column: Column, options: AggregateOptions) -> dict[Pair, Record]:
    if not pairs:
        return {}
    if options.test == "bootstrap" and options.resamples < (needed := round(len(pairs) / (1 - options.confidence))):
        raise OptionError(f"with so few resamples nothing could be significant; give --resamples {10 * needed}")
    differences = np.array([column.values[one][-1] - column.values[other][-1] for one, other in pairs])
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
    p: float | None = row["p_bootstrap_adjusted" if row.get("test") == "bootstrap" else "p_adjusted"]
    return p


def _winner(
    members: Sequence[Member], column: Column, asked: dict[Pair, Record], options: AggregateOptions
) -> Iterator[tuple[str, Pair, Record]]:
    """The best against the runner-up and the baseline.

    The best is only known afterwards, so each test is corrected for all the systems that could have taken its place.
    """
    means = {member: float(present_mean(column.values[member][-1])) for member in members if member.system != ORACLE}
    defined = [member for member, mean in means.items() if not np.isnan(mean)]
    ranked = sorted(defined, key=lambda member: (-merit(means[member], column.better), member.system))
    if column.better == "neither" or len(ranked) < 2:
        return
    best, second = ranked[:2]
    names = [options.baseline] if options.baseline else USUAL_BASELINES
    baseline = next((member for name in names for member in ranked if member.system == name), None)
    roles = {second: "runner-up"} | ({baseline: "baseline"} if baseline and baseline != best else {})
    for other, role in roles.items():
        family = asked
        if (best, other) not in family and (other, best) not in family:
            family = _family(_pairs(members, (other if role == "baseline" else best).system), column, options)
        if result := family.get((best, other)) or _reversed(family.get((other, best), {})):
            yield role, (best, other), result


def _reversed(result: Record) -> Record:
    opposites = {"difference": "difference", "t": "t", "difference_low": "difference_high"}
    opposites["difference_high"] = "difference_low"
    return result | {name: -result[other] for name, other in opposites.items() if result.get(other) is not None}
