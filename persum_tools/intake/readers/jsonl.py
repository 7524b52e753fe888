"""JSON: one record a line, an array of records, or records spread over lines as `jq` prints them."""

import codecs
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import orjson

from persum_tools.core import limits
from persum_tools.core.document import Record
from persum_tools.core.errors import RecordError
from persum_tools.core.patterns import lazy
from persum_tools.intake.stream import TOO_LARGE, Entry, Stream
from persum_tools.persian.encoding import DROP_HALF_LETTERS

_NOT_SPACE = lazy(r"\S")

# The opening of JSON that is not a record a line: an array, an object over several lines, or a Telegram export.
_SPREAD = lazy(
    r"\[|\{[ \t]*[\r\n]"
    r'|\{.{0,4000}?"(?:messages": ?\[\{"id|about": ?"Here is the data|chats": ?\{"(?:about|list)")'
)

# A string, which stays as it is, or else the NaN that Python writes for an empty cell.
_STRING_OR_NAN = lazy(r'("(?:[^"\\]|\\.)*+"?)|NaN')

# An escape that stays, or else half an emoji, which a program leaves when it cuts a text in UTF-16.
_ESCAPE_OR_HALF = lazy(r"(?i)(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w")

# An escaped backslash, or else an escape such as \x0C, which JSON does not have and older Telegram writes.
_BACKSLASH_OR_BYTE = lazy(r"(\\\\)|\\x(?=[0-9A-Fa-f]{2})")

# PerSum's own large fields, which hold no huge integers and are not searched for them.
_BULKY = frozenset(("sentences", "graph"))

_NOT_AN_OBJECT = 'not a JSON object; write each record as {"id": …, "text": …}'

_TOO_DEEP = f"nested more than {limits.NESTING} deep; flatten the record"


def opens_as_json(stream: Stream) -> bool:
    """Tell whether a stream opens as an object, or as an array that is empty or holds objects."""
    opening, _ = stream.opening(lambda text: bool(text.removeprefix("[").strip()))
    return bool(re.match(r"\{|\[\s*(\{|\]\s*$)", opening[:4096]))


def read(stream: Stream) -> Iterator[Entry]:
    """Give each record as a line of JSON, which `parse` turns into a record."""
    opening, encoding = stream.opening(lambda text: len(text.rstrip(" \t")) > 1)
    if not encoding.startswith("utf-8"):
        stream.recode(encoding)
    return _read_spread(stream) if _SPREAD.match(opening) else _read_lines(stream)


def _read_lines(stream: Stream) -> Iterator[Entry]:
    """Give each line that is not blank, as soon as it has arrived."""
    # The pieces of a line whose end has not come yet, and their size.
    unfinished: list[bytes] = []
    unfinished_size = 0
    number = 0
    for chunk in chain(stream.chunks, [b"\n"]):
        lines = io.BytesIO(chunk).readlines()  # several times as quick as `split`
        rest = lines.pop() if lines and not chunk.endswith(b"\n") else b""
        if lines:
            lines[0] = b"".join([*unfinished, lines[0]])
            unfinished, unfinished_size = [], 0
        last_filled = number + next((count for count in range(len(lines), 0, -1) if lines[count - 1].strip()), 0)
        for line in lines:
            number += 1
            record = line.removeprefix(codecs.BOM_UTF8).strip()  # joined files have a BOM at each seam
            if record:
                yield Entry(stream.origin.at(number), record, number == last_filled and stream.is_waiting())
        unfinished.append(rest)
        unfinished_size += len(rest)
        if unfinished_size > limits.RECORD_BYTES:
            raise RecordError(f"line {number + 1} is {TOO_LARGE}")


def _read_spread(stream: Stream) -> Iterator[Entry]:
    """Read the stream whole, and give each of its values, or each post of those that are Telegram's exports."""
    from persum_tools.intake.readers import telegram

    for number, value in enumerate(_spread_values(stream.text()), 1):
        if telegram.is_export(value):
            for post in telegram.posts(value):
                yield Entry(stream.origin.at(f"post {post['id']}"), json.dumps(post).encode())
        else:
            yield Entry(stream.origin.at(f"record {number}"), json.dumps(value).encode())


def _spread_values(text: str) -> Iterator[Any]:
    """Give the JSON values that follow one another in a text. An array gives its members."""
    if "\\x" in text:
        text = _BACKSLASH_OR_BYTE.sub(lambda found: found[1] or "\\u00", text)
    decoder, end = json.JSONDecoder(strict=False), 0
    while opening := _NOT_SPACE.search(text, end):
        try:
            value, end = decoder.raw_decode(text, opening.start())
        except ValueError as error:
            raise RecordError(f"not valid JSON ({error}); mend it, or read it as text with --from text") from error
        except RecursionError as error:
            raise RecordError(_TOO_DEEP) from error
        yield from value if isinstance(value, list) else [value]


def parse(line: bytes) -> Record:
    """Turn a line of JSON into a record, or raise a RecordError that says what is wrong with it."""
    try:
        record = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        mended = _mended(line)
        if mended != line:
            return parse(mended)
        raise RecordError(f"not valid JSON ({error.msg}, at character {error.pos + 1}); mend the line") from error
    if not isinstance(record, dict):
        raise RecordError(_NOT_AN_OBJECT)
    # orjson reads integers over 64 bits as floats, without a word. The standard library keeps them whole.
    if _has_huge_number([value for name, value in record.items() if name not in _BULKY], depth=1):
        record.update((name, value) for name, value in json.loads(line).items() if name not in _BULKY)
    return record


def _mended(line: bytes) -> bytes:
    """Give a line without half letters and half emoji, and with null for each NaN."""
    try:
        text = line.decode(errors=DROP_HALF_LETTERS)
    except UnicodeDecodeError as error:
        raise RecordError("not UTF-8; convert the file, as with `iconv -f cp1256 -t utf-8`") from error
    text = _ESCAPE_OR_HALF.sub(lambda found: found[1] or "", text)
    return _STRING_OR_NAN.sub(lambda found: found[1] or "null", text).encode()


def _has_huge_number(values: Iterable[Any], depth: int) -> bool:
    """Tell whether any of these values, however nested, is a float past 64 bits. Too deep a nesting is an error."""
    if depth > limits.NESTING:
        raise RecordError(_TOO_DEEP)
    found = False
    for value in values:
        kind = type(value)
        if kind is float:
            found |= abs(value) >= 2**63
        elif kind is list or kind is dict:
            found |= _has_huge_number(value.values() if kind is dict else value, depth + 1)
    return found
