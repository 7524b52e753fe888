"""Rows of cells to records, for CSV and spreadsheets as people save them.

Given the rows ["Report"], ["id", "text"] and ["1", "Snow."], the second is the header, since it has the most familiar
names. The first is passed over as a title, and the third becomes {"id": "1", "text": "Snow."}.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from typing import Any, NamedTuple, TypeVar

from persum_tools.core.document import Record
from persum_tools.core.errors import RecordError
from persum_tools.core.origin import Origin
from persum_tools.core.patterns import lazy
from persum_tools.intake.fields import USUAL_NAMES, loose
from persum_tools.intake.stream import Entry
from persum_tools.intake.values import listed

T = TypeVar("T")

# A row's cells, or the error that stands in their place.
Cells = Sequence[Any] | RecordError

# A row's number as an editor shows it, and its cells.
Row = tuple[int, Cells]

# The header is looked for among this many rows.
ROWS_TO_HEADER = 20

# The names that show a row to be a header.
_FAMILIAR = {loose(name) for names in USUAL_NAMES.values() for name in names} | {"judge", "rating", "answer"}

# No familiar name has this many characters.
_LONGEST_NAME = 40

_NUMBERED_REFERENCE = lazy(r"reference[ _-]?\d+", re.IGNORECASE)


class Merit(NamedTuple):
    """How much a row looks like a header. A greater one looks more so."""

    # How many of its cells are familiar names.
    familiar: int
    # How many of its cells are filled.
    width: int


def header_merit(cells: Cells) -> Merit:
    """Count a row's familiar names and its filled cells."""
    filled = [] if isinstance(cells, RecordError) else [str(cell) for cell in cells if str(cell).strip()]
    return Merit(sum(len(cell) < _LONGEST_NAME and loose(cell) in _FAMILIAR for cell in filled), len(filled))


def is_header(line: str) -> bool:
    """Tell whether a line of text is plainly a table's header, with two familiar names or more."""
    return header_merit(re.split("[\t,;]", line)).familiar > 1


def contents(header: Sequence[Any]) -> set[str]:
    """Tell which of "text", "title" and "judgements" a header promises."""
    names = {loose(str(cell)) for cell in header}
    if "judge" in names and names & {"rating", "answer"}:
        return {"judgements"}
    return {field for field in ("text", "title") if not names.isdisjoint(map(loose, USUAL_NAMES[field]))}


def find_header(opening: Sequence[Cells]) -> int:
    """Give the place of the header among a table's first rows.

    Titles above a table are narrower than it, so the header is the best row down to the first of full width. A row
    below that one is data, unless it is plainly a header and no row above has a familiar name.
    """
    merits = list(map(header_merit, opening))
    first = opening[0]
    if not isinstance(first, RecordError) and len(first) > 1 and first[0] == "" and merits[0].width == len(first) - 1:
        merits[0] = merits[0]._replace(width=len(first))  # pandas gives its index no name
    widths = [merit.width for merit in merits]
    best_above = max(merits[: widths.index(max(widths)) + 1])
    best = max(merits)
    is_plainly_header = best.familiar >= min(2, best.width)
    return merits.index(best if is_plainly_header and not best_above.familiar else best_above)


def take_opening(items: Iterator[T], count: int, is_waiting: Callable[[], bool]) -> list[T]:
    """Take the first `count` items, or fewer if a pipe pauses once it has brought two: a header and a row."""
    opening = []
    for item in islice(items, count):
        opening.append(item)
        if len(opening) > 1 and is_waiting():
            break
    return opening


def to_entries(origin: Origin, rows: Iterable[Row], is_waiting: Callable[[], bool] = lambda: False) -> Iterator[Entry]:
    """Find the header, and give an entry for each filled row below it. `is_waiting` tells when a pipe pauses."""
    rows = (row for row in rows if not _is_blank(row[1]) and not _is_fence(row[1]))
    opening = take_opening(rows, ROWS_TO_HEADER, is_waiting)
    if not opening:
        return
    header_place = find_header([cells for _, cells in opening])
    _, header = opening[header_place]
    names = _column_names(header)
    reference_columns = list(filter(_NUMBERED_REFERENCE.fullmatch, names))
    last_of_opening, _ = opening[-1]
    for number, cells in chain(opening[header_place + 1 :], rows):
        if cells != header:  # joined files repeat their header
            before_pause = number >= last_of_opening and is_waiting()
            yield Entry(origin.at(number), _to_record(names, reference_columns, cells), before_pause)


def _is_blank(cells: Cells) -> bool:
    return not isinstance(cells, RecordError) and not any(str(cell).strip() for cell in cells)


def _is_fence(cells: Cells) -> bool:
    """Tell whether a row is only the ``` that stands around a table copied from a chat or from Markdown."""
    return not isinstance(cells, RecordError) and len(cells) == 1 and cells[0] in ("```", "```csv", "```tsv")


def _column_names(header: Cells) -> list[str]:
    """Give each column's name. One that has none is called column_1, column_2 and so on, by its place."""
    if isinstance(header, RecordError):
        raise header
    names = [str(cell).strip().removeprefix("\ufeff") or f"column_{number}" for number, cell in enumerate(header, 1)]
    for name, count in Counter(names).items():
        if count > 1:
            raise RecordError(f"two columns are named {name!r}; rename one")
    return names


def _to_record(names: list[str], reference_columns: list[str], cells: Cells) -> Record | RecordError:
    """Make a row's record. Numbered columns of references also become one list, and empty unnamed cells go."""
    if isinstance(cells, RecordError):
        return cells
    if not _is_blank(cells[len(names) :]):
        return RecordError("more cells than the header has; quote cells that hold the separator")
    record = dict(zip(names, chain(cells, repeat("")), strict=False))
    if reference_columns:
        record.setdefault("references", [record[name] for name in reference_columns if record[name]])
    if "abstracts" in record:
        record["abstracts"] = listed(record["abstracts"])
    return {name: cell for name, cell in record.items() if cell != "" or not name.startswith("column_")}
