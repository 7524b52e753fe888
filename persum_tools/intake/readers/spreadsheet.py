"""Excel and OpenDocument workbooks. Sheets of another kind than the main one, such as notes, are passed over."""

from collections.abc import Iterator
from datetime import date, time
from typing import Any

from persum_tools.intake.readers.rows import ROWS_TO_HEADER, contents, find_header, header_merit, to_entries
from persum_tools.intake.stream import Entry, Stream


def read(stream: Stream) -> Iterator[Entry]:
    from python_calamine import CalamineWorkbook

    workbook = CalamineWorkbook.from_filelike(stream.archive())
    sheets = {name: _rows(workbook, name) for name in workbook.sheet_names}
    headers = {name: rows[find_header(rows[:ROWS_TO_HEADER])] if rows else [] for name, rows in sheets.items()}
    best = max(headers.values(), key=lambda header: (bool(contents(header)), header_merit(header)))
    for name, rows in sheets.items():
        if contents(headers[name]) & contents(best) or header_merit(headers[name]) == header_merit(best):
            origin = stream.origin if len(sheets) == 1 else stream.origin.in_sheet(name)
            yield from to_entries(origin, enumerate(([_cell(value) for value in row] for row in rows), 1))


def _rows(workbook: Any, name: str) -> list[list[Any]]:
    """A cell that is merged down several rows, as a judge's name often is, holds for each of them."""
    from python_calamine import MergedCellsNotSupported

    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:
            if any(cell != "" for cell in row):
                row[column : column + 1] = rows[top][column : column + 1]
    return rows


def _cell(value: Any) -> str:
    """As it would stand in a CSV file, so that both give the same records."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, date | time) else str(value).replace("\r\n", "\n")
