"""Texts to summaries, and articles to stories and digests."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Any

from persum_tools.api.batches import documents_of, entries_of, records_of, warn
from persum_tools.api.reading import in_period
from persum_tools.api.values import Kinds, Records, Reuse, flags_of, plain, text_of
from persum_tools.api.wording import in_python_terms
from persum_tools.core.brief import Brief
from persum_tools.core.document import Document, Record
from persum_tools.core.errors import OptionError, RecordError
from persum_tools.core.options import unknown
from persum_tools.core.origin import Origin
from persum_tools.core.patterns import lazy
from persum_tools.core.records import to_document
from persum_tools.intake.fields import FieldOptions
from persum_tools.intake.inputs import BATCH_BYTES
from persum_tools.intake.peeking import look_ahead
from persum_tools.intake.readers.text import to_record
from persum_tools.intake.recency import PeriodOptions
from persum_tools.intake.stream import Entry
from persum_tools.output.pages.digest import formats
from persum_tools.output.pages.digest.options import LayoutOptions, asks_for_digest
from persum_tools.output.text import summary_lines
from persum_tools.persian.terms import read_list
from persum_tools.pipeline.stages import stage_options
from persum_tools.pipeline.summarizing import Pipeline
from persum_tools.selection.options import LlmOptions
from persum_tools.stories.articles import is_story
from persum_tools.stories.groups import GroupOptions, group
from persum_tools.stories.options import EditionOptions

if TYPE_CHECKING:
    from persum_tools.pipeline.edition import Edition

# The classes whose fields are the keywords of Summarizer.
_KINDS: Kinds = [
    FieldOptions,
    PeriodOptions,
    GroupOptions,
    EditionOptions,
    LayoutOptions,
    LlmOptions,
    *stage_options().values(),
]

# A file's name, which a caller may pass by mistake for its text.
_FILE_NAME = lazy(r"\S{1,300}\.(?:txt|md|html?|docx|pdf|epub|jsonl?|csv|xlsx|xml|parquet)")

# The options among those classes that only the commands have.
_FOR_COMMANDS = ("qrels", "topics", "state")


class Summarizer:
    """A set of options that is checked once, and can then summarize many texts or lists of records.

    The keywords are the flags of `persum-summarize`. `watch` is a list of subjects or the path of a file of them, and
    `llm` is a command or a function from a prompt to its reply.
    """

    @in_python_terms
    def __init__(
        self,
        *,
        method: str | None = None,
        sentences: int | None = None,
        ratio: float | None = None,
        words: int | None = None,
        query: str | None = None,
        watch: Iterable[str] | str | PathLike[str] | None = None,
        **options: Any,
    ) -> None:
        named = {"method": method, "sentences": sentences, "ratio": ratio, "words": words, "query": query}
        self._subjects = None if watch is None else _subject_lines(watch)
        self._flags = flags_of(named | options, _KINDS)
        for name in _FOR_COMMANDS:
            if name in self._flags:
                raise OptionError(f"{name} is not offered in Python; run persum-summarize --{name}")
        self._fields = FieldOptions.of(self._flags)
        self._groups = GroupOptions.of(self._flags)
        self._pipeline = Pipeline(self._flags)
        self._text_pipeline = Pipeline(self._flags, finds_speakers=False)
        self._asks_for_digest = self._subjects is not None or asks_for_digest(self._flags)

    @in_python_terms
    def __call__(self, text: str, title: str | None = None) -> str:
        """Give the summary that `persum-summarize` prints for a text file, one sentence a line."""
        if self._asks_for_digest or self._groups.is_grouping:
            raise OptionError("groups and stories are made of several documents; use summarize_records")
        if "since" in self._flags or "until" in self._flags:
            raise OptionError("a bare text has no date for since= or until= to go by; use summarize_records")
        if isinstance(title, int):
            raise OptionError(
                f"the second argument is the title; for a length, give words={title} or sentences={title}"
            )
        if isinstance(text, PathLike) or (isinstance(text, str) and _FILE_NAME.fullmatch(text)):
            raise RecordError("summarize takes a text, not a file's name; use summarize_records(read(name))")
        content = text_of(text, "summarize").removeprefix("\ufeff").replace("\r\n", "\n")
        document = to_document(to_record(content, plain(title)) or {"text": ""}, Origin(path="text"))
        self._text_pipeline.select([document])
        if self._flags.get("cite"):
            return "\n".join(summary_lines(document, document.selection))
        return document.require_summary()

    @in_python_terms
    def records(self, records: Records) -> Iterator[Record]:
        """Yield the records that `persum-summarize --format jsonl` writes."""
        needs_edition, entries = self._gathered(records)
        if not needs_edition:
            return records_of(self._summarized(entries))
        from persum_tools.output.pages.digest.layout import in_time_order

        stories = self._edition(entries).stories
        return records_of(in_time_order(stories) if self._flags.get("timeline") else stories)

    @in_python_terms
    def digest(self, records: Records, format: str = "html") -> str:  # noqa: A002
        """Give the records' summaries laid out as a digest, in the format `html`, `eml`, `md` or `text`."""
        from persum_tools.output.pages.digest.layout import digest_of_edition, digest_of_stories
        from persum_tools.output.pages.digest.view import story_of

        if format not in formats.MODULES:
            raise OptionError(unknown("format", format, formats.MODULES))
        needs_edition, entries = self._gathered(records)
        if needs_edition:
            laid_out = digest_of_edition(self._edition(entries), self._flags)
        else:
            laid_out = digest_of_stories(map(story_of, self._summarized(entries)))
        return "".join(formats.written(laid_out, format))

    def _gathered(self, records: Records) -> tuple[bool, Iterable[Entry]]:
        """Keep the records of the period, and group them if that was asked.

        The first value says whether they need an edition, which chooses among them, or are all to be summarized.
        """
        # The period is read anew each time, so that an age counts from this call.
        entries: Iterable[Entry] = in_period(
            entries_of(records, self._fields, "text"), PeriodOptions.of(self._flags), self._fields
        )
        if self._groups.is_grouping:
            from persum_tools.pipeline.grouping import prepare_members

            members = documents_of(entries, partial(prepare_members, self._groups, self._flags), self._fields)
            entries = _entries(group(members, self._groups))
        if self._asks_for_digest or not ("query" in self._flags or "speaker" in self._flags):
            return self._asks_for_digest, entries
        # These two choose among stories, but among other documents they only steer each summary.
        first, entries = look_ahead(entries, lambda _: True)
        return any(map(is_story, documents_of(first, None, self._fields))), entries

    def _summarized(self, entries: Iterable[Entry], stage: Any = None) -> Iterator[Document]:
        """Yield each entry as a summarized document. A `stage` takes the place of the pipeline's own."""
        # A batch with a bad record is run again in halves, and a language model must not be asked twice.
        batch_bytes = 1 if "llm" in self._flags else BATCH_BYTES
        return documents_of(entries, stage or self._pipeline.summarize, self._fields, batch_bytes)

    def _edition(self, entries: Iterable[Entry]) -> "Edition":
        """Choose among all the entries those that a digest shows, and summarize them."""
        from persum_tools.pipeline.edition import brief_key, make_edition, summarize_briefed

        def summarize_chosen(stories: list[Document], briefs: list[Brief]) -> list[Document]:
            by_key = dict(zip(map(brief_key, stories), briefs, strict=True))
            stage = partial(summarize_briefed, self._pipeline.summarize, by_key)
            return list(self._summarized(_entries(stories), stage))

        stories = list(documents_of(entries, None, self._fields))
        edition = make_edition(stories, self._flags, summarize_chosen, watch=self._subjects)
        for name in edition.unmatched:
            warn(f"no article matches «{name}»")
        return edition


