"""What every output format provides."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from persum_tools.core.document import Document
from persum_tools.core.records import to_record
from persum_tools.output import jsonl


def _as_they_are(parts: Iterable[bytes]) -> Iterable[bytes]:
    return parts


class Writer(NamedTuple):
    """An output format, in two steps, so that workers can do most of the writing."""

    # Makes one document's part of the output. Workers run this.
    render: Callable[[Document], Any]
    # Turns all the parts, in order, into bytes.
    assemble: Callable[[Iterable[Any]], Iterable[bytes]] = _as_they_are


def _json_line(document: Document) -> bytes:
    return jsonl.dump(to_record(document))


JSONL = Writer(_json_line)
