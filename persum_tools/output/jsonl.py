"""JSONL: one record a line."""

import json
import re

import orjson

from persum_tools.core.document import Record

_CONTROLS = re.compile(b"\xc2([\x80-\x9f])")


def dump(record: Record) -> bytes:
    """One line. Characters that a terminal would obey, or a program take for a line end, are escaped."""
    try:
        line = orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)
    except orjson.JSONEncodeError:  # an integer over 64 bits
        line = json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode(errors="replace") + b"\n"
    if b"\xe2" in line:
        line = line.replace("\u2028".encode(), rb"\u2028").replace("\u2029".encode(), rb"\u2029")
    return _CONTROLS.sub(lambda found: rb"\u%04x" % found[1][0], line) if b"\xc2" in line else line
