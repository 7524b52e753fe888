"""JSON: one record a line, an array of records, or records spread over lines as `jq` prints them."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from typing import Any

import orjson

from persum_tools.core import limits
from persum_tools.core.document import Record
from persum_tools.core.errors import RecordError
from persum_tools.intake.stream import TOO_LARGE, Entry, Stream

_NOT_SPACE = re.compile(r"\S")
_SPREAD = re.compile(r'\[|\{[ \t]*[\r\n]|\{.{0,400}?"(?:messages": ?\[\{"id|about": ?"Here is the data)')
"""The last is a Telegram export on one line."""
_STRING_OR_NAN = rb'("(?:[^"\\]|\\.)*+"?)|NaN'
_BULKY = frozenset(("sentences", "graph"))
_NOT_AN_OBJECT = 'not a JSON object; write each record as {"id": …, "text": …}'
_TOO_DEEP = f"nested more than {limits.NESTING} deep; flatten the record"


def opens_as_json(stream: Stream) -> bool:
    opening, _ = stream.opening(lambda text: bool(text.removeprefix("[").strip()))
    return bool(re.match(r"\{|\[\s*(\{|\]\s*$)", opening[:4096]))


def read(stream: Stream) -> Iterator[Entry]:
    opening, encoding = stream.opening(lambda text: len(text.rstrip(" \t")) > 1)
    if not encoding.startswith("utf-8"):
        stream.recode(encoding)
    return _read_spread(stream) if _SPREAD.match(opening) else _read_lines(stream)


def _read_lines(stream: Stream) -> Iterator[Entry]:
    unfinished: list[bytes] = []
    number = size = 0
    for chunk in _with_final_line_end(stream.chunks):
        lines = io.BytesIO(chunk).readlines()  # several times as quick as `split`
        rest = lines.pop() if lines and not chunk.endswith(b"\n") else b""
        if lines:
            lines[0] = b"".join([*unfinished, lines[0]])
            unfinished, size = [], 0
        last = number + next((place for place in range(len(lines), 0, -1) if lines[place - 1].strip()), 0)
        for line in lines:
            number += 1
            if line := line.removeprefix(codecs.BOM_UTF8).strip():  # joined files have a BOM at each seam
                yield Entry(stream.origin.at(number), line, number == last and stream.is_waiting())
        unfinished.append(rest)
        if (size := size + len(rest)) > limits.RECORD_BYTES:
            raise RecordError(f"line {number + 1} is {TOO_LARGE}")


def _with_final_line_end(chunks: Iterator[bytes]) -> Iterator[bytes]:
    yield from chunks
    yield b"\n"


def _spread_values(stream: Stream) -> Iterator[Any]:
    text, end = stream.text(), 0
    while opening := _NOT_SPACE.search(text, end):
        try:
            value, end = json.JSONDecoder().raw_decode(text, opening.start())
        except ValueError as error:
            raise RecordError(f"not valid JSON ({error}); mend it, or read it as text with --from text") from error
        except RecursionError as error:
            raise RecordError(_TOO_DEEP) from error
        yield from value if isinstance(value, list) else [value]


def _read_spread(stream: Stream) -> Iterator[Entry]:
    for number, value in enumerate(_spread_values(stream), 1):
        if _is_telegram_export(value):
            from persum_tools.intake.readers.telegram import posts

            yield from (
                Entry(stream.origin.at(f"post {post['id']}"), json.dumps(post).encode()) for post in posts(value)
            )
        else:
            yield Entry(stream.origin.at(f"record {number}"), json.dumps(value).encode())


def _is_telegram_export(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    is_account = isinstance(value.get("chats"), dict) and "list" in value["chats"]
    return is_account or (value.keys() - {"name"} == {"type", "id", "messages"} and isinstance(value["messages"], list))


def parse(line: bytes) -> Record:
    try:
        record = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        if "UTF-8" in error.msg:
            raise RecordError("not UTF-8; convert the file, as with `iconv -f cp1256 -t utf-8`") from error
        if b"NaN" in line and (mended := re.sub(_STRING_OR_NAN, lambda found: found[1] or b"null", line)) != line:
            return parse(mended)  # Python writes an empty cell so
        raise RecordError(f"not valid JSON ({error.msg}, at character {error.pos + 1}); mend the line") from error
    if not isinstance(record, dict):
        raise RecordError(_NOT_AN_OBJECT)
    # orjson reads integers over 64 bits as floats, without a word.
    if _has_huge_number([value for name, value in record.items() if name not in _BULKY], 1):
        record.update((name, value) for name, value in json.loads(line).items() if name not in _BULKY)
    return record


def _has_huge_number(values: Any, depth: int) -> bool:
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
