"""Texts to summaries."""

from collections.abc import Iterator
from typing import Any

from persum_tools.api.batches import documents_of, entries_of, records_of
from persum_tools.api.values import Kinds, Records, Reuse, flags_of, plain, text_of
from persum_tools.core.document import Record
from persum_tools.core.origin import Origin
from persum_tools.core.records import to_document
from persum_tools.intake.fields import FieldOptions
from persum_tools.intake.readers.text import to_record
from persum_tools.pipeline.stages import stage_options
from persum_tools.pipeline.summarizing import Pipeline

_KINDS: Kinds = [FieldOptions, *stage_options().values()]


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
        flags = flags_of(named | options, _KINDS)
        self._fields, self._pipeline = FieldOptions.of(flags), Pipeline(flags)

    def __call__(self, text: str, title: str | None = None) -> str:
        """The summary that `persum-summarize` prints for a text file, one sentence a line."""
        content = text_of(text, "summarize").removeprefix("\ufeff").replace("\r\n", "\n")
        document = to_document(to_record(content, plain(title)) or {"text": ""}, Origin(path="text"))
        self._pipeline.select([document])
        return document.require_summary()

    def records(self, records: Records) -> Iterator[Record]:
        """The records that `persum-summarize --format jsonl` writes."""
        entries = entries_of(records, self._fields, "text")
        return records_of(documents_of(entries, self._pipeline.summarize, self._fields))


_SUMMARIZERS = Reuse(Summarizer, _KINDS)


def summarize(text: str, title: str | None = None, **options: Any) -> str:
    """One text's summary, a sentence a line. The options are `Summarizer`'s."""
    return _SUMMARIZERS.made(options)(text, title)


def summarize_records(records: Records, **options: Any) -> Iterator[Record]:
    """The records that `persum-summarize --format jsonl` writes. On many documents, far quicker than calls."""
    return Summarizer(**options).records(records)
