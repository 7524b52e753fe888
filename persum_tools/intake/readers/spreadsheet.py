"""Excel and OpenDocument workbooks. Sheets of another kind than the main one, such as notes, are passed over."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import date, time
from typing import Any

from python_calamine import CalamineWorkbook, MergedCellsNotSupported, PasswordError

from persum_tools.core import limits
from persum_tools.core.errors import RecordError
from persum_tools.intake.readers.rows import ROWS_TO_HEADER, contents, find_header, header_merit, to_entries
from persum_tools.intake.refusals import ENCRYPTED, OFFICE_SIGNATURE
from persum_tools.intake.stream import Entry, Stream

_WORDS_OF_A_TEXT = 20
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,9})"[^<>/]*+>')


def read(stream: Stream) -> Iterator[Entry]:
    sheets = _sheets(stream.archive())
    headers = {name: rows[find_header(rows[:ROWS_TO_HEADER])] if rows else [] for name, rows in sheets.items()}
    best = max(headers.values(), key=lambda header: (bool(contents(header)), header_merit(header)))
    for name, rows in sheets.items():
        origin = stream.origin if len(sheets) == 1 else stream.origin.in_sheet(name)
        known, width = header_merit(headers[name])
        is_alike = contents(headers[name]) & contents(best) or (known, width) == header_merit(best)
        if is_alike or ("text" in contents(best) and _has_unnamed_texts(headers[name], rows)):
            yield from to_entries(origin, enumerate(([_cell(value) for value in row] for row in rows), 1))
        elif not known and _continues(headers[name], best):
            count = sum(any(cell != "" for cell in row) for row in rows)
            yield Entry(origin, RecordError(f"no header, so its {count:,} rows are not read; copy the header into it"))


def _has_unnamed_texts(header: list[Any], rows: list[list[Any]]) -> bool:
    """Whether it is a table of prose under names of its own, which must not be passed over as notes are."""
    words = [max(len(str(cell).split()) for cell in row) for row in rows if any(row) and row is not header]
    is_header = header_merit(header)[1] > 1 and not contents(header) and not _is_data(header)
    return is_header and 2 * sum(count >= _WORDS_OF_A_TEXT for count in words) > len(words)


def _is_data(row: list[Any]) -> bool:
    return any(not isinstance(cell, str) or len(cell.split()) > 3 for cell in row)


def _continues(first_row: list[Any], header: list[Any]) -> bool:
    """Whether a sheet goes on with the main one's table: it fills the same columns, and not with names."""
    own, main = ([place for place, cell in enumerate(row) if cell != ""] for row in (first_row, header))
    fits = len(own) >= max(1, len(main) - 1) and (len(own) > 1 or own == main)
    return fits and _is_data(first_row)


def _sheets(content: io.BytesIO) -> dict[str, list[list[Any]]]:
    if zipfile.is_zipfile(content):
        _refuse_stray_cells(zipfile.ZipFile(content))
    elif not content.getvalue().startswith((b"PK", OFFICE_SIGNATURE)):
        raise RecordError("not a workbook, despite its name; open it and save it as .xlsx, or try --from csv")
    content.seek(0)
    try:
        workbook = CalamineWorkbook.from_filelike(content)
    except PasswordError as error:
        raise RecordError(ENCRYPTED) from error
    return {name: _rows(workbook, name) for name in workbook.sheet_names}


def _refuse_stray_cells(package: zipfile.ZipFile) -> None:
    """calamine lays out every cell up to the farthest, so one stray cell can take all memory."""
    for name in package.namelist():
        if name.startswith("xl/worksheets/") and (cells := _FILLED_CELL.findall(package.read(name))):
            column, row = max(cells, key=lambda cell: (len(cell[0]), cell[0]))
            width = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(column)))
            if width * int(cells[-1][1]) > limits.SHEET_CELLS:
                raise RecordError(
                    f"a sheet reaches cell {(column + row).decode()} and row {int(cells[-1][1])}, over the limit of "
                    f"{limits.SHEET_CELLS:,} cells; delete any stray cell, or save it as CSV"
                )


def _rows(workbook: Any, name: str) -> list[list[Any]]:
    """A cell that is merged down several rows, as a judge's name often is, holds for each of them."""
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges or ()
    except MergedCellsNotSupported:
        sheet, merged = workbook.get_sheet_by_name(name, load_merged_cells=False), ()
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if any(cell != "" for cell in row):
                row[column : column + 1] = rows[top][column : column + 1]
    return rows


def _cell(value: Any) -> str:
    """As it would stand in a CSV file, so that both give the same records."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, date | time) else str(value).replace("\r\n", "\n")
