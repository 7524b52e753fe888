"""What the tables of a paper say, apart from how they are typeset."""

from collections.abc import Iterable, Iterator, Sequence
from string import ascii_lowercase
from typing import NamedTuple

from persum_tools.core.arrays import consecutive
from persum_tools.core.document import Record
from persum_tools.evaluation.statistics.agreement import CORRELATIONS
from persum_tools.evaluation.statistics.comparison import ORACLE
from persum_tools.evaluation.statistics.observations import NO_BUDGET, TESTS
from persum_tools.evaluation.statistics.panel import Member
from persum_tools.evaluation.statistics.significance import SIGNIFICANCE
from persum_tools.output.tables.standings import Measure, Standing, by_part, grouped, is_significant, metric_label

# The mark of a significant difference.
DAGGER = "†"
# What stands in a cell that has no value.
_ABSENT = "–"
# A correlation over fewer items gets no mark. Spearman's p is approximate, and 0 for any three in the right order.
_FEWEST_TO_TEST = 10
# What a correlation is over, as a table says it.
_LEVELS = {"summary": "Summaries", "system": "Systems"}


class Cell(NamedTuple):
    text: str
    # Half the interval's width.
    margin: str = ""
    # Its significance: a dagger, or the letters of the rows that it beats.
    mark: str = ""
    is_best: bool = False


class Table(NamedTuple):
    title: str
    headings: list[str]
    lines: list[list[Cell]]
    # The sentences of its caption.
    notes: list[str]
    signature: str = ""
    # How many columns of text come before the numbers.
    text_columns: int = 1


def score_table(standing: Standing, preferred: Sequence[str | None] = ()) -> Table:
    """Make the table of a standing, with a row for each system, best first, and a column for each metric.

    The first of the `preferred` metrics that it has sorts the rows, and comes first.
    """
    headline = standing.headline(preferred)
    measures = list(standing.measures.values())
    if headline.name in preferred:
        measures.sort(key=lambda measure: measure != headline)
    ranked = [member for member, _ in standing.ranked(headline)]
    members = list(dict.fromkeys([*ranked, *standing.scores]))
    labels, counts = _label_columns(standing, members), _count_columns(standing, members)

    headings = [*labels, *counts]
    columns = [list(map(Cell, texts)) for texts in (labels | counts).values()]
    for measure in measures:
        headings.append(f"{measure.label} ↓" if measure.better == "lower" else measure.label)
        columns.append(_column(standing, members, measure))
    notes = [*_scale_notes(standing, headline), *_document_notes(standing), *_test_notes(standing, columns)]
    lines = [list(line) for line in zip(*columns, strict=True)]
    return Table(standing.title, headings, lines, notes, standing.rows[0].get("signature", ""), len(labels))


def _label_columns(standing: Standing, members: Sequence[Member]) -> dict[str, list[str]]:
    """Give the columns that say what each row is, by their headings."""
    names = [member.system + _role(member, standing) for member in members]
    if _tests_all_pairs(standing):
        names = [f"({_letter(place)}) {name}" for place, name in enumerate(names)]
    columns = {"System": names}
    if len(standing.budgets) > 1:
        columns["Budget"] = [_ABSENT if member.budget == NO_BUDGET else member.budget for member in members]
    return columns


def _count_columns(standing: Standing, members: Sequence[Member]) -> dict[str, list[str]]:
    """Give the columns of mean lengths and of unanswered documents, if there is anything to put in them."""
    rows_by_member = [list(standing.scores[member].values()) for member in members]
    columns = {}
    if any("words" in row for row in standing.rows):
        columns["Words"] = [f"{own[0]['words']:.0f}" if "words" in own[0] else _ABSENT for own in rows_by_member]
    if any(row.get("unanswered") for row in standing.rows):
        columns["Unanswered"] = [str(max(row["unanswered"] for row in own)) for own in rows_by_member]
    return columns


def method_of(test: Record) -> str:
    """Name the test and the correction that a row of tests was made with."""
    return f"{TESTS[test.get('test', 't')]}, {test['correction'].capitalize()}'s correction"


def listed(names: Iterable[str]) -> str:
    """Join names as a sentence does: a, b and c."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def _role(member: Member, standing: Standing) -> str:
    """Give what follows a system's name if it is the baseline or the oracle."""
    if member.system == standing.baseline and member.system != "baseline":
        return " (baseline)"
    return " (ceiling)" if member.system == ORACLE else ""


def _tests_all_pairs(standing: Standing) -> bool:
    return any("against" in row for row in standing.tests) and not standing.has_baseline_tests


def _letter(place: int) -> str:
    """Give the letter of a row, from 0: a to z, and then aa, ab and so on."""
    rounds, rest = divmod(place, len(ascii_lowercase))
    return (_letter(rounds - 1) if rounds else "") + ascii_lowercase[rest]


def _column(standing: Standing, members: Sequence[Member], measure: Measure) -> list[Cell]:
    """Give the members' cells for one metric. All that show the best value are best, unless every system does."""
    shown = [measure.shown(mean) for _, mean in standing.ranked(measure)]
    best = shown[0] if measure.better != "neither" and len(set(shown)) > 1 else None
    cells = []
    for member in members:
        mean = standing.mean(member, measure)
        if mean is None:
            cells.append(Cell(_ABSENT))
            continue
        row, text = standing.scores[member][measure.name], measure.shown(mean)
        low, high = row[f"{measure.field}_low"], row[f"{measure.field}_high"]
        margin = "" if low is None else measure.shown((high - low) / 2)
        mark = _mark(standing, member, members, measure)
        cells.append(Cell(text, margin, mark, is_best=text == best and member.system != ORACLE))
    return cells


