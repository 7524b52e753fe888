"""A caller's records through a stage, in batches, as the commands take theirs."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy

from persum_tools.api.values import Records, is_missing, plain, rows_of
from persum_tools.core.document import Document, Record
from persum_tools.core.errors import RecordError
from persum_tools.core.origin import Origin
from persum_tools.core.records import to_record
from persum_tools.intake.fields import FieldOptions
from persum_tools.intake.inputs import describe, document_of, in_batches
from persum_tools.intake.stream import Entry

Stage = Callable[[Sequence[Document]], None]


def entries_of(given: Records, fields: FieldOptions, blank: str = "", name: str = "records") -> Iterator[Entry]:
    """A frame holds an empty cell as NaN, and in the field `blank` that is an empty text, as it is in a CSV file."""
    for number, row in enumerate(rows_of(given), 1):
        record = plain(row)
        if any(value is None or type(value) is float for value in record.values()):
            columns = _columns(record, fields)
            if (column := columns.get(blank, "")) in row and is_missing(row[column]):
                record[column] = ""
            if type(value := record.get(column := columns.get("id", "id"))) is float and value.is_integer():
                record[column] = int(value)  # one gap makes floats of a column of whole numbers
        yield Entry(Origin(name, position=f"record {number}"), record)


def _columns(record: Record, fields: FieldOptions) -> Record:
    """The record's own name for each standard field."""
    try:
        return fields.standardize({name: name for name in record})
    except RecordError:  # reported with the record's number, in its turn
        return {}


def documents_of(entries: Iterable[Entry], stage: Stage | None, fields: FieldOptions) -> Iterator[Document]:
    """Every document before a bad one comes out, and the error names the bad one."""

    def run(batch: list[Entry]) -> Iterator[Document]:
        try:
            documents = [document_of(entry, fields) for entry in batch]
            if stage:
                stage(documents)
        except RecordError as error:
            if len(batch) == 1:
                raise RecordError(describe(batch[0], error, fields)) from None
            yield from run(batch[: len(batch) // 2])
            yield from run(batch[len(batch) // 2 :])
        else:
            yield from documents

    for batch in in_batches(entries):
        yield from run(batch)


def records_of(documents: Iterable[Document]) -> Iterator[Record]:
    for document in documents:
        document.settings = deepcopy(document.settings)  # a batch shares them, and callers change theirs
        yield to_record(document)


def warn(message: str) -> None:
    """What a command would say on stderr."""
    warnings.warn(message, stacklevel=2)
