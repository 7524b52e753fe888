"""CSV and TSV, whichever separator they have.

The separator is the one that makes the best header of the first lines. A stray quotation mark makes the csv module
join the lines after it into one cell; where those lines are plainly rows, they are taken apart again.
"""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from persum_tools.core import limits
from persum_tools.core.errors import RecordError
from persum_tools.intake.readers.rows import ROWS_TO_HEADER, Merit, Row, header_merit, take_opening, to_entries
from persum_tools.intake.stream import Entry, Stream

# The separators that are tried. Of two that do equally well, the earlier wins.
_SEPARATORS = ",\t;|،؛"

_REMEDY = "double each quotation mark inside a quoted cell"


def read(stream: Stream) -> Iterator[Entry]:
    """Give a record for each row, as soon as it has arrived."""
    csv.field_size_limit(limits.RECORD_BYTES)
    lines = stream.lines()
    opening = take_opening(lines, 2 * ROWS_TO_HEADER, stream.is_waiting)
    separator = max(_SEPARATORS, key=lambda separator: _fitness(opening, separator))
    unread = deque(opening)

    def is_waiting() -> bool:
        """While rows of the opening are still at hand, a pause in the pipe is none."""
        return not any(map(str.strip, unread)) and stream.is_waiting()

    rows = _rows(chain((unread.popleft() for _ in opening), lines), separator)
    return to_entries(stream.origin, rows, is_waiting)


def _fitness(lines: list[str], separator: str) -> Merit:
    """Rate a separator by the best header that it makes, or with no familiar name, by the width of the first row."""
    merits = [header_merit(cells) for _, cells in _rows(lines, separator)] or [Merit(0, 0)]
    best = max(merits)
    return best if best.familiar else merits[0]


def _rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """Cut lines into rows, each with the number of its first line."""
    # The lines that the csv module has taken for the current row.
    taken: list[str] = []

    def recorded() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    is_tsv = separator == "\t"
    reader = csv.reader(recorded(), delimiter=separator, strict=True, skipinitialspace=not is_tsv)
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
        # Two stray quotation marks join the rows between them. In CSV, two lines may look like rows by chance.
        has_many_lines = len(taken) >= (2 if is_tsv else 3)
        if has_many_lines and all(_is_row(line, separator, width) for line in taken):
            yield from enumerate((_unquoted(line, separator) for line in taken), number)
            continue
        if len(cells) > 1:
            width = len(cells)
        yield number, cells


def _after_broken_quoting(lines: list[str], number: int, separator: str, width: int, error: csv.Error) -> Iterator[Row]:
    """Give what can be saved of the lines, from line `number` on, that one stray quotation mark has swallowed.

    The mark costs only its own row, if at least half of the other lines are plainly rows of this width.
    """
    swallowed = lines[1:]
    if separator == "\t":  # most TSV has no quoting, so a quotation mark is only text
        yield from enumerate((_unquoted(line, separator) for line in lines), number)
    elif 2 * sum(_is_row(line, separator, width) for line in swallowed) >= len(swallowed):
        yield number, RecordError(f"broken quoting ({error}); {_REMEDY}")
        for line_number, line in enumerate(swallowed, number + 1):
            try:
                yield line_number, next(csv.reader([line], delimiter=separator, strict=True, skipinitialspace=True))
            except csv.Error as line_error:
                yield line_number, RecordError(f"broken quoting ({line_error}); {_REMEDY}")
    else:
        yield number, RecordError(f"broken quoting ({error}), so {len(lines):,} lines from here are lost; {_REMEDY}")


def _is_row(line: str, separator: str, width: int) -> bool:
    """Tell whether a line is plainly a row of this width, and not a line of prose within a cell.

    Prose has commas too, but no tabs, and seldom a single word before its first comma or after its last.
    """
    cells = _unquoted(line, separator)
    if width < 2 or len(cells) != width:
        return False
    return separator == "\t" or " " not in cells[0] or " " not in cells[-1]


def _unquoted(line: str, separator: str) -> list[str]:
    """Cut a line at each separator, taking quotation marks for text."""
    return line.rstrip("\n").split(separator)