def _mark(standing: Standing, member: Member, members: Sequence[Member], measure: Measure) -> str:
    """Give a score's mark of significance, whose meaning depends on which tests were asked for."""
    if _tests_all_pairs(standing):
        if measure.better == "neither":
            return ""
        return _ranges([place for place, other in enumerate(members) if standing.beats(member, other, measure)])
    if standing.has_baseline_tests:
        baselines = [other for other in members if other.system == standing.baseline]
        is_marked = any(is_significant(standing.test(member, other, measure)) for other in baselines)
    else:
        ranked = [own for own, _ in standing.ranked(measure)]
        is_best = standing.is_one_contest and len(ranked) > 1 and member == ranked[0]
        is_marked = is_best and standing.beats(member, ranked[1], measure)
    return DAGGER if is_marked else ""


def _ranges(places: Sequence[int]) -> str:
    """Write the letters of these rows, as in a,c–f."""
    runs = consecutive(places)
    return ",".join(
        f"{_letter(run[0])}–{_letter(run[-1])}" if len(run) > 2 else ",".join(map(_letter, run)) for run in runs
    )


def _scale_notes(standing: Standing, headline: Measure) -> Iterator[str]:
    """Yield the sentences of a caption that say what the numbers are, and how the rows are sorted."""
    measures = standing.measures.values()
    unscaled = [measure.label for measure in measures if measure.scale == 1]
    note = "Means"
    if len(unscaled) < len(measures):
        note += f" × 100 (except {listed(unscaled)})" if unscaled else " × 100"
    note += f" over {counted(max(row['n'] for row in standing.rows), 'document')}"
    if any(row["n"] > 1 for row in standing.rows):
        level = f"{100 * standing.confidence:g}% " if standing.confidence else ""
        note += f", ± half the {level}bootstrap interval"
    yield f"{note}."
    if any(measure.field == "f" for measure in measures):
        yield "ROUGE is the F-measure."
    if any(measure.better == "lower" for measure in measures):
        yield "↓: lower is better."
    if len(standing.ranked(headline)) > 1:
        yield f"Sorted by {headline.label}."
        if neutral := [measure.label for measure in measures if measure.better == "neither"]:
            yield f"No value is best for {listed(neutral)}."


def _document_notes(standing: Standing) -> Iterator[str]:
    """Yield the sentences of a caption that say which documents are left out."""
    if len(standing.scores) > 1 and any(row.get("unanswered") for row in standing.rows):
        yield "A document that any system left unanswered is left out for all."
    most = max(row["n"] for row in standing.rows)
    for name, rows in grouped(standing.rows, "metric").items():
        least, *others = sorted({row["n"] for row in rows})
        if least < most:
            span = f"{least:,} to {others[-1]:,}" if others else f"{least:,}"
            yield f"{standing.measures[name].label} is defined for {span} of the documents."


def _test_notes(standing: Standing, columns: Sequence[Sequence[Cell]]) -> Iterator[str]:
    """Yield the sentences of a caption that say what the marks mean, or that nothing earned one."""
    if tests := [row for row in (*standing.tests, *standing.winners) if "against" in row]:
        threshold = 1 - standing.confidence if standing.confidence else SIGNIFICANCE
        method = f"({method_of(tests[0])}, p < {threshold:.4g})"
        is_marked = any(cell.mark for column in columns for cell in column)
        if _tests_all_pairs(standing):
            unmarked = "No two systems differ significantly"
            marked = "Letters after a score name the rows that it significantly beats"
        elif standing.has_baseline_tests:
            marked = f"{DAGGER}: differs significantly from {standing.baseline}"
            unmarked = f"No system differs significantly from {standing.baseline}"
        else:
            marked = f"{DAGGER}: the best is significantly ahead of the runner-up"
            unmarked = "No system is significantly ahead of the runner-up"
        if standing.tests or standing.is_one_contest:
            yield f"{marked if is_marked else unmarked} {method}."
    if untested := [row["system"] for row in standing.tests if "against" not in row]:
        yield f"Not tested, for want of a rival with the same budget: {listed(untested)}."
    elif not standing.is_one_contest:
        yield "Systems with different budgets are not tested against each other."


def correlation_tables(rows: Sequence[Record]) -> Iterator[Table]:
    """Yield a table for each study, with a row for each metric and level, and a column for each coefficient."""
    for part, own in by_part(rows, "metric").items():
        lines = [
            [Cell(metric_label(metric)), Cell(_LEVELS[level]), Cell(f"{found[0]['n']:,}"), *map(_coefficient, found)]
            for level, at_level in grouped(own, "level").items()
            for metric, found in grouped(at_level, "metric").items()
        ]
        notes = [
            "Correlation of each metric with human ratings, over single summaries and over the systems' means.",
            f"{DAGGER}: differs significantly from zero (p < 0.05, uncorrected), where n is {_FEWEST_TO_TEST} or more.",
        ]
        yield Table(part, ["Metric", "Over", "n", *map(str.capitalize, CORRELATIONS)], lines, notes, text_columns=2)


def _coefficient(row: Record) -> Cell:
    if row["value"] is None:
        return Cell(_ABSENT)
    is_marked = row["p"] < SIGNIFICANCE and row["n"] >= _FEWEST_TO_TEST
    return Cell(f"{row['value']:.2f}", mark=DAGGER if is_marked else "")
