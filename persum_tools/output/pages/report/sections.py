"""What a report is made of: sections of parts, and the answers that open the page."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from persum_tools.core.document import Record
from persum_tools.output.pages.direction import RIGHT_TO_LEFT_MARK, direction
from persum_tools.output.pages.report.charts import Chart
from persum_tools.output.tables.cells import to_cells
from persum_tools.output.tables.published import Cell, Table

# A text whose first letter is Latin.
_OPENS_IN_LATIN = re.compile(r"[\W\d_]*[A-Za-zÀ-ɏ]")


class Answer(NamedTuple):
    """A finding in one sentence, and the figures behind it. The names in both are `quoted`."""

    claim: str
    support: str = ""


class ShadedLine(NamedTuple):
    """A sentence of a document, with a badge whose shade shows its rank or weight."""

    label: str
    # Its text in pieces, each with whether the summary keeps it.
    pieces: list[tuple[str, bool]]
    shade: float = 0
    tip: str = ""

    @property
    def text(self) -> str:
        return "".join(piece for piece, _ in self.pieces)


class Part(NamedTuple):
    """What stands under one heading."""

    heading: str = ""
    text: str = ""
    charts: Sequence[Chart] = ()
    table: Table | None = None
    lines: Sequence[ShadedLine] = ()
    # What the strongest and the faintest shade of its lines mean.
    key: tuple[str, str] | None = None


class ReportSection(NamedTuple):
    """One experiment, study or document."""

    title: str
    parts: Sequence[Part]
    # They open the page.
    answers: Sequence[Answer] = ()
    # What the answers rest on.
    basis: str = ""


def plain_table(rows: Sequence[Record], headings: dict[str, str]) -> Table:
    """Make a table of rows as persum-stats writes them. `headings` gives better names for some columns."""
    columns, cells = to_cells(list(rows))
    with_numbers = (
        place for place, column in enumerate(columns) if any(type(row.get(column)) in (int, float) for row in rows)
    )
    names = [headings.get(column, column.replace("_", " ")) for column in columns]
    lines = [list(map(Cell, line)) for line in cells]
    return Table("", names, lines, [], text_columns=next(with_numbers, len(columns)))


def p_number(p: float | None) -> str:
    """Write a p-value for a table: < 0.001, 0.034 or 0.25. One just under 0.05 is never rounded up to it."""
    if p is None:
        return ""
    if p < 0.001:
        return "<\N{NO-BREAK SPACE}0.001"
    if 0.0495 <= p < 0.05:
        return "<\N{NO-BREAK SPACE}0.05"
    return f"{p:.3f}" if p < 0.1 else f"{p:.2f}"


def p_value(p: float) -> str:
    """Write a p-value for a sentence, so that no line breaks inside it."""
    number = p_number(p)
    return "\N{NO-BREAK SPACE}".join(["p", number] if number.startswith("<") else ["p", "=", number])


def quoted(name: object) -> str:
    return f"“{name}”"


def apart_from_names(text: str) -> list[str]:
    """Cut a text before and after each quoted name, so that every second piece is one.

    The page isolates those, or a Persian name would turn the numbers beside it around.
    """
    return re.split("(“.*?”)", text)


def opening_mark(text: str) -> str:
    """Give the invisible mark that a Persian line needs if it opens with a Latin word, or else nothing.

    Copied text loses the page's `dir`, and the program that it is pasted into goes by the first letter.
    """
    return RIGHT_TO_LEFT_MARK if _OPENS_IN_LATIN.match(text) and direction(text) == "rtl" else ""
