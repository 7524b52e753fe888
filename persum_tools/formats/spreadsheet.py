"""Excel and OpenDocument workbooks. Sheets whose headers are less familiar than another's, such as notes, are left."""

from collections.abc import Iterator
from datetime import date, time
from typing import Any

from persum_tools.formats.stream import Entry, Stream
from persum_tools.formats.table import ROWS_TO_HEADER, header_merit, to_entries


def read(stream: Stream) -> Iterator[Entry]:
    from python_calamine import CalamineWorkbook

    workbook = CalamineWorkbook.from_filelike(stream.archive())
    sheets = {name: _rows(workbook, name) for name in workbook.sheet_names}
    merits = {name: max(map(header_merit, rows[:ROWS_TO_HEADER]), default=(0, 0)) for name, rows in sheets.items()}
    known, _ = best = max(merits.values())
    for name, rows in sheets.items():
        if merits[name][0] == known if known else merits[name] == best:
            origin = stream.name if len(sheets) == 1 else f"{stream.name}[{name}]"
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
