"""Names without the folders of the machine that made them, for tables and pages that get passed on."""

import re
from collections.abc import Iterable, Sequence
from itertools import count

from persum_tools.core.document import Record

# An absolute path that is a whole name, or an option's value in a system's, as in learned+weights=/data/own.npz+tf.
_ABSOLUTE_PATH = re.compile(r"(?:^|(?<==))(?:/|[A-Za-z]:\\).*?(?=\+[a-z-]+(?:[=+]|$)|$)")


def short_names(names: Iterable[str]) -> dict[str, str]:
    """Give each name with its absolute paths cut to as few of their last parts as keep the names apart.

    So /runs/a/test.jsonl and /runs/b/test.jsonl become a/test.jsonl and b/test.jsonl.
    """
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
    """Give the rows with `short_names` for all their texts."""
    names = short_names(value for row in rows for value in row.values() if isinstance(value, str))
    return [{name: names[value] if isinstance(value, str) else value for name, value in row.items()} for row in rows]


def _last_parts(name: str, depth: int) -> str:
    """Cut each absolute path in a name to its last `depth` parts."""

    def shortened(path: re.Match[str]) -> str:
        parts_and_slashes = re.split(r"([/\\])(?=.)", path[0])
        return "".join(parts_and_slashes[-(2 * depth - 1) :])

    return _ABSOLUTE_PATH.sub(shortened, name)
