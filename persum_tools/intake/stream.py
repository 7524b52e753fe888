"""What readers take and give: a named stream of bytes in, entries out."""

import codecs
import io
import json
import select
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import BinaryIO, NamedTuple

from persum_tools.core import limits
from persum_tools.core.document import Document, Record
from persum_tools.core.errors import RecordError
from persum_tools.core.origin import Origin
from persum_tools.intake.refusals import ENCRYPTED, refuse_encrypted
from persum_tools.persian.encoding import decode

_CHUNK = 2**18
_SIGNATURE = 512
_CHUNKS_AHEAD = 16
_PATIENCE_SECONDS = 0.02
TOO_LARGE = f"over the limit of {limits.RECORD_BYTES >> 20} MiB; split it, or write it as JSONL, one document a line"


class Entry(NamedTuple):
    """One record as read. A JSON line stays unparsed, so that workers share that cost."""

    origin: Origin
    content: bytes | Record | Document | RecordError
    before_pause: bool = False
    """More input may be long in coming, so this should not wait for a full batch."""
    note: str = ""
    """What the user should know about a record that is good, such as that some of its pages are pictures."""


class Stream:
    def __init__(self, origin: Origin, file: BinaryIO, pipe: int | None = None) -> None:
        self.origin, self.name = origin, origin.path
        self._file, self._pipe = file, pipe
        self._read: Callable[[int], bytes] = getattr(file, "read1", file.read)
        self._ahead: deque[bytes] = deque()
        self._has_lines_at_hand = False
        self.chunks: Iterator[bytes] = iter(lambda: self._ahead.popleft() if self._ahead else self._read(_CHUNK), b"")

    def is_waiting(self) -> bool:
        """Whether the next line is yet to come down the pipe. A blank line, or part of one, does not count."""
        if self._pipe is None or self._has_lines_at_hand:
            return False
        while not any(b"\n" in chunk.lstrip() or not chunk for chunk in self._ahead):
            if len(self._ahead) >= _CHUNKS_AHEAD or not select.select([self._pipe], [], [], _PATIENCE_SECONDS)[0]:
                return True
            self._ahead.append(self._read(_CHUNK))
        return False

    def opening(self, is_enough: Callable[[str], bool]) -> tuple[str, str]:
        """The first characters, past any BOM and white space, and their Unicode encoding. Nothing is consumed."""
        head, text, encoding = b"", "", "utf-8"
        for chunk in self.chunks:
            head += chunk
            encoding = json.detect_encoding(head)
            text = head[: 4 * _CHUNK].decode(encoding, "ignore").lstrip()
            if is_enough(text) or len(head) > 4 * _CHUNK:
                break
        self.chunks = chain([head], self.chunks)
        return text, encoding

    def first_line(self) -> str:
        """In whatever encoding it has. Nothing is consumed."""
        self.opening(lambda text: "\n" in text)
        self.chunks = chain([head := next(self.chunks)], self.chunks)
        return next(decode([head])).partition("\n")[0]

    def recode(self, encoding: str) -> None:
        """Continue in UTF-8."""

        def recoded(chunks: Iterator[bytes]) -> Iterator[bytes]:
            try:
                yield from map(str.encode, codecs.iterdecode(chunks, encoding))
            except UnicodeError as error:
                raise RecordError(f"damaged {encoding} text; save the file again as UTF-8") from error

        self.chunks = recoded(self.chunks)

    def read(self) -> bytes:
        whole = bytearray()
        for chunk in self.chunks:
            whole += chunk
            if len(whole) > limits.RECORD_BYTES:
                raise RecordError(TOO_LARGE)
        return bytes(whole)

    @contextmanager
    def seekable(self) -> Iterator[BinaryIO]:
        """For a format that is read from its end: the file itself, or a copy on disk of a pipe or a compressed file."""
        if isinstance(getattr(self._file, "raw", None), io.FileIO) and self._file.seekable():
            self._file.seek(0)
            yield self._file
            return
        import tempfile

        with tempfile.TemporaryFile() as copy:
            copy.writelines(self.chunks)
            copy.seek(0)
            yield copy

    def signature(self) -> bytes:
        """The first bytes. Nothing is consumed."""
        self.chunks = chain([head := next(self.chunks, b"")], self.chunks)
        return head[:_SIGNATURE]

    def archive(self) -> io.BytesIO:
        """The content of a format that is a zip archive, if it is not too large unpacked."""
        import zipfile

        refuse_encrypted(whole := self.read())
        content = io.BytesIO(whole)
        parts = zipfile.ZipFile(content).filelist if zipfile.is_zipfile(content) else []
        if sum(part.file_size for part in parts) > limits.RECORD_BYTES:
            raise RecordError(f"unpacked, it is {TOO_LARGE}")
        if any(part.flag_bits & 1 for part in parts):
            raise RecordError(ENCRYPTED)
        content.seek(0)
        return content

    def text(self) -> str:
        return "".join(decode([self.read()]))

    def lines(self) -> Iterator[str]:
        unfinished = ""
        self.opening(lambda text: len(text) > _CHUNK // 4 or ("\n" in text and self.is_waiting()))
        for piece in decode(self.chunks):
            *lines, unfinished = (unfinished + piece).split("\n")
            last = next((place for place in reversed(range(len(lines))) if lines[place].strip()), -1)
            for place, line in enumerate(lines):
                self._has_lines_at_hand = place < last
                yield line + "\n"
            if len(unfinished) > limits.RECORD_BYTES // 8:
                raise RecordError(f"a line is {TOO_LARGE}")
        if unfinished:
            yield unfinished
