"""Looking at the start of a stream without using it up."""

from collections.abc import Callable, Iterable
from itertools import chain
from typing import TypeVar

T = TypeVar("T")


def look_ahead(items: Iterable[T], is_last: Callable[[T], bool]) -> tuple[list[T], Iterable[T]]:
    """Give the items up to the first that `is_last`, and then all of them, from the start."""
    rest, head = iter(items), []
    for item in rest:
        head.append(item)
        if is_last(item):
            break
    return head, chain(head, rest)