_SUMMARIZERS = Reuse(Summarizer, _KINDS)


def summarize(text: str, title: str | None = None, **options: Any) -> str:
    """Give one text's summary, a sentence a line. The options are those of `Summarizer`."""
    return _SUMMARIZERS.made(options)(text, title)


def summarize_records(records: Records, **options: Any) -> Iterator[Record]:
    """Yield the records that `persum-summarize --format jsonl` writes.

    On many documents this is far quicker than calls to `summarize`, since it works on them in batches.
    """
    return Summarizer(**options).records(records)


def summarize_stories(records: Records, **options: Any) -> list[Record]:
    """List a summarized record for each event that the articles tell of, the weightiest first, as `--stories` does."""
    return list(summarize_records(records, **options | {"stories": True}))


def digest(records: Records, format: str = "html", **options: Any) -> str:  # noqa: A002
    """Group articles into stories, and give their digest in the format `html`, `eml`, `md` or `text`.

    With `by`, `all` or `stories=False`, the groups or the records themselves are summarized instead of stories.
    """
    if not (options.get("by") or options.get("all")):
        options.setdefault("stories", True)
    return Summarizer(**options).digest(records, format)


def _entries(documents: Iterable[Document]) -> Iterator[Entry]:
    return (Entry(document.origin, document) for document in documents)


def _subject_lines(watch: object) -> list[str]:
    """List the subjects that a caller gave, or those in the file that the caller named."""
    if isinstance(watch, str) and not os.path.exists(watch):
        raise OptionError(f"watch= names no file; to follow one subject, give it in a list: watch=[{watch!r}]")
    if isinstance(watch, str | PathLike):
        return list(read_list(os.fspath(watch)))
    lines: list[Any] = list(map(plain, watch)) if isinstance(watch, Iterable) else [watch]
    if not all(isinstance(line, str) for line in lines):
        raise OptionError(f"watch cannot be {watch!r}; give a list of subjects, or the path of a file of them")
    return lines
