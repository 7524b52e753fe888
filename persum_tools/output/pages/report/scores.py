"""Systems' scores: who won at each budget, and then the tables and charts that show it."""

from collections.abc import Iterator, Sequence

from persum_tools.core.document import Record
from persum_tools.evaluation.statistics.comparison import deciding_p, merit
from persum_tools.evaluation.statistics.panel import Member
from persum_tools.output.pages.report import score_charts
from persum_tools.output.pages.report.sections import Answer, Part, ReportSection, p_value, quoted
from persum_tools.output.tables.published import Cell, Table, counted, listed, method_of, score_table
from persum_tools.output.tables.standings import Measure, Standing, is_significant

_USUAL_METRICS = ("rouge3", "rouge2")
_MUCH_LONGER = 1.2


def section(title: str, standings: Sequence[Standing], metric: str | None) -> ReportSection:
    """The standings are those of one value of --by."""
    preferred = (metric, *_USUAL_METRICS)
    answers, parts = [], []
    for standing in standings:
        measure = standing.headline(preferred)
        answers += [_answer(own, own.headline(preferred)) for own in standing.by_budget()]
        heading = f"At {standing.budgets[0]}" if len(standing.budgets) == 1 else "Scores"
        table = score_table(standing, preferred)._replace(title="")
        parts.append(Part(heading, _other_winners(standing, measure), score_charts.ranking(standing, measure), table))
    whole = Standing("", [row for own in standings for row in own.rows], standings[0].tests, standings[0].winners)
    measure = whole.headline(preferred)
    if charts := list(score_charts.overview(whole, measure)):
        table = _precision_and_recall(whole, measure)
        text = "Recall is the share of the reference that a summary has, and precision the share of the summary that "
        parts.append(Part("Recall and precision", text + "the reference has. F balances the two.", charts, table))
    if lines := [line for standing in standings for line in _test_lines(standing, measure)]:
        headings = ["System", "Against", "Budget", "Difference", "Interval", "p", "Corrected p", "Significant"]
        text = f"Each test on {measure.label}, the largest difference first. To see another metric's, give --metric."
        parts.append(Part("Tests", text, table=Table("", headings, lines, [], text_columns=3)))
    return ReportSection(title, parts, answers, _basis(standings, whole, measure))


def _basis(standings: Sequence[Standing], whole: Standing, measure: Measure) -> str:
    rows = [row for row in whole.rows if row["metric"] == measure.name]
    scale = " × 100" * (measure.scale == 100) + ", where lower is better," * (measure.better == "lower")
    text = f"{score_charts.axis_name(measure)}{scale} on {counted(max(row['n'] for row in rows), 'document')}"
    if missed := max(row.get("unanswered", 0) for row in rows):
        text += f", leaving out {missed:,} or more that went unanswered"
    tests = [row for own in standings for row in (*own.tests, *own.winners) if "against" in row]
    return text + (f". Each p is corrected ({method_of(tests[0])})." if tests else ".")


