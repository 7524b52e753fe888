"""Messages on stderr."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from persum_tools.core.text import one_line, printable

_ID = "^id .*?: "
_PARTICULARS = rf"""{_ID}|(?<!\w)'.*?'|".*?"|«.*?»|\d+"""
_FEW = 3
_PLACES_NAMED = 10


def complain(command: str, message: object) -> None:
    with suppress(OSError):  # a broken stderr must not cost the output
        print(f"{command}: {printable(one_line(str(message)))}", file=sys.stderr, flush=True)


class Problem(NamedTuple):
    place: str
    cause: str
    message: str


class Problems:
    """A run's bad records: one message for each kind of cause, and at the end a count of the others of that kind."""

    def __init__(self, say: Callable[[str], None], *, says_all: bool) -> None:
        self._say, self._says_all = say, says_all
        self._counts: Counter[str] = Counter()
        self._repeats: dict[str, list[Problem]] = defaultdict(list)

    def __bool__(self) -> bool:
        return bool(self._counts)

    def add(self, problem: Problem) -> None:
        kind = re.sub(_PARTICULARS, "", problem.cause)
        self._counts[kind] += 1
        if self._counts[kind] == 1 or self._says_all:
            self._say(problem.message)
        elif len(self._repeats[kind]) < _PLACES_NAMED:
            self._repeats[kind].append(problem)

    def sum_up(self) -> None:
        for kind, repeats in self._repeats.items():
            if (more := self._counts[kind] - 1) < _FEW:
                for problem in repeats:
                    self._say(problem.message)
                continue
            places = ", ".join(problem.place for problem in repeats) + (", …" if more > len(repeats) else "")
            cause = re.sub(_ID, "", repeats[0].cause.rpartition("; ")[0] or repeats[0].cause)
            self._say(f"{more:,} more of this kind ({cause}): {places}; --all-errors lists each one")
