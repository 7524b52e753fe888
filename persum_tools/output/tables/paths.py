"""Names without the folders of the machine that made them, for tables and pages that get passed on."""

import re
from collections.abc import Iterable, Sequence
from itertools import count

from persum_tools.core.document import Record

_ABSOLUTE_PATH = re.compile(r"(?:^|(?<==))(?:/|[A-Za-z]:\\).*?(?=\+[a-z-]+(?:[=+]|$)|$)")
"""A whole name, or an option's value within a system's, as in learned+weights=/data/own.npz+tf."""


def short_names(names: Iterable[str]) -> dict[str, str]:
    """Each name's absolute paths, cut to as few of their last parts as keep the names apart."""
    distinct = set(names)
    shortened = {name: name for name in distinct if not _ABSOLUTE_PATH.search(name)}
    for depth in count(1):
        taken = set(shortened.values())
        claims: dict[str, list[str]] = {}
        for name in distinct - shortened.keys():
            claims.setdefault(_last_parts(name, depth), []).append(name)
        if not claims:
            break
        for short, owners in claims.items():
            is_free = len(owners) == 1 and short not in taken
            shortened |= {name: short for name in owners if is_free or short == name}
    return shortened


def without_folders(rows: Sequence[Record]) -> list[Record]:
    names = short_names(value for row in rows for value in row.values() if isinstance(value, str))
    return [{name: names[value] if isinstance(value, str) else value for name, value in row.items()} for row in rows]


def _last_parts(name: str, depth: int) -> str:
    return _ABSOLUTE_PATH.sub(lambda path: "".join(re.split(r"([/\\])(?=.)", path[0])[1 - 2 * depth :]), name)
