"""A program that writes the rows of a Parquet or Arrow file as JSONL.

The file is its standard input, and its one argument is the layout: parquet, feather or stream.
"""

import sys
from contextlib import suppress
from decimal import Decimal
from functools import partial
from typing import Any

import orjson
from arro3.core import DataType
from arro3.io import read_ipc, read_ipc_stream, read_parquet

# How many rows are turned into Python's values at a time.
_ROWS_AT_ONCE = 256

# The column in which pandas keeps an index that has no name.
_PANDAS_INDEX = "__index_level_0__"

_READERS: dict[str, Any] = {
    "parquet": partial(read_parquet, batch_size=_ROWS_AT_ONCE),
    "feather": read_ipc,
    "stream": read_ipc_stream,
}


def main(layout: str) -> None:
    for batch in _READERS[layout](sys.stdin.buffer):
        names = [name for name in batch.column_names if name != _PANDAS_INDEX]
        for start in range(0, batch.num_rows, _ROWS_AT_ONCE):
            part = batch.slice(start, min(_ROWS_AT_ONCE, batch.num_rows - start))
            for row in zip(*(_values(part.column(name)) for name in names), strict=True):
                record = dict(zip(names, row, strict=True))
                options = orjson.OPT_APPEND_NEWLINE | orjson.OPT_PASSTHROUGH_DATETIME
                sys.stdout.buffer.write(orjson.dumps(record, _as_json, options))


def _values(column: Any) -> Any:
    """List a column's values. A type that Python has no values for, such as an interval, gives text or else nulls."""
    with suppress(BaseException):  # a panic in Rust is no Exception
        return column.to_pylist()
    with suppress(BaseException):
        return column.cast(DataType.string()).to_pylist()
    return [None for _ in range(len(column))]


def _as_json(value: Any) -> Any:
    """Give a value that JSON lacks as an export of the table would have it. Bytes that are no text are null."""
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, bytes):
        with suppress(UnicodeDecodeError):
            return value.decode()
        return None
    return value.isoformat() if hasattr(value, "isoformat") else str(value)


if __name__ == "__main__":
    main(sys.argv[1])
