"""Result rows of any kind as a plain grid, and as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import Any

from persum_tools.core.document import Record
from persum_tools.output.tables.escaping import plain

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_WITH_P_VALUES = ("tests", "winners", "correlations")
"""These come with scores, whose p is precision."""


def to_cells(rows: list[Record]) -> tuple[list[str], list[list[str]]]:
    """One table's column names and cells, for people."""
    columns = [name for name in _columns(rows) if name != "table"]
    decimals = {name: _decimals([row.get(name) for row in rows]) for name in columns}
    return columns, [[_shown(row[name], decimals[name]) if name in row else "" for name in columns] for row in rows]


def write_csv(given: Iterable[Record]) -> Iterator[bytes]:
    def cell(value: Any) -> Any:
        text = _shown(value) if isinstance(value, str | list) else value
        return "'" + text if isinstance(text, str) and _FORMULA.match(text) else text

    if rows := [_with_p_value(row) if row["table"] in _WITH_P_VALUES else row for row in given]:
        columns, sheet = _columns(rows), io.StringIO()
        lines: list[list[Any]] = [columns, *([row.get(name) for name in columns] for row in rows)]
        csv.writer(sheet, lineterminator="\n").writerows(map(cell, line) for line in lines)
        yield sheet.getvalue().encode()


def _with_p_value(row: Record) -> Record:
    return {"p_value" if name == "p" else name: value for name, value in row.items()}


def _columns(rows: list[Record]) -> list[str]:
    return sorted(dict.fromkeys(name for row in rows for name in row), key=lambda name: name == "reason")


def _decimals(column: list[Any]) -> int:
    largest = max((abs(value) for value in column if isinstance(value, float)), default=0)
    return 4 if largest < 10 else 2 if largest < 100 else 1


def _shown(value: Any, decimals: int = 1) -> str:
    if isinstance(value, list):
        return " ".join(map(_shown, value))
    if isinstance(value, float):
        return f"{value:.1e}" if 0 < abs(value) < 0.00005 and decimals == 4 else f"{value:.{decimals}f}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "undefined" if value is None else plain(str(value))
