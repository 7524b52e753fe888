"""Excel and OpenDocument workbooks: a record for each row.

The sheet with the best header is the main one. Sheets with a header of its kind are read too, and others, such as
notes, are passed over. A sheet that goes on with the main one's rows, under no header, is an error.
"""

import io
import zipfile
from collections.abc import Iterator
from datetime import date, time
from typing import Any

from python_calamine import CalamineWorkbook, MergedCellsNotSupported, PasswordError

from persum_tools.core.errors import RecordError
from persum_tools.intake.readers.rows import ROWS_TO_HEADER, contents, find_header, header_merit, to_entries
from persum_tools.intake.readers.workbook_xml import refuse_stray_cells, without_struck_text
from persum_tools.intake.refusals import ENCRYPTED, OFFICE_SIGNATURE
from persum_tools.intake.stream import Entry, Stream

Cells = list[Any]

# A cell with this many words holds prose.
_WORDS_OF_A_TEXT = 20

# A cell with more words than this is no column's name.
_WORDS_OF_A_NAME = 3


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
        refuse_stray_cells(zipfile.ZipFile(content))
        content = without_struck_text(content)
    elif not content.getvalue().startswith((b"PK", OFFICE_SIGNATURE)):
        raise RecordError("not a workbook, despite its name; open it and save it as .xlsx, or try --from csv")
    content.seek(0)
    try:
        workbook = CalamineWorkbook.from_filelike(content)
    except PasswordError as error:
        raise RecordError(ENCRYPTED) from error
    return {name: _rows(workbook, name) for name in workbook.sheet_names}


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
