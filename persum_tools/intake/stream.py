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

# The end of the message for a file or a line that is too large.
TOO_LARGE = f"over the limit of {limits.RECORD_BYTES >> 20} MiB; split it, or write it as JSONL, one document a line"

# At most this many bytes are read at a time.
_CHUNK = 2**18

# At most this many bytes are looked at to tell what a text is.
_LONGEST_OPENING = 4 * _CHUNK

# The encoding of a text that is read line by line is told from this many characters, unless its pipe pauses first.
_ENCODING_SAMPLE = _CHUNK // 4

# A binary format shows itself within this many bytes.
_SIGNATURE = 512

# At most this many chunks are read ahead, to see whether a whole line has arrived.
_CHUNKS_AHEAD = 16

# A pipe that is silent for this long has paused.
_PATIENCE_SECONDS = 0.02


class Entry(NamedTuple):
    """One record as read, or the error that stands in its place."""

    origin: Origin
    # A line of JSON stays unparsed, as bytes, so that workers share that cost.
    content: bytes | Record | Document | RecordError
    # More input may be long in coming, so this should not wait for a full batch.
    before_pause: bool = False
    # What the user should know though the record is good, such as that some of its pages are pictures.
    note: str = ""


class Stream:
    """An input's bytes, which can be looked into before they are read.

    `chunks` gives what has not been consumed yet. `pipe` is the file's descriptor if it is a pipe, which may pause.
    """

    def __init__(self, origin: Origin, file: BinaryIO, pipe: int | None = None) -> None:
        self.origin, self.name = origin, origin.path
        self._file, self._pipe = file, pipe
        # `read1` gives what has arrived, where `read` would wait for a full chunk.
        self._read: Callable[[int], bytes] = getattr(file, "read1", file.read)
        self._read_ahead: deque[bytes] = deque()
        self._has_lines_at_hand = False
        # Its text has turned out to end in the middle of a letter.
        self.is_cut_short = False
        self.chunks: Iterator[bytes] = iter(self._next_chunk, b"")

    def is_waiting(self) -> bool:
        """Tell whether the next line is yet to come down the pipe. A blank line, or part of one, does not count."""
        if self._pipe is None or self._has_lines_at_hand:
            return False
        while not any(b"\n" in chunk.lstrip() or not chunk for chunk in self._read_ahead):
            if len(self._read_ahead) >= _CHUNKS_AHEAD:
                return True
            has_more, _, _ = select.select([self._pipe], [], [], _PATIENCE_SECONDS)
            if not has_more:
                return True
            self._read_ahead.append(self._read(_CHUNK))
        return False

    def signature(self) -> bytes:
        """Give the first bytes, without consuming them."""
        return self._peek()[:_SIGNATURE]

    def opening(self, is_enough: Callable[[str], bool]) -> tuple[str, str]:
        """Give the first characters, past any BOM and white space, and the Unicode encoding that they were read in.

        They are read until `is_enough` holds for them. They are not consumed, but become the next chunk.
        """
        head, text, encoding = b"", "", "utf-8"
        for chunk in self.chunks:
            head += chunk
            encoding = json.detect_encoding(head)
            text = head[:_LONGEST_OPENING].decode(encoding, "ignore").lstrip()
            if is_enough(text) or len(head) > _LONGEST_OPENING:
                break
        self.chunks = chain([head], self.chunks)
        return text, encoding

    def first_line(self) -> str:
        """Give the first line, in whatever encoding it has, without consuming it."""
        self.opening(lambda text: "\n" in text)
        return next(decode([self._peek()])).partition("\n")[0]

    def recode(self, encoding: str) -> None:
        """Have `chunks` give in UTF-8 what the input has in this encoding."""

        def recoded(chunks: Iterator[bytes]) -> Iterator[bytes]:
            try:
                yield from map(str.encode, codecs.iterdecode(chunks, encoding))
            except UnicodeError as error:
                raise RecordError(f"damaged {encoding} text; save the file again as UTF-8") from error

        self.chunks = recoded(self.chunks)

    def read(self) -> bytes:
        """Give all the bytes, or raise a RecordError if they are too many to hold."""
        whole = bytearray()
        for chunk in self.chunks:
            whole += chunk
            if len(whole) > limits.RECORD_BYTES:
                raise RecordError(TOO_LARGE)
        return bytes(whole)

    def text(self) -> str:
        """Give the whole text, with Unix line ends."""
        return "".join(decode([self.read()], self._mark_cut_short))

    def lines(self) -> Iterator[str]:
        """Give each line with its line end, as soon as it has arrived."""
        self.opening(lambda text: len(text) > _ENCODING_SAMPLE or ("\n" in text and self.is_waiting()))
        unfinished = ""
        for piece in decode(self.chunks, self._mark_cut_short):
            *lines, unfinished = (unfinished + piece).split("\n")
            last_filled = next((place for place in reversed(range(len(lines))) if lines[place].strip()), -1)
            for place, line in enumerate(lines):
                self._has_lines_at_hand = place < last_filled
                yield line + "\n"
            if len(unfinished) > limits.RECORD_BYTES // 8:
                raise RecordError(f"a line is {TOO_LARGE}")
        if unfinished:
            yield unfinished

    def archive(self) -> io.BytesIO:
        """Give all the bytes of what may be a zip archive, unless it is encrypted or too large when unpacked."""
        import zipfile

        whole = self.read()
        refuse_encrypted(whole)
        content = io.BytesIO(whole)
        parts = zipfile.ZipFile(content).filelist if zipfile.is_zipfile(content) else []
        if sum(part.file_size for part in parts) > limits.RECORD_BYTES:
            raise RecordError(f"unpacked, it is {TOO_LARGE}")
        if any(part.flag_bits & 1 for part in parts):  # the lowest bit marks a part with a password
            raise RecordError(ENCRYPTED)
        content.seek(0)
        return content

    @contextmanager
    def seekable(self) -> Iterator[BinaryIO]:
        """Give a file on disk, for a format that is read from its end: the input itself, or else a copy of it."""
        if isinstance(getattr(self._file, "raw", None), io.FileIO) and self._file.seekable():
            self._file.seek(0)
            yield self._file
            return
        import tempfile

        with tempfile.TemporaryFile() as copy:
            copy.writelines(self.chunks)
            copy.seek(0)
            yield copy

    def _mark_cut_short(self) -> None:
        self.is_cut_short = True

    def _next_chunk(self) -> bytes:
        return self._read_ahead.popleft() if self._read_ahead else self._read(_CHUNK)

    def _peek(self) -> bytes:
        """Give the next chunk, without consuming it."""
        chunk = next(self.chunks, b"")
        self.chunks = chain([chunk], self.chunks)
        return chunk
