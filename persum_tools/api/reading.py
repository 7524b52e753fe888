"""Files to records, and texts to sentences."""

import io
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, BinaryIO

from persum_tools.api.batches import documents_of, entries_of, records_of
from persum_tools.api.values import Records, flags_of, text_of
from persum_tools.api.wording import in_python_terms
from persum_tools.core.document import Document, Record
from persum_tools.core.errors import PersumError, RecordError
from persum_tools.core.origin import Origin
from persum_tools.intake.fields import FieldOptions
from persum_tools.intake.inputs import InputOptions, read_entries, read_opened
from persum_tools.intake.recency import PeriodOptions, is_dated
from persum_tools.intake.stream import Entry
from persum_tools.pipeline import preparing

# The path of a file or folder, a file's content, or a file that is open for reading bytes.
Input = str | os.PathLike[str] | bytes | BinaryIO


@in_python_terms
def read(paths: Input | Iterable[Input], *, name: str | None = None, **options: Any) -> Iterator[Record]:
    """Yield the records that `persum-read` writes for one input, or for each of a list of them.

    Bytes and open files are read as stdin is, so their format is told from their content unless `input_format` gives
    it. `name` is the file name that they go by: it makes their ids, and its extension can tell the format too.
    """
    inputs = InputOptions.of(flags_of(options, [InputOptions]))
    is_list = isinstance(paths, Iterable) and not isinstance(paths, str | bytes | bytearray) and not _is_open(paths)
    given: list[Any] = list(paths) if is_list else [paths]  # type: ignore[arg-type]

    def entries() -> Iterator[Entry]:
        for number, one in enumerate(given, 1):
            if isinstance(one, str | os.PathLike):
                yield from read_entries([os.fspath(one)], inputs)
            else:
                own_name = name or (f"bytes-{number}" if is_list else "bytes")
                yield from read_opened(io.BytesIO(_content_of(one)), Origin(own_name, own_name), inputs)

    return records_of(documents_of(in_period(entries(), inputs, inputs), None, inputs))


@in_python_terms
def split(text: str) -> list[str]:
    """List a text's sentences, as they stand in it. They are those of `persum-split`."""
    text = text_of(text, "split")
    return [text[start:end] for start, end in preparing.sentences_of(text, 0, len(text))]


@in_python_terms
def split_records(records: Records, **options: Any) -> Iterator[Record]:
    """Yield the records with their sentences, as `persum-split` writes them."""
    flags = flags_of(options, [FieldOptions, PeriodOptions])
    fields = FieldOptions.of(flags)
    entries = in_period(entries_of(records, fields, "text"), PeriodOptions.of(flags), fields)
    return records_of(documents_of(entries, preparing.split, fields))


def in_period(entries: Iterable[Entry], period: PeriodOptions, fields: FieldOptions) -> Iterator[Entry]:
    """Yield the entries that `since` and `until` admit. As in the commands, it is an error if none has a date."""
    if period.period_flag is None:
        yield from entries
        return

    def check_dates(documents: Sequence[Document]) -> None:
        # As a stage, so that the error for an unreadable date names its record.
        for document in documents:
            period.admits(document)

    has_record = has_date = False
    for document in documents_of(entries, check_dates, fields):
        has_record, has_date = True, has_date or is_dated(document)
        if period.admits(document):
            yield Entry(document.origin, document)
    if has_record and not has_date:
        raise PersumError(
            f"{period.period_flag} found no date in any record; name the field that holds it with --date-field"
        )


def _is_open(given: object) -> bool:
    return hasattr(given, "read")


def _content_of(given: Any) -> bytes:
    """Give the content of an open file, or bytes as they are."""
    content = given.read() if _is_open(given) else given
    if isinstance(content, str):
        raise RecordError('the file is open for text; open it with "rb", or give its path')
    if not isinstance(content, bytes | bytearray):
        raise RecordError(f"read takes a path, bytes or an open file, not a {type(given).__name__}")
    return bytes(content)
