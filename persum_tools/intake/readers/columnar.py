"""Parquet and Arrow, as data sets are published: a record for each row.

The rows are read by `columnar_rows`, in a process of its own. On a damaged file, or a type that it lacks, the Rust
library prints a panic, and may abort its process.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from typing import BinaryIO

from persum_tools.core import limits
from persum_tools.core.errors import RecordError
from persum_tools.intake.refusals import ENCRYPTED
from persum_tools.intake.stream import TOO_LARGE, Entry, Stream


def read_parquet(stream: Stream) -> Iterator[Entry]:
    """Give each row of a Parquet file."""
    with stream.seekable() as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - 4))
        closing_mark = file.read()
        if closing_mark == b"PARE":
            raise RecordError(ENCRYPTED)
        if closing_mark != b"PAR1":
            raise RecordError("cut short, or no Parquet file; fetch it again")
        yield from _read_rows(stream, file, "parquet")


def read_arrow(stream: Stream) -> Iterator[Entry]:
    """Give each row of a Feather file, or of an Arrow stream such as Hugging Face's `datasets` writes."""
    with stream.seekable() as file:
        yield from _read_rows(stream, file, "feather" if file.read(6) == b"ARROW1" else "stream")


def _read_rows(stream: Stream, file: BinaryIO, layout: str) -> Iterator[Entry]:
    """Run `columnar_rows` on the file, and give each line of JSON that it writes."""
    os.lseek(file.fileno(), 0, os.SEEK_SET)
    with subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.columnar_rows", layout],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        stdin=file,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        for number, line in enumerate(process.stdout or (), 1):
            is_too_large = len(line) > limits.RECORD_BYTES
            yield Entry(stream.origin.at(number), RecordError(TOO_LARGE) if is_too_large else line)
    if process.returncode:
        raise RecordError("damaged or cut short; save or fetch it again")
