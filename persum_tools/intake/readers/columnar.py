"""Parquet and Arrow, as data sets are published: a record a row, read in batches."""

import math
import os
from collections.abc import Iterable, Iterator
from datetime import date, time
from decimal import Decimal
from typing import Any

from persum_tools.core import limits
from persum_tools.core.errors import RecordError
from persum_tools.intake.refusals import ENCRYPTED
from persum_tools.intake.stream import TOO_LARGE, Entry, Stream

_ROWS_AT_ONCE = 256
_PANDAS_INDEX = "__index_level_0__"


def read_parquet(stream: Stream) -> Iterator[Entry]:
    from arro3.io import read_parquet

    with stream.seekable() as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 4))
        if (mark := file.read()) == b"PARE":
            raise RecordError(ENCRYPTED)
        if mark != b"PAR1":
            raise RecordError("cut short, or no Parquet file; fetch it again")
        yield from _entries(stream, read_parquet(file, batch_size=_ROWS_AT_ONCE))


def read_arrow(stream: Stream) -> Iterator[Entry]:
    """Feather files have a signature. The files of Hugging Face's `datasets` are streams, with none."""
    from arro3.io import read_ipc, read_ipc_stream

    with stream.seekable() as file:
        read = read_ipc if file.read(6) == b"ARROW1" else read_ipc_stream
        file.seek(0)
        yield from _entries(stream, read(file))


def _entries(stream: Stream, batches: Iterable[Any]) -> Iterator[Entry]:
    number = 0
    for batch in batches:
        names = [name for name in batch.column_names if name != _PANDAS_INDEX]
        for start in range(0, batch.num_rows, _ROWS_AT_ONCE):
            part = batch.slice(start, min(_ROWS_AT_ONCE, batch.num_rows - start))
            for row in zip(*(part.column(name).to_pylist() for name in names), strict=True):
                number += 1
                is_too_large = sum(len(value) for value in row if isinstance(value, str)) > limits.RECORD_BYTES // 2
                record = dict(zip(names, map(_as_json, row), strict=True))
                yield Entry(stream.origin.at(number), RecordError(TOO_LARGE) if is_too_large else record)


def _as_json(value: Any) -> Any:
    """The value as a JSONL export of the same table would have it. Bytes that are no text, as an image's, are null."""
    match value:
        case str() | int() | None:
            return value
        case float() | Decimal():
            return float(value) if math.isfinite(value) else None
        case list() | tuple():
            return list(map(_as_json, value))
        case dict():
            return {name: _as_json(item) for name, item in value.items()}
        case date() | time():
            return value.isoformat()
        case bytes():
            try:
                return value.decode()
            except UnicodeDecodeError:
                return None
    return str(value)
