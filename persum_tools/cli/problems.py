"""Messages on stderr."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from persum_tools.core.text import one_line, printable

# The record's id, at the start of a cause.
_ID = "^id .*?: "
# What differs between two causes of one kind: the id, anything in quotation marks, and numbers.
_PARTICULARS = rf"""{_ID}|(?<!\w)'.*?'|".*?"|«.*?»|\d+"""
# Fewer repeats than this are each reported in full, since a count would be no shorter.
_FEWEST_COUNTED = 3
# How many places a count of repeats names.
_PLACES_NAMED = 10


def complain(command: str, message: object) -> None:
    """Print a message on stderr as one line, after the name of the command."""
    with suppress(OSError):  # a broken stderr must not cost the output
        print(f"{command}: {printable(one_line(str(message)))}", file=sys.stderr, flush=True)


class Problem(NamedTuple):
    """One bad record."""

    # Where it is, as in "news.jsonl:12".
    place: str
    # What is wrong and, after a semicolon, the remedy.
    cause: str
    # The whole line for stderr.
    message: str


class Problems:
    """A run's bad records: one message for each kind of cause, and at the end a count of the others of that kind."""

    def __init__(self, say: Callable[[str], None], *, says_all: bool) -> None:
        self._say = say
        self._says_all = says_all
        self._counts: Counter[str] = Counter()
        self._repeats: dict[str, list[Problem]] = defaultdict(list)

    def __bool__(self) -> bool:
        return bool(self._counts)

    def add(self, problem: Problem) -> None:
        """Report a problem now if it is the first of its kind, and otherwise keep it for `sum_up`."""
        kind = re.sub(_PARTICULARS, "", problem.cause)
        self._counts[kind] += 1
        if self._counts[kind] == 1 or self._says_all:
            self._say(problem.message)
        elif len(self._repeats[kind]) < _PLACES_NAMED:
            self._repeats[kind].append(problem)

    def sum_up(self) -> None:
        """Report the problems that `add` kept back."""
        for kind, repeats in self._repeats.items():
            count = self._counts[kind] - 1
            if count < _FEWEST_COUNTED:
                for problem in repeats:
                    self._say(problem.message)
            else:
                self._say(_count_message(count, repeats))


def _count_message(count: int, examples: list[Problem]) -> str:
    """Return one message for `count` problems of one kind, of which `examples` are the first."""
    places = [problem.place for problem in examples]
    if count > len(examples):
        places.append("…")
    without_remedy = examples[0].cause.rsplit("; ", 1)[0]
    cause = re.sub(_ID, "", without_remedy)
    return f"{count:,} more of this kind ({cause}): {', '.join(places)}; --all-errors lists each one"
