"""What a report is made of."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from persum_tools.core.document import Record
from persum_tools.output.pages.report.charts import Chart
from persum_tools.output.tables.cells import to_cells
from persum_tools.output.tables.published import Cell, Table


class Answer(NamedTuple):
    """The names in it are `quoted`."""

    claim: str
    support: str = ""


class ShadedLine(NamedTuple):
    """A sentence of a document."""

    label: str
    pieces: list[tuple[str, bool]]
    """Its text, cut where what the summary keeps starts or ends."""
    shade: float = 0
    tip: str = ""


class Part(NamedTuple):
    heading: str = ""
    text: str = ""
    charts: Sequence[Chart] = ()
    table: Table | None = None
    lines: Sequence[ShadedLine] = ()
    key: tuple[str, str] | None = None
    """What the strongest and the faintest shade of its lines mean."""


class ReportSection(NamedTuple):
    title: str
    parts: Sequence[Part]
    answers: Sequence[Answer] = ()
    """They open the page."""
    basis: str = ""
    """What the answers rest on."""


def plain_table(rows: Sequence[Record], headings: dict[str, str] | None = None) -> Table:
    """Rows as persum-stats writes them, with these names for some columns."""
    columns, cells = to_cells(list(rows))
    is_number = [any(type(row.get(column)) in (int, float) for row in rows) for column in columns]
    names = [(headings or {}).get(column, column.replace("_", " ")) for column in columns]
    return Table("", names, [list(map(Cell, line)) for line in cells], [], "", [*is_number, True].index(True))


def p_value(p: float) -> str:
    return ("p < 0.001" if p < 0.001 else f"p = {p:.3f}" if p < 0.1 else f"p = {p:.2f}").replace(" ", "\xa0")


def quoted(name: object) -> str:
    return f"“{name}”"


def apart_from_names(text: str) -> list[str]:
    """The page isolates each piece, so that a Persian name does not turn the numbers beside it around."""
    return re.split("(“.*?”)", text)
