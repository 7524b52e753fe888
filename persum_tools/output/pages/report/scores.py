"""Systems' scores: who won at each budget, and then the tables and charts that show it."""

from collections.abc import Iterator, Sequence

from persum_tools.core.document import Record
from persum_tools.evaluation.statistics.comparison import deciding_p
from persum_tools.evaluation.statistics.panel import Member
from persum_tools.output.pages.report import score_charts
from persum_tools.output.pages.report.sections import Answer, Part, ReportSection, p_number, p_value, quoted
from persum_tools.output.tables.published import Cell, Table, counted, listed, method_of, score_table
from persum_tools.output.tables.standings import Measure, Standing, is_significant

# Without --metric, the first of these that was scored decides. The paper goes by ROUGE-3.
_USUAL_METRICS = ("rouge3", "rouge2")
# A winner that writes this many times its rival's words is said to be longer, since length alone can buy a score.
_MUCH_LONGER = 1.2
# The columns of a table of tests. What decides comes first, where a phone shows it without scrolling.
_TEST_HEADINGS = ["System", "Against", "Corrected p", "Significant", "Difference", "Interval", "Uncorrected p"]


def section(title: str, standings: Sequence[Standing], metric: str | None) -> ReportSection:
    """Make the section for the standings of one value of --by. `metric` is the one that the user wants to decide."""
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
        text = (
            "Recall is the share of the reference that a summary has, and precision the share of the summary that "
            "the reference has. F balances the two."
        )
        parts.append(Part("Recall and precision", text, charts, _precision_and_recall(whole, measure)))
    parts += _test_parts(standings, measure)
    return ReportSection(title, parts, answers, _basis(standings, whole, measure))


def _basis(standings: Sequence[Standing], whole: Standing, measure: Measure) -> str:
    """Say what the answers rest on: the metric, the documents and the test."""
    rows = [row for row in whole.rows if row["metric"] == measure.name]
    text = score_charts.scaled_name(measure)
    if measure.better == "lower":
        text += ", where lower is better,"
    text += f" on {counted(max(row['n'] for row in rows), 'document')}"
    if missed := max(row.get("unanswered", 0) for row in rows):
        text += f", leaving out {missed:,} or more that went unanswered"
    tests = [row for own in standings for row in (*own.tests, *own.winners) if "against" in row]
    return f"{text}. Each p is corrected ({method_of(tests[0])})." if tests else f"{text}."


def _answer(standing: Standing, measure: Measure) -> Answer:
    """Say who won one contest, and how surely."""
    where = f"At {standing.budgets[0]}, " if len(standing.budgets) == 1 else ""
    ranked = standing.ranked(measure)
    if len(ranked) < 2:
        return Answer(_sentence(where + _lone_scores(standing, measure)), "There is no rival to test against.")
    top = measure.shown(ranked[0].mean)
    if measure.better == "neither":
        claim = f"{where}{measure.label} runs from {measure.shown(ranked[-1].mean)} to {top}."
        return Answer(claim, "Neither more nor less of it is better.")
    leaders = standing.leaders(measure)
    if len(leaders) == len(ranked):
        return Answer(_sentence(f"{where}all {len(leaders)} systems tie at {top}"))

    best = leaders[0]
    name = f"the baseline {quoted(best.system)}" if best.system == standing.baseline else quoted(best.system)
    roles = {own: "the baseline" for own, _ in ranked if own.system == standing.baseline and own not in leaders}
    if len(leaders) == 1:
        roles.setdefault(ranked[1].member, "the runner-up")
        claim = f"{name} scores best, {top}"
    else:
        others = quoted(leaders[1].system) if len(leaders) == 2 else f"{len(leaders) - 1} others"
        claim = f"{name} ties with {others} for the best score, {top}"
    if not roles:
        return Answer(_sentence(where + claim))
    leads = " and ".join(_lead(standing, measure, best, rival, role) for rival, role in roles.items())
    support = f"It leads {leads}.{_length(standing, measure, best, next(iter(roles)))}"
    return Answer(_sentence(where + claim + _verdict(standing, measure, best, roles)), support)


