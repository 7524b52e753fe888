"""JSONL: one record a line."""

import json
import re

import orjson

from persum_tools.core.document import Record

# The control characters U+0080 to U+009F in UTF-8, which a terminal would obey.
_CONTROLS = re.compile(b"\xc2[\x80-\x9f]")
# U+2028 and U+2029, which some programs take for line ends. One pattern for both kinds would search far more slowly.
_LINE_SEPARATORS = re.compile(b"\xe2\x80[\xa8\xa9]")


def dump(record: Record) -> bytes:
    """Return a record as one line of JSON that is safe to print and to split at line ends."""
    try:
        line = orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)
    except orjson.JSONEncodeError:  # an integer over 64 bits
        line = json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode(errors="replace") + b"\n"
    return _CONTROLS.sub(_escape, _LINE_SEPARATORS.sub(_escape, line))


def _escape(found: re.Match[bytes]) -> bytes:
    return rb"\u%04x" % ord(found[0].decode())
