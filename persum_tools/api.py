"""The Python API. Options are named as the flags are: `words=100` is `--words 100`, `stem=False` is `--no-stem`."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from persum_tools.core.document import Document, Record
from persum_tools.core.errors import OptionError, RecordError
from persum_tools.core.errors import PersumError as PersumError
from persum_tools.core.options import Flags, Options, unknown
from persum_tools.core.origin import Origin
from persum_tools.core.records import to_document, to_record
from persum_tools.evaluation.metrics.rouge import RougeOptions
from persum_tools.evaluation.metrics.scoring import Scoring
from persum_tools.intake.fields import FieldOptions
from persum_tools.intake.inputs import describe, document_of, in_batches
from persum_tools.intake.readers import text
from persum_tools.intake.stream import Entry
from persum_tools.pipeline.stages import stage_options
from persum_tools.pipeline.summarizing import Pipeline


class Summarizer:
    """Configured once and called many times."""

    def __init__(
        self,
        *,
        method: str | None = None,
        sentences: int | None = None,
        ratio: float | None = None,
        words: int | None = None,
        query: str | None = None,
        **options: Any,
    ) -> None:
        named = {"method": method, "sentences": sentences, "ratio": ratio, "words": words, "query": query}
        flags = _flags(named | options, FieldOptions, *stage_options().values())
        self._fields, self._pipeline = FieldOptions.of(flags), Pipeline(flags)

    def __call__(self, text: str, title: str | None = None) -> str:
        """The summary that `persum-summarize` prints for a text file, one sentence a line."""
        _require_string(text, "summarize")
        document = _plain_document(text, title)
        self._pipeline.select([document])
        return document.require_summary()

    def records(self, records: Iterable[Record]) -> Iterator[Record]:
        """The records that `persum-summarize --format jsonl` writes. On many documents, far quicker than calls."""
        return _transform(records, self._pipeline.summarize, self._fields)


class RougeScores(dict[str, dict[str, float]]):
    """Each metric's p, r and f."""

    signature: str


class Scorer:
    """Configured once and called many times. `metrics` may be a list, or one string with commas."""

    def __init__(self, *, metrics: str | Sequence[str] | None = None, stem: bool = False, **options: Any) -> None:
        named = {"metrics": ",".join(metrics) if isinstance(metrics, list | tuple) else metrics, "stemming": stem}
        self._flags = _flags(options | named, FieldOptions, RougeOptions)
        self._fields = FieldOptions.of(self._flags)

    def __call__(self, summary: str, references: str | Sequence[str]) -> RougeScores:
        """What `persum-rouge` writes as `rouge`."""
        _require_string(summary, "rouge")
        given = {"summary": summary, "references": references if isinstance(references, str) else list(references)}
        (record,) = self.records([given])
        scores = RougeScores(record["rouge"])
        scores.signature = record["settings"]["rouge"]["signature"]
        return scores

    def records(self, records: Iterable[Record]) -> Iterator[Record]:
        """The records that `persum-rouge` writes. On many summaries, far quicker than calls."""
        return _transform(records, Scoring(self._flags).score_documents, self._fields)


def summarize(text: str, title: str | None = None, **options: Any) -> str:
    return Summarizer(**options)(text, title)


def summarize_records(records: Iterable[Record], **options: Any) -> Iterator[Record]:
    return Summarizer(**options).records(records)


def rouge(summary: str, references: str | Sequence[str], **options: Any) -> RougeScores:
    return Scorer(**options)(summary, references)


def rouge_records(records: Iterable[Record], **options: Any) -> Iterator[Record]:
    return Scorer(**options).records(records)


def _require_string(value: object, function: str) -> None:
    if not isinstance(value, str):
        raise RecordError(f"{function} takes a string, not a {type(value).__name__}; for many, use {function}_records")


def _entries(given: Iterable[Record]) -> Iterator[Entry]:
    for number, record in enumerate(given, 1):
        if not isinstance(record, Mapping):
            raise RecordError(f"record {number} is a {type(record).__name__}; give a list of dicts")
        yield Entry(Origin(position=f"record {number}"), dict(record))


def _plain_document(content: str, title: str | None) -> Document:
    record = text.to_record(content.removeprefix("\ufeff").replace("\r\n", "\n"), title)
    return to_document(record or {"text": ""}, Origin(path="text"))


def _flags(options: Flags, *kinds: type[Options]) -> Flags:
    valid = frozenset().union(*(kind.names() for kind in kinds))
    for name in options.keys() - valid:
        raise OptionError(unknown("option", name, sorted(valid)))
    flags = {
        name: os.fspath(value) if isinstance(value, os.PathLike) else value
        for name, value in options.items()
        if value is not None
    }
    for kind in kinds:
        kind.of(flags)
    return flags


def _transform(
    given: Iterable[Record], stage: Callable[[Sequence[Document]], None], fields: FieldOptions
) -> Iterator[Record]:
    """Every record before a bad one comes out, and the error names the bad one."""

    def run(entries: list[Entry]) -> Iterator[Record]:
        try:
            stage(documents := [document_of(entry, fields) for entry in entries])
        except RecordError as error:
            if len(entries) == 1:
                raise RecordError(describe(entries[0], error, fields)) from None
            yield from run(entries[: len(entries) // 2])
            yield from run(entries[len(entries) // 2 :])
            return
        for document in documents:
            document.settings = deepcopy(document.settings)  # a batch shares them, and callers change theirs
            yield to_record(document)

    for batch in in_batches(_entries(given)):
        yield from run(batch)
