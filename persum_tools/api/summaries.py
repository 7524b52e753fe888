"""Texts to summaries."""

from collections.abc import Iterable, Iterator
from functools import partial
from os import PathLike
from typing import Any

from persum_tools.api.batches import documents_of, entries_of, records_of
from persum_tools.api.values import Kinds, Records, Reuse, flags_of, plain, text_of
from persum_tools.core.brief import Brief
from persum_tools.core.document import Document, Record
from persum_tools.core.errors import OptionError, RecordError
from persum_tools.core.origin import Origin
from persum_tools.core.patterns import lazy
from persum_tools.core.records import to_document
from persum_tools.intake.fields import FieldOptions
from persum_tools.intake.readers.text import to_record
from persum_tools.intake.stream import Entry
from persum_tools.pipeline.stages import stage_options
from persum_tools.pipeline.summarizing import Pipeline
from persum_tools.stories.groups import GroupOptions, group
from persum_tools.stories.options import EditionOptions

_KINDS: Kinds = [FieldOptions, GroupOptions, EditionOptions, *stage_options().values()]
_FILE_NAME = lazy(r"\S{1,300}\.(?:txt|md|html?|docx|pdf|epub|jsonl?|csv|xlsx|xml|parquet)")
_FOR_COMMANDS = {"qrels", "topics", "state"}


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
        self._flags = flags = flags_of(named | options, _KINDS)
        for name in flags.keys() & _FOR_COMMANDS:
            raise OptionError(f"{name} is not offered in Python; run persum-summarize --{name}")
        self._fields, self._pipeline = FieldOptions.of(flags), Pipeline(flags)
        self._groups, self._edition = GroupOptions.of(flags), EditionOptions.of(flags)
        self._needs_all = self._groups.is_grouping or bool(self._edition.settings())

    def __call__(self, text: str, title: str | None = None) -> str:
        """The summary that `persum-summarize` prints for a text file, one sentence a line."""
        if self._needs_all:
            raise OptionError("groups and stories are made of several documents; use summarize_records")
        if isinstance(title, int):
            raise OptionError(
                f"the second argument is the title; for a length, give words={title} or sentences={title}"
            )
        if isinstance(text, PathLike) or (isinstance(text, str) and _FILE_NAME.fullmatch(text)):
            raise RecordError("summarize takes a text, not a file's name; use summarize_records(read(name))")
        content = text_of(text, "summarize").removeprefix("\ufeff").replace("\r\n", "\n")
        document = to_document(to_record(content, plain(title)) or {"text": ""}, Origin(path="text"))
        self._pipeline.select([document])
        return document.require_summary()

    def records(self, records: Records) -> Iterator[Record]:
        """The records that `persum-summarize --format jsonl` writes."""
        entries = entries_of(records, self._fields, "text")
        if self._needs_all:
            return records_of(self._together(entries))
        return records_of(documents_of(entries, self._pipeline.summarize, self._fields))

    def _together(self, entries: Iterable[Entry]) -> list[Document]:
        from persum_tools.pipeline.edition import brief_key, make_edition, summarize_briefed
        from persum_tools.pipeline.grouping import prepare_members

        def summarized(documents: list[Document], briefs: list[Brief]) -> list[Document]:
            by_key = dict(zip(map(brief_key, documents), briefs, strict=True))
            work: Any = partial(summarize_briefed, self._pipeline.summarize, by_key)
            own = (Entry(document.origin, document) for document in documents)
            return list(documents_of(own, work, self._fields))

        if self._groups.is_grouping:
            prepare = partial(prepare_members, self._groups, self._flags)
            documents = group(documents_of(entries, prepare, self._fields), self._groups)
        else:
            documents = list(documents_of(entries, None, self._fields))
        return make_edition(documents, self._edition, summarized, self._flags.get("query")).stories


_SUMMARIZERS = Reuse(Summarizer, _KINDS)


def summarize(text: str, title: str | None = None, **options: Any) -> str:
    """One text's summary, a sentence a line. The options are `Summarizer`'s."""
    return _SUMMARIZERS.made(options)(text, title)


def summarize_records(records: Records, **options: Any) -> Iterator[Record]:
    """The records that `persum-summarize --format jsonl` writes. On many documents, far quicker than calls."""
    return Summarizer(**options).records(records)


def summarize_stories(records: Records, **options: Any) -> list[Record]:
    """A record for each event that the articles tell of, the weightiest first, as with `--stories`."""
    return list(summarize_records(records, **options | {"stories": True}))
