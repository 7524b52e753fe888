"""Rows of cells to records, for CSV and spreadsheets as people save them."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, repeat
from typing import Any

from persum_tools.core.errors import RecordError
from persum_tools.core.origin import Origin
from persum_tools.intake.fields import USUAL_NAMES, loose
from persum_tools.intake.stream import Entry

Row = tuple[int, Sequence[Any] | RecordError]
"""Its number as an editor shows it, and its cells."""

ROWS_TO_HEADER = 20
_KNOWN = {loose(name) for names in USUAL_NAMES.values() for name in names} | {"judge", "rating", "answer"}
_NUMBERED_REFERENCE = re.compile(r"reference[ _-]?\d+", re.IGNORECASE)
_PN_SUMMARY = {"article", "summary"}


def header_merit(cells: Sequence[Any] | RecordError) -> tuple[int, int]:
    """How many familiar names a row has, and how many cells."""
    filled = [] if isinstance(cells, RecordError) else [str(cell) for cell in cells if str(cell).strip()]
    return sum(len(cell) < 40 and loose(cell) in _KNOWN for cell in filled), len(filled)


def is_header(line: str) -> bool:
    """Whether a line of text is plainly a table's header."""
    return header_merit(re.split("[\t,;]", line))[0] > 1


def contents(header: Sequence[Any]) -> set[str]:
    """Which of texts, titles and judgements a header promises."""
    names = {loose(str(cell)) for cell in header}
    found = {field for field in ("text", "title") if not names.isdisjoint(USUAL_NAMES[field])}
    return {"judgements"} if "judge" in names and names & {"rating", "answer"} else found


def find_header(opening: Sequence[Sequence[Any] | RecordError]) -> int:
    """Titles above a table are narrower than it. A row below a full one is data, unless it is plainly a header."""
    merits = list(map(header_merit, opening))
    widths = [width for _, width in merits]
    early, best = max(merits[: widths.index(max(widths)) + 1]), max(merits)
    return merits.index(best if not early[0] and best[0] >= min(2, best[1]) else early)


def to_entries(origin: Origin, rows: Iterable[Row]) -> Iterator[Entry]:
    rows = (row for row in rows if isinstance(row[1], RecordError) or any(str(cell).strip() for cell in row[1]))
    if not (opening := list(islice(rows, ROWS_TO_HEADER))):
        return
    place = find_header([cells for _, cells in opening])
    written = opening[place][1]
    if isinstance(written, RecordError):
        raise written
    header = [str(cell).strip().removeprefix("\ufeff") or f"column_{number}" for number, cell in enumerate(written, 1)]
    if twice := [column for column in header if header.count(column) > 1]:
        raise RecordError(f"two columns are named {twice[0]!r}; rename one")
    numbered = list(filter(_NUMBERED_REFERENCE.fullmatch, header))
    for number, cells in chain(opening[place + 1 :], rows):
        if isinstance(cells, RecordError):
            yield Entry(origin.at(number), cells)
        elif any(str(cell).strip() for cell in cells[len(header) :]):
            yield Entry(
                origin.at(number), RecordError("more cells than the header has; quote cells that hold the separator")
            )
        elif cells != written:  # joined files repeat their header
            yield Entry(origin.at(number), _to_record(header, numbered, cells))


def _to_record(header: list[str], numbered: list[str], cells: Sequence[Any]) -> dict[str, Any]:
    record = dict(zip(header, chain(cells, repeat("")), strict=False))
    if record.keys() >= _PN_SUMMARY:  # that data set writes its line breaks as [n]
        record |= {column: str(record[column]).replace("[n]", "\n") for column in _PN_SUMMARY}
    if numbered:
        record.setdefault("references", [record[column] for column in numbered if record[column]])
    for column in record.keys() & {"references", "reference", "abstracts"}:
        record[column] = _listed(record[column])
    return {column: cell for column, cell in record.items() if cell != "" or not column.startswith("column_")}


def _listed(cell: Any) -> Any:
    """pandas writes a list of strings into one cell."""
    if isinstance(cell, str) and cell.startswith(("['", '["')):
        with suppress(SyntaxError, ValueError, TypeError, RecursionError):
            if isinstance(items := ast.literal_eval(cell), list) and all(isinstance(item, str) for item in items):
                return items
    return cell
