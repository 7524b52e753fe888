"""Rows of cells to records, for CSV and spreadsheets as people save them."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from typing import Any, TypeVar

from persum_tools.core.document import Record
from persum_tools.core.errors import RecordError
from persum_tools.core.origin import Origin
from persum_tools.intake.fields import USUAL_NAMES, loose
from persum_tools.intake.stream import Entry
from persum_tools.intake.values import listed

T = TypeVar("T")
Row = tuple[int, Sequence[Any] | RecordError]
"""Its number as an editor shows it, and its cells."""

ROWS_TO_HEADER = 20
_KNOWN = {loose(name) for names in USUAL_NAMES.values() for name in names} | {"judge", "rating", "answer"}
_NUMBERED_REFERENCE = re.compile(r"reference[ _-]?\d+", re.IGNORECASE)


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
    found = {field for field in ("text", "title") if not names.isdisjoint(map(loose, USUAL_NAMES[field]))}
    return {"judgements"} if "judge" in names and names & {"rating", "answer"} else found


def find_header(opening: Sequence[Sequence[Any] | RecordError]) -> int:
    """Titles above a table are narrower than it. A row below a full one is data, unless it is plainly a header."""
    merits = list(map(header_merit, opening))
    if not isinstance(first := opening[0], RecordError) and merits[0][1] == len(first) - 1 > 0 and first[0] == "":
        merits[0] = merits[0][0], len(first)  # pandas gives its index no name
    widths = [width for _, width in merits]
    early, best = max(merits[: widths.index(max(widths)) + 1]), max(merits)
    return merits.index(best if not early[0] and best[0] >= min(2, best[1]) else early)


def take_opening(items: Iterator[T], count: int, is_waiting: Callable[[], bool]) -> list[T]:
    """The first few, or fewer if a pipe pauses once it has brought a header and a row."""
    opening = []
    for item in islice(items, count):
        opening.append(item)
        if len(opening) > 1 and is_waiting():
            break
    return opening


def to_entries(origin: Origin, rows: Iterable[Row], is_waiting: Callable[[], bool] = lambda: False) -> Iterator[Entry]:
    rows = (row for row in rows if isinstance(row[1], RecordError) or any(str(cell).strip() for cell in row[1]))
    if not (opening := take_opening(rows, ROWS_TO_HEADER, is_waiting)):
        return
    place = find_header([cells for _, cells in opening])
    written = opening[place][1]
    if isinstance(written, RecordError):
        raise written
    header = [str(cell).strip().removeprefix("\ufeff") or f"column_{number}" for number, cell in enumerate(written, 1)]
    if twice := [column for column, count in Counter(header).items() if count > 1]:
        raise RecordError(f"two columns are named {twice[0]!r}; rename one")
    numbered = list(filter(_NUMBERED_REFERENCE.fullmatch, header))
    for number, cells in chain(opening[place + 1 :], rows):
        if cells != written:  # joined files repeat their header
            is_last_at_hand = number >= opening[-1][0] and is_waiting()
            yield Entry(origin.at(number), _to_record(header, numbered, cells), is_last_at_hand)


def _to_record(header: list[str], numbered: list[str], cells: Sequence[Any] | RecordError) -> Record | RecordError:
    if isinstance(cells, RecordError):
        return cells
    if any(str(cell).strip() for cell in cells[len(header) :]):
        return RecordError("more cells than the header has; quote cells that hold the separator")
    record = dict(zip(header, chain(cells, repeat("")), strict=False))
    if numbered:
        record.setdefault("references", [record[column] for column in numbered if record[column]])
    if "abstracts" in record:
        record["abstracts"] = listed(record["abstracts"])
    return {column: cell for column, cell in record.items() if cell != "" or not column.startswith("column_")}
