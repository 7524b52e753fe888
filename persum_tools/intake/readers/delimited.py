"""CSV and TSV, whichever separator they have."""

import csv
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from persum_tools.core import limits
from persum_tools.core.errors import RecordError
from persum_tools.intake.readers.rows import ROWS_TO_HEADER, Row, header_merit, to_entries
from persum_tools.intake.stream import Entry, Stream

_SEPARATORS = ",\t;|،؛"


def read(stream: Stream) -> Iterator[Entry]:
    csv.field_size_limit(limits.RECORD_BYTES)
    lines = stream.lines()
    opening = list(islice(lines, 2 * ROWS_TO_HEADER))
    separator = max(_SEPARATORS, key=lambda separator: _merit(opening, separator))
    return to_entries(stream.origin, _rows(chain(opening, lines), separator))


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
    while True:
        number = reader.line_num + 1
        taken.clear()
        try:
            yield number, next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if separator == "\t":  # most TSV has no quoting, so a quotation mark is only text
                yield from enumerate((line.rstrip("\n").split("\t") for line in taken), number)
            else:
                yield number, RecordError(f"broken quoting ({error}); double each quotation mark inside a quoted cell")
