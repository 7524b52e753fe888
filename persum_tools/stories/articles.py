"""A story's articles: their texts, outlets and times."""

import re
from collections.abc import Sequence
from datetime import datetime

from persum_tools.core.document import Document, Record, Source, spare_name
from persum_tools.persian.dates import date_of
from persum_tools.persian.folding import fold
from persum_tools.persian.furniture import strip_furniture

# An article bears out or corrects a title by its own title and this many of its first sentences.
_OPENING_SENTENCES = 3
_STATEMENT_END = re.compile(r"[\n!؟?]|\.(?!\d)")


def sources_of(document: Document) -> list[Source]:
    """Return a group's articles, or a lone document as its own only source."""
    return document.sources or [Source(document.id, document.title, 0, len(document.require_text()), document.extra)]


def text_of(document: Document, source: Source) -> str:
    return document.require_text()[source.start : source.end]


def sentences_by_source(document: Document) -> list[list[int]]:
    """Return the numbers of each article's sentences, for a document that is split."""
    sentences = document.require_sentences()
    if not document.sources:
        return [list(range(len(sentences.texts)))]
    numbers: list[list[int]] = [[] for _ in document.sources]
    for number, source in enumerate(sentences.sources or ()):
        numbers[source].append(number)
    return numbers


def opening_sentences(document: Document) -> list[list[str]]:
    """Return the texts of each article's first few sentences, for a document that is split."""
    texts = document.require_sentences().texts
    return [[texts[number] for number in numbers[:_OPENING_SENTENCES]] for numbers in sentences_by_source(document)]


def is_story(document: Document) -> bool:
    """Tell whether `--stories` made this document."""
    return bool(document.sources and document.settings.get("group", {}).get("stories"))


def story_key(story: Document) -> str:
    """Return what tells a story from the others of a run, also in a copy that a worker has made."""
    return f"{story.origin} {story.id}"


def set_aside(story: Document, name: str) -> None:
    """Make room for a field of the digest's, by moving a user's field of that name to a spare one."""
    if name in story.extra:
        story.extra[spare_name(name, story.extra)] = story.extra.pop(name)


def outlet_of(fields: Record) -> str:
    outlet = fields.get("outlet")
    return outlet.strip() if isinstance(outlet, str) else ""


def copies_of(source: Source) -> list[Record]:
    """Return the fields of an article, and then those of each of its reprints."""
    reprints = source.extra.get("reprints")
    if not isinstance(reprints, list):
        return [source.extra]
    return [source.extra, *(copy for copy in reprints if isinstance(copy, dict))]


def as_reprint(article: Document | Source) -> Record:
    """Return the entry for an article in the `reprints` of the one that it copies."""
    title = {"title": article.title} if article.title else {}
    return {"id": article.id, **title, **article.extra}


def coverage(sources: Sequence[Source]) -> tuple[int, int]:
    """Count the named outlets that carry these articles, and the articles with their reprints."""
    copies = [copy for source in sources for copy in copies_of(source)]
    outlets = {outlet_of(copy).casefold() for copy in copies} - {""}
    return len(outlets), len(copies)


def newest(sources: Sequence[Source]) -> datetime | None:
    """Return the latest date of these articles, or None if none has a date."""
    return max(filter(None, (date_of(source.extra) for source in sources)), default=None)


def statements(text: str) -> list[str]:
    """Cut a text roughly into sentences, each as bare letters and digits that no way of typing it changes.

    State files hold hashes of these, so a change here makes reported articles look new.
    """
    return fold(_STATEMENT_END.split(strip_furniture(text))).replace(" ", "").split()