def _lone_scores(standing: Standing, measure: Measure) -> str:
    """Give the score of a system without a rival, and the oracle's if it ran."""
    means = {member.system: standing.mean(member, measure) for member in standing.scores}
    scores = [f"{quoted(system)} scores {measure.shown(mean)}" for system, mean in means.items() if mean is not None]
    return listed(scores) if scores else "there is no score"


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def _verdict(standing: Standing, measure: Measure, best: Member, roles: dict[Member, str]) -> str:
    """Give the end of a claim, which says over which of these rivals the best system's lead is significant."""
    beaten, held = [], []
    for rival, role in roles.items():
        test = standing.test(best, rival, measure)
        if standing.beats(best, rival, measure):
            beaten.append(role)
        elif test and deciding_p(test) is not None:
            held.append(role)
    if not beaten:
        return ", but its lead is not significant" if held else ""
    if len(beaten) == len(roles) and len(standing.leaders(measure)) == 1:
        return ", and its lead is significant"
    return f", significantly ahead of {beaten[0]}" + (f" but not of {held[0]}" if held else "")


def _lead(standing: Standing, measure: Measure, best: Member, rival: Member, role: str) -> str:
    """Describe one lead, as in: the baseline “first” by 2.1 (p = 0.003)."""
    test = standing.test(best, rival, measure)
    if test is None:
        outcome = "not tested"
    elif (p := deciding_p(test)) is None:
        outcome = f"not tested: {test['reason']}"
    elif standing.beats(rival, best, measure):
        outcome = "but trails it on the documents that both have a value for"
    else:
        outcome = p_value(p)
    gap = measure.shown(abs((standing.mean(best, measure) or 0) - (standing.mean(rival, measure) or 0)))
    if not float(gap):
        gap = f"under {gap[:-1]}1"  # 0.0 becomes "under 0.1"
    return f"{role} {quoted(rival.system)} by {gap} ({outcome})"


def _length(standing: Standing, measure: Measure, best: Member, rival: Member) -> str:
    """Give a sentence if the best system's summaries are much longer than its rival's, and otherwise nothing."""
    own, other = (standing.scores[member][measure.name].get("words") for member in (best, rival))
    is_longer = own and other and own > _MUCH_LONGER * other
    return f" It writes more than {quoted(rival.system)}: {own:.0f} words to {other:.0f}." if is_longer else ""


def _other_winners(standing: Standing, headline: Measure) -> str:
    """Name the systems that lead on a metric on which none of the deciding metric's leaders does."""
    headline_leaders = set(standing.leaders(headline)) if headline.better != "neither" else set()
    others = []
    for measure in standing.measures.values():
        leaders = standing.leaders(measure)
        if measure.better == "neither" or len(leaders) == len(standing.ranked(measure)):
            continue
        if headline_leaders.isdisjoint(leaders):
            names = listed(quoted(member.system) for member in leaders)
            others.append(f"{names} on {measure.label}" if len(leaders) == 1 else f"{names}, tied on {measure.label}")
    return f"Other metrics have another winner: {'; '.join(others)}." if others else ""


def _precision_and_recall(standing: Standing, measure: Measure) -> Table:
    ranked = [member for own in standing.by_budget() for member, _ in own.ranked(measure)]
    lines = []
    for member in dict.fromkeys([*ranked, *standing.scores]):
        if row := standing.scores[member].get(measure.name):
            texts = [row["system"], row["budget"], *(measure.shown(row[field]) for field in ("r", "p", "f"))]
            lines.append(list(map(Cell, texts)))
    return Table("", ["System", "Budget", "Recall", "Precision", "F"], lines, [], text_columns=2)


def _test_parts(standings: Sequence[Standing], measure: Measure) -> Iterator[Part]:
    """Yield a table of the tests at each budget. Only the first is explained."""
    text = f"Each test on {measure.label}, the largest difference first. To see another metric's, give --metric."
    for standing in (own for whole in standings for own in whole.by_budget()):
        tests = [row for row in standing.tests or standing.winners if row.get("metric") == measure.name]
        tests.sort(key=lambda row: -(row["difference"] or 0))
        if tests:
            heading = f"Tests at {standing.budgets[0]}" if len(standing.budgets) == 1 else "Tests"
            lines = [_test_line(test, measure) for test in tests]
            yield Part(heading, text, table=Table("", _TEST_HEADINGS, lines, [], text_columns=2))
            text = ""


def _test_line(test: Record, measure: Measure) -> list[Cell]:
    ends = [measure.shown(test[end]) for end in ("difference_low", "difference_high") if end in test]
    texts = {
        "System": test["system"],
        "Against": test["against"],
        "Corrected p": p_number(deciding_p(test)),
        "Significant": "yes" if is_significant(test) else "no",
        "Difference": "" if test["difference"] is None else measure.shown(test["difference"]),
        "Interval": " to ".join(ends),
        "Uncorrected p": p_number(test["p_bootstrap" if test.get("test") == "bootstrap" else "p"]),
    }
    return [Cell(texts[heading]) for heading in _TEST_HEADINGS]
