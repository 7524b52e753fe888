"""Finding the bad records of a batch, for the commands and the Python API alike."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

from persum_tools.core.errors import RecordError
from persum_tools.intake.stream import Entry

T = TypeVar("T")


class BadEntry(NamedTuple):
    """An entry on which the work failed even when it stood alone."""

    entry: Entry
    error: RecordError


def by_halves(work: Callable[[list[Entry]], T], entries: list[Entry]) -> Iterator[T | BadEntry]:
    """Try the batch whole. If a record spoils it, halve it until that record stands alone.

    This yields, in the order of the entries, the result of `work` for each part that succeeds and a BadEntry for
    each entry that fails. A part is not worked on until the results before it have been taken.
    """
    try:
        result = work(entries)
    except RecordError as error:
        if len(entries) == 1:
            yield BadEntry(entries[0], error)
            return
    else:
        yield result
        return
    middle = len(entries) // 2
    yield from by_halves(work, entries[:middle])
    yield from by_halves(work, entries[middle:])
