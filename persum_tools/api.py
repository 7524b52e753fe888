"""The Python API. Options are named as the flags are: `words=100` is `--words 100`, `stem=False` is `--no-stem`."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from persum_tools import pipeline
from persum_tools.document import Document, Record
from persum_tools.errors import OptionError, RecordError
from persum_tools.errors import PersumError as PersumError
from persum_tools.evaluation.rouge import RougeOptions, score_documents
from persum_tools.formats import records, text
from persum_tools.formats.fields import FieldOptions
from persum_tools.formats.inputs import document_of, in_batches
from persum_tools.formats.stream import Entry
from persum_tools.options import Flags, Options, unknown
from persum_tools.recipe import STAGE_OPTIONS


def summarize(text: str, title: str | None = None, **options: Any) -> str:
    """The summary that `persum-summarize` prints for a text file, one sentence a line."""
    _require_string(text, "summarize")
    document = _plain_document(text, title)
    pipeline.select([document], _flags(options, *STAGE_OPTIONS.values()))
    return document.require_summary()


def summarize_records(records: Iterable[Record], **options: Any) -> Iterator[Record]:
    """The records that `persum-summarize --format jsonl` writes. On many documents, far quicker than `summarize`."""
    return _transform(records, pipeline.summarize, _flags(options, FieldOptions, *STAGE_OPTIONS.values()))


class Scores(dict[str, dict[str, float]]):
    """Each metric's p, r and f."""

    signature: str


def rouge(summary: str, references: str | Sequence[str], *, stem: bool = False, **options: Any) -> Scores:
    """What `persum-rouge` writes as `rouge`. `metrics` may be a list, or one string with commas."""
    _require_string(summary, "rouge")
    given = {"summary": summary, "references": references if isinstance(references, str) else list(references)}
    (record,) = rouge_records([given], stem=stem, **options)
    scores = Scores(record["rouge"])
    scores.signature = record["settings"]["rouge"]["signature"]
    return scores


def rouge_records(records: Iterable[Record], *, stem: bool = False, **options: Any) -> Iterator[Record]:
    """The records that `persum-rouge` writes. On many summaries, far quicker than `rouge`."""
    if isinstance(options.get("metrics"), list | tuple):
        options["metrics"] = ",".join(options["metrics"])
    return _transform(records, score_documents, _flags({**options, "stemming": stem}, FieldOptions, RougeOptions))


def _require_string(value: object, function: str) -> None:
    if not isinstance(value, str):
        raise RecordError(f"{function} takes a string, not a {type(value).__name__}; for many, use {function}_records")


def _entries(given: Iterable[Record]) -> Iterator[Entry]:
    for number, record in enumerate(given, 1):
        if not isinstance(record, Mapping):
            raise RecordError(f"record {number} is a {type(record).__name__}; give a list of dicts")
        yield Entry(f"record {number}", dict(record))


def _plain_document(content: str, title: str | None) -> Document:
    record = text.to_record(content.removeprefix("\ufeff").replace("\r\n", "\n"), title)
    return records.to_document(record or {"text": ""}, "text")


def _flags(options: Flags, *kinds: type[Options]) -> Flags:
    valid = sorted(name for kind in kinds for name in kind.names())
    for name in options.keys() - valid:
        raise OptionError(unknown("option", name, valid))
    flags = {name: os.fspath(value) if isinstance(value, os.PathLike) else value for name, value in options.items()}
    for kind in kinds:
        kind.of(flags)
    return flags


def _transform(
    given: Iterable[Record], stage: Callable[[Sequence[Document], Flags], None], flags: Flags
) -> Iterator[Record]:
    fields = FieldOptions.of(flags)
    for batch in in_batches(_entries(given)):
        documents = [document_of(entry, fields) for entry in batch]
        stage(documents, flags)
        yield from map(records.to_record, documents)
