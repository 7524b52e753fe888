"""Excel and OpenDocument workbooks: a record for each row.

The sheet with the best header is the main one. Sheets with a header of its kind are read too, and others, such as
notes, are passed over. A sheet that goes on with the main one's rows, under no header, is an error.
"""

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

Cells = list[Any]

# A cell with this many words holds prose.
_WORDS_OF_A_TEXT = 20

# A cell with more words than this is no column's name.
_WORDS_OF_A_NAME = 3

# In .xlsx, the start tag of a cell that has content, with its column and its row.
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,9})"[^<>/]*+>')

# In .ods, the start tag of a sheet, a row or a cell, with its name and its attributes.
_ODS_PART = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*)>")

# The attribute with which one row or cell of .ods stands for many.
_ODS_REPEATS = re.compile(rb"-repeated=[\"'](\d{1,12})")


def read(stream: Stream) -> Iterator[Entry]:
    """Give the rows of the main sheet and of the sheets like it."""
    sheets = _sheets(stream.archive())
    headers = {name: rows[find_header(rows[:ROWS_TO_HEADER])] if rows else [] for name, rows in sheets.items()}
    main = max(headers.values(), key=lambda header: (bool(contents(header)), header_merit(header)))
    for name, rows in sheets.items():
        origin = stream.origin if len(sheets) == 1 else stream.origin.in_sheet(name)
        header = headers[name]
        is_alike = contents(header) & contents(main) or header_merit(header) == header_merit(main)
        if is_alike or ("text" in contents(main) and _has_unnamed_texts(header, rows)):
            yield from to_entries(origin, enumerate(([_as_text(cell) for cell in row] for row in rows), 1))
        elif not header_merit(header).familiar and _continues(header, main):
            count = sum(bool(_filled(row)) for row in rows)
            yield Entry(origin, RecordError(f"no header, so its {count:,} rows are not read; copy the header into it"))


def _has_unnamed_texts(header: Cells, rows: list[Cells]) -> bool:
    """Tell whether a sheet is a table of prose under names of its own, which must not be passed over as notes are."""
    if header_merit(header).width < 2 or contents(header) or _is_data(header):
        return False
    longest_cells = [max(len(str(cell).split()) for cell in row) for row in rows if any(row) and row is not header]
    return 2 * sum(words >= _WORDS_OF_A_TEXT for words in longest_cells) > len(longest_cells)


def _is_data(row: Cells) -> bool:
    """Tell whether a row has a cell that cannot be a column's name."""
    return any(not isinstance(cell, str) or len(cell.split()) > _WORDS_OF_A_NAME for cell in row)


def _continues(first_row: Cells, main_header: Cells) -> bool:
    """Tell whether a sheet goes on with the main one's table: it fills about as many columns, and not with names."""
    columns, main_columns = _filled(first_row), _filled(main_header)
    if len(columns) < 2:
        return columns == main_columns and _is_data(first_row)
    return len(columns) >= len(main_columns) - 1 and _is_data(first_row)


def _filled(row: Cells) -> list[int]:
    return [column for column, cell in enumerate(row) if cell != ""]


def _sheets(content: io.BytesIO) -> dict[str, list[Cells]]:
    """Give the rows of each sheet, by its name."""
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
    """Refuse a sheet whose filled cells lie too far apart. calamine lays out every cell up to the farthest."""
    for name in package.namelist():
        if name.startswith("xl/worksheets/"):
            cells = _xlsx_cells(package.read(name))
        elif name == "content.xml":
            cells = _ods_cells(package.read(name))
        else:
            continue
        widest, last_row = (0, 0), 0
        for column, row in cells:
            if column > widest[0]:
                widest = column, row
            last_row = max(last_row, row)
        if widest[0] * last_row > limits.SHEET_CELLS:
            raise RecordError(
                f"a sheet reaches cell {_column_name(widest[0])}{widest[1]} and row {last_row}, over the limit of "
                f"{limits.SHEET_CELLS:,} cells; delete any stray cell, or save it as CSV"
            )


def _xlsx_cells(sheet: bytes) -> Iterator[tuple[int, int]]:
    """Give the column and the row, from 1, of the filled cell that is farthest right, and of the last one."""
    cells = _FILLED_CELL.findall(sheet)
    for letters, row in [max(cells, key=lambda cell: (len(cell[0]), cell[0])), cells[-1]] if cells else []:
        column = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
        yield column, int(row)


def _ods_cells(sheets: bytes) -> Iterator[tuple[int, int]]:
    """Give the column and the row, from 1, of each filled cell. One that is repeated gives those of its last copy."""
    column = row = 0
    for part in _ODS_PART.finditer(sheets):
        name, attributes = part.groups()
        repeats = _ODS_REPEATS.search(attributes)
        count = int(repeats[1]) if repeats else 1
        if name == b"table":
            row = 0
        elif name == b"table-row":
            column, row = 0, row + count
        else:
            column += count
            if b"value-type" in attributes:
                yield column, row


def _column_name(number: int) -> str:
    """Give a column's letters: A for 1, and AA for 27."""
    return _column_name((number - 1) // 26) + chr(ord("A") + (number - 1) % 26) if number else ""


def _rows(workbook: Any, name: str) -> list[Cells]:
    """Give a sheet's rows. A cell that is merged down several rows, as a judge's name often is, holds for each."""
    try:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges or ()
    except MergedCellsNotSupported:
        sheet, merged = workbook.get_sheet_by_name(name, load_merged_cells=False), ()
    rows: list[Cells] = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in merged:
        for row in rows[top + 1 : bottom + 1]:
            if _filled(row):
                row[column : column + 1] = rows[top][column : column + 1]
    return rows


def _as_text(cell: Any) -> str:
    """Write a cell as it would stand in a CSV file, so that both give the same records."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat() if isinstance(cell, date | time) else str(cell).replace("\r\n", "\n")
