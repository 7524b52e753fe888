"""A caller's records through a stage, in batches, as the commands take theirs."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from typing import Any

from persum_tools.api.values import Records, is_missing, plain, rows_of
from persum_tools.api.wording import with_keywords
from persum_tools.core.document import Document, Record
from persum_tools.core.errors import RecordError
from persum_tools.core.origin import Origin
from persum_tools.core.records import to_record
from persum_tools.intake.fields import FieldOptions
from persum_tools.intake.halving import BadEntry, by_halves
from persum_tools.intake.inputs import BATCH_BYTES, describe, document_of, in_batches
from persum_tools.intake.stream import Entry

Stage = Callable[[Sequence[Document]], None]


def entries_of(given: Records, fields: FieldOptions, blank: str = "", name: str = "records") -> Iterator[Entry]:
    """Yield an entry for each of a caller's records, or for each row of a data frame.

    `blank` is the standard name of a field in which a missing value means an empty text, as it does in a CSV file.
    `name` is what messages call the records.
    """
    for number, row in enumerate(rows_of(given), 1):
        record = plain(row)
        if any(value is None or type(value) is float for value in record.values()):
            _mend_gaps(record, row, _columns(record, fields), blank)
        yield Entry(Origin(name, position=f"record {number}"), record)


def _mend_gaps(record: Record, row: Any, columns: Record, blank: str) -> None:
    """Undo what a data frame does to empty cells: it holds them as NaN, and makes floats of the ids beside them."""
    blank_column = columns.get(blank, "")
    if blank_column in row and is_missing(row[blank_column]):
        record[blank_column] = ""
    id_column = columns.get("id", "id")
    identifier = record.get(id_column)
    if type(identifier) is float and identifier.is_integer():
        record[id_column] = int(identifier)


def _columns(record: Record, fields: FieldOptions) -> Record:
    """Return the record's own name for each standard field."""
    try:
        return fields.standardize({name: name for name in record})
    except RecordError:  # reported with the record's number, in its turn
        return {}


def documents_of(
    entries: Iterable[Entry], stage: Stage | None, fields: FieldOptions, batch_bytes: int = BATCH_BYTES
) -> Iterator[Document]:
    """Yield each entry as a document that has been through the stage.

    A bad record raises a RecordError that names it, after every document before it has come out.
    With `batch_bytes=1`, each document is a batch of its own.
    """

    def work_on(batch: list[Entry]) -> list[Document]:
        documents = [document_of(entry, fields) for entry in batch]
        if stage:
            stage(documents)
        return documents

    for batch in in_batches(entries, batch_bytes):
        for entry in batch:
            if entry.note:
                warn(f"{entry.origin}: {entry.note}")
        for result in by_halves(work_on, batch):
            if isinstance(result, BadEntry):
                raise RecordError(describe(result.entry, result.error, fields))
            yield from result


def records_of(documents: Iterable[Document]) -> Iterator[Record]:
    for document in documents:
        document.settings = deepcopy(document.settings)  # a batch shares them, and callers change theirs
        yield to_record(document)


def warn(message: str) -> None:
    """Issue as a warning what a command would say on stderr."""
    warnings.warn(with_keywords(message), stacklevel=2)
