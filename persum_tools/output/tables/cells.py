"""Result rows of any kind as a plain grid, and as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import Any

from persum_tools.core.document import Record
from persum_tools.output.tables.escaping import plain

# The start of a cell that a spreadsheet would run as a formula.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
# The tables whose p is a p-value. They share a sheet with scores, whose p is precision.
_WITH_P_VALUES = ("tests", "winners", "correlations")
# The decimals of a column of small numbers, such as shares and p-values.
_MOST_DECIMALS = 4


def to_cells(rows: list[Record]) -> tuple[list[str], list[list[str]]]:
    """Give the column names of one table's rows, and each row's cells as text for people."""
    columns = [name for name in _columns(rows) if name != "table"]
    decimals = {name: _decimals([row.get(name) for row in rows]) for name in columns}
    return columns, [[_shown(row[name], decimals[name]) if name in row else "" for name in columns] for row in rows]


def write_csv(given: Iterable[Record]) -> Iterator[bytes]:
    """Write rows of all tables as one sheet, with a column for every field that any has."""
    rows = [_with_p_value(row) if row["table"] in _WITH_P_VALUES else row for row in given]
    if not rows:
        return
    columns, sheet = _columns(rows), io.StringIO()
    writer = csv.writer(sheet, lineterminator="\n")
    writer.writerow(map(_csv_cell, columns))
    writer.writerows([_csv_cell(row.get(name)) for name in columns] for row in rows)
    yield sheet.getvalue().encode()


def _csv_cell(value: Any) -> Any:
    """Give a number as it is, and text so that a spreadsheet does not take it for a formula."""
    if not isinstance(value, str | list):
        return value
    text = _shown(value)
    return "'" + text if _FORMULA.match(text) else text


def _with_p_value(row: Record) -> Record:
    return {"p_value" if name == "p" else name: value for name, value in row.items()}


def _columns(rows: list[Record]) -> list[str]:
    """Give the fields of the rows in the order in which they first appear, but with the long `reason` last."""
    return sorted(dict.fromkeys(name for row in rows for name in row), key=lambda name: name == "reason")


def _decimals(column: list[Any]) -> int:
    """Give how many decimals a column shows, by its largest number."""
    largest = max((abs(value) for value in column if isinstance(value, float)), default=0)
    if largest < 10:
        return _MOST_DECIMALS
    return 2 if largest < 100 else 1


def _shown(value: Any, decimals: int = 1) -> str:
    """Write a value for people. A tiny p-value gets an exponent instead of reading as zero."""
    if isinstance(value, list):
        return " ".join(map(_shown, value))
    if isinstance(value, float):
        would_vanish = decimals == _MOST_DECIMALS and value and not round(value, decimals)
        return f"{value:.1e}" if would_vanish else f"{value:.{decimals}f}"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "undefined" if value is None else plain(str(value))
