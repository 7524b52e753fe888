"""Files, folders and stdin to entries, and entries to documents."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from persum_tools.core.document import Document, Record
from persum_tools.core.errors import PersumError, RecordError
from persum_tools.core.options import option
from persum_tools.core.origin import Origin
from persum_tools.core.records import to_document
from persum_tools.intake import formats
from persum_tools.intake.fields import FieldOptions
from persum_tools.intake.readers import jsonl
from persum_tools.intake.recency import cutoff, is_recent, note_file_time
from persum_tools.intake.stream import Entry, Stream
from persum_tools.pipeline.stages import disown_edits

STDIN = "-"
BATCH_BYTES = 1_000_000
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")
_FORMATS = {name: reader.help for name, reader in formats.READERS.items()}


@dataclass(frozen=True)
class InputOptions(FieldOptions):
    input_format: str | None = option(None, "Read every input as this format", "NAME", flag="--from", choices=_FORMATS)
    since: str | None = option(None, "Leave out articles older than this: an age such as 24h, or a date", "WHEN")

    def check(self) -> None:
        self.earliest  # noqa: B018  # fixed now, so that every worker has the same

    @cached_property
    def earliest(self) -> datetime | None:
        return None if self.since is None else cutoff(self.since)

    def admits(self, document: Document) -> bool:
        return self.earliest is None or is_recent(document, self.earliest)


def read_entries(paths: Iterable[str], options: InputOptions) -> Iterator[Entry]:
    """Every record of every input. What cannot be read comes as an entry too, so it costs nothing else."""
    for path in paths:
        if path != STDIN and os.path.isdir(path):
            yield from _read_folder(Path(path), path, options, _own_outputs())
        else:
            yield from _read_file(path, path, options)


def _own_outputs() -> frozenset[tuple[int, int]]:
    """The files that the shell has sent stdout and stderr to, which may lie in a folder that is being read."""
    found = set()
    for descriptor in (1, 2):
        with suppress(OSError):
            found.add(_identity(os.fstat(descriptor)))
    return frozenset(found)


def _identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino


def _read_folder(
    folder: Path, argument: str, options: InputOptions, passed: frozenset[tuple[int, int]]
) -> Iterator[Entry]:
    """`passed` holds what must not be read: the output, and the folders above, to which a link may lead back."""
    from persum_tools.intake.readers import pasokh

    try:
        passed |= {_identity(folder.stat())}
        is_corpus = pasokh.is_corpus(folder)
        children = sorted(child for child in folder.iterdir() if not _is_clutter(child))
    except OSError as error:
        yield _unreadable(str(folder), argument, error)
        return
    if is_corpus:
        yield from pasokh.read(folder, argument, lambda path: _read_file(str(path), argument, options))
        return
    for child in children:
        try:
            status = child.stat()
        except OSError as error:
            yield _unreadable(str(child), argument, error)
            continue
        if _identity(status) in passed:
            continue
        if stat.S_ISDIR(status.st_mode):
            yield from _read_folder(child, argument, options, passed)
        elif stat.S_ISREG(status.st_mode):
            yield from _read_file(str(child), argument, options)


def _unreadable(path: str, argument: str, error: OSError) -> Entry:
    remedy = "check its permissions" if isinstance(error, PermissionError) else "check the path"
    remedy = "PerSum fetches nothing, so pipe it in from `curl`" if "://" in path else remedy
    return Entry(Origin(_shown(argument), _shown(path)), RecordError(f"{error.strerror}; {remedy}"))


def _is_clutter(path: Path) -> bool:
    """What systems, Word and browsers leave beside documents. A saved page keeps its images in PAGE_files."""
    page = path.name.removesuffix("_files")
    is_page_parts = page != path.name and any((path.parent / (page + end)).is_file() for end in (".html", ".htm"))
    return is_page_parts or path.name.startswith((".", "~$")) or path.name.lower() in _SYSTEM_FILES


def _read_file(path: str, argument: str, options: InputOptions) -> Iterator[Entry]:
    from xopen import xopen

    origin = Origin(_shown(argument), _shown(path))
    try:
        raw = open(sys.stdin.fileno() if path == STDIN else path, "rb", closefd=path != STDIN)  # noqa: SIM115
    except OSError as error:
        yield _unreadable(path, argument, error)
        return
    try:
        with raw:
            if path != STDIN and stat.S_ISREG((status := os.fstat(raw.fileno())).st_mode):
                origin = origin._replace(file_time=status.st_mtime)
            pipe = None if raw.seekable() else raw.fileno()
            yield from formats.read(Stream(origin, xopen(raw, "rb", threads=0), pipe), options.input_format)
    except RecordError as error:
        yield Entry(origin, error)
    except (PersumError, MemoryError):
        raise
    except BaseException as error:  # each decompressor and parser has errors of its own, and those in Rust panic
        is_panic = type(error).__name__ == "PanicException"
        if not (is_panic or isinstance(error, Exception)):
            raise
        detail = "" if is_panic or isinstance(error, LookupError) else " ".join(str(error).split())
        yield Entry(origin, RecordError(f"damaged or cut short{detail and f' ({detail})'}; save or fetch it again"))


def _shown(path: str) -> str:
    return "stdin" if path == STDIN else os.fsencode(path).decode(errors="backslashreplace")


def record_of(entry: Entry) -> Record:
    if isinstance(entry.content, RecordError):
        raise entry.content
    assert not isinstance(entry.content, Document)
    return jsonl.parse(entry.content) if isinstance(entry.content, bytes) else entry.content


def document_of(entry: Entry, options: FieldOptions) -> Document:
    if isinstance(entry.content, Document):
        return entry.content
    document = to_document(options.standardize(record_of(entry)), entry.origin)
    if entry.origin.is_whole_file:
        note_file_time(document)
    disown_edits(document)
    return document


def describe(entry: Entry, error: RecordError, options: FieldOptions) -> str:
    """A bad record's message, with its place and its id."""
    try:
        content = entry.content
        name = content.id if isinstance(content, Document) else options.standardize(record_of(entry)).get("id")
    except RecordError:
        name = None
    return (
        f"{entry.origin}: {error}"
        if name in (None, str(entry.origin))
        else f"{entry.origin}: id {str(name)[:80]}: {error}"
    )


def in_batches(entries: Iterable[Entry], size: int = BATCH_BYTES) -> Iterator[list[Entry]]:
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
    if isinstance(content, bytes):
        return len(content)
    if isinstance(content, Document):
        values: Iterable[object] = [content.text, content.summary, *(content.references or ())]
    else:
        values = content.values() if isinstance(content, dict) else ()
    return 200 + 2 * sum(len(value) for value in values if isinstance(value, str))