def _answer(standing: Standing, measure: Measure) -> Answer:
    where = f"At {standing.budgets[0]}, " if len(standing.budgets) == 1 else ""
    ranked = standing.ranked(measure)
    if len(ranked) < 2:
        means = [(member, mean) for member in standing.scores if (mean := standing.mean(member, measure)) is not None]
        found = (
            listed(f"{quoted(member.system)} scores {measure.shown(mean)}" for member, mean in means) if means else ""
        )
        return Answer(_sentence(where + (found or "there is no score")), "There is no rival to test against.")
    if measure.better == "neither":
        span = f"{measure.shown(ranked[-1][1])} to {measure.shown(ranked[0][1])}"
        return Answer(f"{where}{measure.label} runs from {span}.", "Neither more nor less of it is better.")
    (best, top), (second, _) = ranked[:2]
    tied = [member for member, mean in ranked if merit(mean, measure.better) == merit(top, measure.better)]
    if len(tied) == len(ranked):
        return Answer(_sentence(f"{where}all {len(tied)} systems tie at {measure.shown(top)}"))
    baseline = next((member for member, _ in ranked if member.system == standing.baseline), None)
    rivals = {baseline: "the baseline"} if baseline and baseline not in tied else {}
    name = "the baseline " * (best == baseline) + quoted(best.system)
    if len(tied) > 1:
        others = quoted(tied[1].system) if len(tied) == 2 else f"{len(tied) - 1} others"
        claim = f"{name} ties with {others} for the best score, {measure.shown(top)}"
    else:
        rivals.setdefault(second, "the runner-up")
        claim = f"{name} scores best, {measure.shown(top)}"
    if not rivals:
        return Answer(_sentence(where + claim))
    tests = {role: standing.test(best, rival, measure) for rival, role in rivals.items()}
    leads = " and ".join(_lead(standing, measure, best, rival, role) for rival, role in rivals.items())
    support = f"It leads {leads}.{_length(standing, measure, best, next(iter(rivals)))}"
    return Answer(_sentence(where + claim + _verdict(tests)), support)


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _verdict(tests: dict[str, Record | None]) -> str:
    """`tests` are by the rival's role."""
    beaten = [role for role, test in tests.items() if is_significant(test)]
    held = [role for role, test in tests.items() if test and deciding_p(test) is not None and role not in beaten]
    if not beaten:
        return ", but its lead is not significant" * bool(held)
    if len(beaten) == len(tests):
        return ", and its lead is significant"
    return f", significantly ahead of {beaten[0]}" + (f" but not of {held[0]}" if held else "")


def _lead(standing: Standing, measure: Measure, best: Member, rival: Member, role: str) -> str:
    test = standing.test(best, rival, measure)
    if test is None or (p := deciding_p(test)) is None:
        verdict = f"not tested: {test['reason']}" if test else "not tested"
    else:
        verdict = p_value(p)
    gap = measure.shown(abs((standing.mean(best, measure) or 0) - (standing.mean(rival, measure) or 0)))
    return f"{role} {quoted(rival.system)} by {gap if float(gap) else f'under {gap[:-1]}1'} ({verdict})"


def _length(standing: Standing, measure: Measure, best: Member, rival: Member) -> str:
    """Length alone can buy a score."""
    own, other = (standing.scores[member][measure.name].get("words") for member in (best, rival))
    is_longer = own and other and own > _MUCH_LONGER * other
    return f" It writes more than {quoted(rival.system)}: {own:.0f} words to {other:.0f}." if is_longer else ""


def _other_winners(standing: Standing, headline: Measure) -> str:
    winners = {}
    for measure in standing.measures.values():
        ranked = standing.ranked(measure)
        if measure.better != "neither" and len({merit(mean, measure.better) for _, mean in ranked}) > 1:
            winners[measure.label] = ranked[0][0].system
    others = [
        f"{quoted(system)} on {label}" for label, system in winners.items() if system != winners.get(headline.label)
    ]
    return f"Other metrics have another winner: {listed(others)}." if others else ""


def _precision_and_recall(standing: Standing, measure: Measure) -> Table:
    members = [member for own in standing.by_budget() for member, _ in own.ranked(measure)]
    rows = (standing.scores[member].get(measure.name) for member in dict.fromkeys([*members, *standing.scores]))
    lines = [[row["system"], row["budget"], *(measure.shown(row[name]) for name in "rpf")] for row in rows if row]
    headings = ["System", "Budget", "Recall", "Precision", "F"]
    return Table("", headings, [list(map(Cell, line)) for line in lines], [], text_columns=2)


def _test_lines(standing: Standing, measure: Measure) -> Iterator[list[Cell]]:
    tests = [row for row in standing.tests or standing.winners if row.get("metric") == measure.name]
    for row in sorted(tests, key=lambda row: -(row["difference"] or 0)):
        difference = "" if row["difference"] is None else measure.shown(row["difference"])
        ends = [measure.shown(row[end]) for end in ("difference_low", "difference_high") if end in row]
        p_values = (row["p_bootstrap" if row.get("test") == "bootstrap" else "p"], deciding_p(row))
        shown = ["" if p is None else p_value(p).lstrip("p=\xa0") for p in p_values]
        verdict = "yes" if is_significant(row) else "no"
        yield list(
            map(Cell, (row["system"], row["against"], row["budget"], difference, " to ".join(ends), *shown, verdict))
        )
