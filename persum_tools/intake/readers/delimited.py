"""CSV and TSV, whichever separator they have."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from persum_tools.core import limits
from persum_tools.core.errors import RecordError
from persum_tools.intake.readers.rows import ROWS_TO_HEADER, Row, header_merit, take_opening, to_entries
from persum_tools.intake.stream import Entry, Stream

_SEPARATORS = ",\t;|،؛"
_REMEDY = "double each quotation mark inside a quoted cell"


def read(stream: Stream) -> Iterator[Entry]:
    csv.field_size_limit(limits.RECORD_BYTES)
    lines = stream.lines()
    opening = take_opening(lines, 2 * ROWS_TO_HEADER, stream.is_waiting)
    separator = max(_SEPARATORS, key=lambda separator: _merit(opening, separator))
    unread = deque(opening)  # while rows are at hand here, a pause in the pipe is none

    def is_waiting() -> bool:
        return not any(map(str.strip, unread)) and stream.is_waiting()

    rows = _rows(chain((unread.popleft() for _ in opening), lines), separator)
    return to_entries(stream.origin, rows, is_waiting)


def _merit(lines: list[str], separator: str) -> tuple[int, bool, int]:
    """How many familiar names the best header has; failing that, whether the first row divides, and into how many."""
    merits = [header_merit(cells) for _, cells in _rows(lines, separator)] or [(0, 0)]
    known, width = max(merits)
    return known, not known and merits[0][1] > 1, width if known else merits[0][1]


def _rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    taken: list[str] = []

    def recorded() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    reader = csv.reader(recorded(), delimiter=separator, strict=True, skipinitialspace=separator != "\t")
    width = 0
    while True:
        number = reader.line_num + 1
        taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            yield from _after_broken_quoting(taken, number, separator, width, error)
            continue
        if len(taken) > 1 + (separator != "\t") and all(_is_row(line, separator, width) for line in taken):
            yield from enumerate((_unquoted(line, separator) for line in taken), number)  # two stray marks
        else:
            width = width if len(cells) < 2 else len(cells)
            yield number, cells


def _after_broken_quoting(lines: list[str], number: int, separator: str, width: int, error: csv.Error) -> Iterator[Row]:
    """A stray quotation mark costs its own row, if the lines that it swallowed are plainly rows."""
    if separator == "\t":  # most TSV has no quoting, so a quotation mark is only text
        yield from enumerate((_unquoted(line, separator) for line in lines), number)
    elif 2 * sum(_is_row(line, separator, width) for line in lines[1:]) >= len(lines) - 1:
        yield number, RecordError(f"broken quoting ({error}); {_REMEDY}")
        for place, line in enumerate(lines[1:], number + 1):
            try:
                yield place, next(csv.reader([line], delimiter=separator, strict=True, skipinitialspace=True))
            except csv.Error as own:
                yield place, RecordError(f"broken quoting ({own}); {_REMEDY}")
    else:
        yield number, RecordError(f"broken quoting ({error}), so {len(lines):,} lines from here are lost; {_REMEDY}")


def _is_row(line: str, separator: str, width: int) -> bool:
    """Prose has commas too, but no tabs, and seldom a single word before its first comma."""
    cells = _unquoted(line, separator)
    return len(cells) == width > 1 and (separator == "\t" or min(cells[0].count(" "), cells[-1].count(" ")) == 0)


def _unquoted(line: str, separator: str) -> list[str]:
    return line.rstrip("\n").split(separator)
