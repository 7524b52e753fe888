"""Files, folders and stdin to entries, and entries to documents."""

import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from persum_tools.core.document import Document, Record
from persum_tools.core.errors import PersumError, RecordError
from persum_tools.core.options import option
from persum_tools.core.origin import Origin
from persum_tools.core.records import to_document
from persum_tools.intake import formats
from persum_tools.intake.fields import FieldOptions
from persum_tools.intake.readers import jsonl
from persum_tools.intake.recency import PeriodOptions, note_file_time
from persum_tools.intake.stream import Entry, Stream
from persum_tools.pipeline.stages import disown_edits

# The name that stands for standard input among a command's files.
STDIN = "-"

# About this much input is processed at a time.
BATCH_BYTES = 1_000_000

_FORMAT_HELP = {name: reader.help for name, reader in formats.READERS.items()}


@dataclass(frozen=True)
class InputOptions(PeriodOptions, FieldOptions):
    input_format: str | None = option(
        None, "Read every input as this format", "NAME", flag="--from", choices=_FORMAT_HELP
    )


def read_entries(paths: Iterable[str], options: InputOptions) -> Iterator[Entry]:
    """Give every record of these files and folders.

    What cannot be read comes as an entry too, with the error as its content, so that it costs nothing else.
    """
    for path in paths:
        if path != STDIN and os.path.isdir(path):
            yield from _read_folder(path, options)
        else:
            yield from _read_file(path, path, options)


def read_opened(raw: BinaryIO, origin: Origin, options: InputOptions) -> Iterator[Entry]:
    """Give every record of an open binary file, which may be compressed, and then any error as a last entry."""
    from xopen import xopen

    try:
        pipe = raw.fileno() if not raw.seekable() and isinstance(getattr(raw, "raw", raw), io.FileIO) else None
        stream = Stream(origin, xopen(raw, "rb", threads=0), pipe)
        yield from formats.read(stream, options.input_format)
        if stream.is_cut_short:
            raise RecordError("its UTF-8 text ends in the middle of a letter, so it is cut short; fetch it again")
    except RecordError as error:
        yield Entry(origin, error)
    except (PersumError, MemoryError):
        raise
    except BaseException as error:  # each decompressor and parser has errors of its own, and those in Rust panic
        is_panic = type(error).__name__ == "PanicException"
        if not (is_panic or isinstance(error, Exception)):
            raise
        is_telling = str(error).strip() and not is_panic and not isinstance(error, LookupError)
        detail = f" ({' '.join(str(error).split())})" if is_telling else ""
        yield Entry(origin, RecordError(f"damaged or cut short{detail}; save or fetch it again"))


def _read_file(path: str, argument: str, options: InputOptions) -> Iterator[Entry]:
    """Read one file, or stdin. `argument` is what the user named: the file itself, or a folder above it."""
    origin = Origin(_shown(argument), _shown(path))
    try:
        raw = open(sys.stdin.fileno() if path == STDIN else path, "rb", closefd=path != STDIN)  # noqa: SIM115
    except OSError as error:
        yield _unreadable(path, argument, error)
        return
    with raw:
        status = os.fstat(raw.fileno())
        if path != STDIN and stat.S_ISREG(status.st_mode):
            origin = origin._replace(file_time=status.st_mtime)
        yield from read_opened(raw, origin, options)


def _read_folder(folder: str, options: InputOptions) -> Iterator[Entry]:
    """Read a folder's documents. Pictures and recordings beside them are counted in a note on the last entry."""
    from persum_tools.intake import folders
    from persum_tools.intake.readers import pasokh

    attachments: list[Path] = []

    def read_file(path: Path) -> Iterator[Entry]:
        return _read_file(str(path), folder, options)

    def read_members() -> Iterator[Entry]:
        for path, kind in folders.walk(Path(folder)):
            if isinstance(kind, OSError):
                yield _unreadable(str(path), folder, kind)
            elif kind == "corpus":
                yield from pasokh.read(path, folder, read_file)
            elif kind == "attachment":
                attachments.append(path)
            else:
                yield from read_file(path)

    entries = read_members()
    last = next(entries, None)
    if last is None:  # with nothing else to read, each attachment is refused with its remedy
        for path in attachments:
            yield from read_file(path)
        return
    for entry in entries:
        yield last
        last = entry
    if attachments:
        passed_over = (
            f"pictures and other files with no text in {_shown(folder)} were passed over: "
            f"{len(attachments):,}, such as {_shown(attachments[0].name)}"
        )
        last = last._replace(note=f"{last.note}; {passed_over}" if last.note else passed_over)
    yield last


def _unreadable(path: str, argument: str, error: OSError) -> Entry:
    """Make the entry for a path that the system would not open."""
    if "://" in path:
        remedy = "PerSum fetches nothing, so pipe it in from `curl`"
    elif isinstance(error, PermissionError):
        remedy = "check its permissions"
    else:
        remedy = "check the path"
    return Entry(Origin(_shown(argument), _shown(path)), RecordError(f"{error.strerror}; {remedy}"))


def _shown(path: str) -> str:
    """Write a path as ids and messages show it. Bytes that are not UTF-8 become escapes."""
    return "stdin" if path == STDIN else os.fsencode(path).decode(errors="backslashreplace")


def record_of(entry: Entry) -> Record:
    """Give an entry's record under its own field names, or raise the error that the entry holds."""
    if isinstance(entry.content, RecordError):
        raise entry.content
    assert not isinstance(entry.content, Document)
    return jsonl.parse(entry.content) if isinstance(entry.content, bytes) else entry.content


def document_of(entry: Entry, options: FieldOptions) -> Document:
    """Give an entry as a checked document, with its fields under PerSum's names, or raise a RecordError."""
    if isinstance(entry.content, Document):
        return entry.content
    document = to_document(options.standardize(record_of(entry)), entry.origin)
    if entry.origin.is_whole_file:
        note_file_time(document)
    disown_edits(document)
    return document


def describe(entry: Entry, error: RecordError, options: FieldOptions) -> str:
    """Write the message for a bad record, with its place and, if it has one of its own, its id."""
    try:
        content = entry.content
        record_id = content.id if isinstance(content, Document) else options.standardize(record_of(entry)).get("id")
    except RecordError:
        record_id = None
    if record_id in (None, str(entry.origin)):
        return f"{entry.origin}: {error}"
    return f"{entry.origin}: id {str(record_id)[:80]}: {error}"


def in_batches(entries: Iterable[Entry], size: int = BATCH_BYTES) -> Iterator[list[Entry]]:
    """Gather entries into lists of about `size` bytes. A list ends early where a pipe pauses."""
    batch, filled = [], 0
    for entry in entries:
        batch.append(entry)
        filled += _size(entry.content)
        if filled >= size or entry.before_pause:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch


def _size(content: object) -> int:
    """Estimate the bytes that an entry's content would take as JSON. A Persian letter takes two."""
    if isinstance(content, bytes):
        return len(content)
    if isinstance(content, Document):
        values: Iterable[object] = [content.text, content.summary, *(content.references or ())]
    else:
        values = content.values() if isinstance(content, dict) else ()
    return 200 + 2 * sum(len(value) for value in values if isinstance(value, str))
