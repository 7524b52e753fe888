"""Files to records, and texts to sentences."""

import os
from collections.abc import Iterable, Iterator
from typing import Any

from persum_tools.api.batches import documents_of, entries_of, records_of
from persum_tools.api.values import Records, flags_of, text_of
from persum_tools.core.document import Record
from persum_tools.intake.fields import FieldOptions
from persum_tools.intake.inputs import InputOptions, read_entries
from persum_tools.persian.sentences import split_sentences
from persum_tools.pipeline import preparing

FilePath = str | os.PathLike[str]


def read(paths: FilePath | Iterable[FilePath], **options: Any) -> Iterator[Record]:
    """The records that `persum-read` writes for these files and folders. `input_format` is `--from`."""
    inputs = InputOptions.of(flags_of(options, (InputOptions,)))
    names = [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    return records_of(filter(inputs.admits, documents_of(read_entries(names, inputs), None, inputs)))


def split(text: str) -> list[str]:
    """The text's sentences, as they stand in it."""
    text = text_of(text, "split")
    return [text[start:end] for start, end in split_sentences(text)]


def split_records(records: Records, **options: Any) -> Iterator[Record]:
    """The records that `persum-split` writes."""
    fields = FieldOptions.of(flags_of(options, (FieldOptions,)))
    return records_of(documents_of(entries_of(records, fields, "text"), preparing.split, fields))
