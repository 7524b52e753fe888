"""Excel and OpenDocument workbooks. Sheets whose headers are less familiar than another's, such as notes, are left."""

from collections.abc import Iterator
from datetime import date, time
from typing import Any

from persum_tools.formats.stream import Entry, Stream
from persum_tools.formats.table import ROWS_TO_HEADER, header_merit, to_entries


def read(stream: Stream) -> Iterator[Entry]:
    from python_calamine import CalamineWorkbook

    workbook = CalamineWorkbook.from_filelike(stream.archive())
    sheets = {name: workbook.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in workbook.sheet_names}
    merits = {name: max(map(header_merit, rows[:ROWS_TO_HEADER]), default=(0, 0)) for name, rows in sheets.items()}
    known, _ = best = max(merits.values())
    for name, rows in sheets.items():
        if merits[name][0] == known if known else merits[name] == best:
            origin = stream.name if len(sheets) == 1 else f"{stream.name}[{name}]"
            yield from to_entries(origin, enumerate(([_cell(value) for value in row] for row in rows), 1))


def _cell(value: Any) -> str:
    """As it would stand in a CSV file, so that both give the same records."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return value.isoformat() if isinstance(value, date | time) else str(value).replace("\r\n", "\n")
