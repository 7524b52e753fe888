"""What tells one article from another: its outlet, its time, and its words without the furniture."""

import re
from collections.abc import Sequence
from datetime import datetime
from hashlib import blake2b
from typing import NamedTuple

from persum_tools.core.document import Document, Record, Source, spare_name
from persum_tools.persian.dates import date_of
from persum_tools.persian.folding import fold
from persum_tools.persian.furniture import strip_furniture

HASH_BYTES = 8
_STATEMENT_END = re.compile(r"[\n!؟?]|\.(?!\d)")
_NUMBER = re.compile(r"\d+")


def sources_of(document: Document) -> list[Source]:
    """A group's articles, or a lone document as its own only source."""
    return document.sources or [Source(document.id, document.title, 0, len(document.require_text()), document.extra)]


def text_of(document: Document, source: Source) -> str:
    return document.require_text()[source.start : source.end]


def is_story(document: Document) -> bool:
    return bool(document.sources and document.settings.get("group", {}).get("stories"))


def set_aside(story: Document, name: str) -> None:
    """Make room for a field of the digest's, without losing one of the user's."""
    if name in story.extra:
        story.extra[spare_name(name, story.extra)] = story.extra.pop(name)


def outlet_of(fields: Record) -> str:
    outlet = fields.get("outlet")
    return outlet.strip() if isinstance(outlet, str) else ""


def copies_of(source: Source) -> list[Record]:
    """The fields of an article and of each of its reprints."""
    reprints = source.extra.get("reprints")
    return (
        [source.extra, *(copy for copy in reprints if type(copy) is dict)] if type(reprints) is list else [source.extra]
    )


def coverage(sources: Sequence[Source]) -> tuple[int, int]:
    """How many named outlets carry these articles, and how many articles they are with their reprints."""
    copies = [copy for source in sources for copy in copies_of(source)]
    return len({outlet_of(copy).casefold() for copy in copies} - {""}), len(copies)


def newest(sources: Sequence[Source]) -> datetime | None:
    return max(filter(None, (date_of(source.extra) for source in sources)), default=None)


def by_weight(stories: Sequence[Document]) -> list[Document]:
    """By outlets, then by articles, then today's before older ones. Ties keep their order."""
    sources = list(map(sources_of, stories))
    times = list(map(newest, sources))
    latest = max(filter(None, times), default=None)

    def weight(place: int) -> tuple[int, int, int]:
        (outlets, articles), time = coverage(sources[place]), times[place]
        return -max(outlets, 1), -articles, (latest - time).days if latest and time else 0

    return [stories[place] for place in sorted(range(len(stories)), key=weight)]


def statements(text: str) -> list[str]:
    """An article's sentences, roughly cut, as bare letters and digits that no way of typing them changes."""
    return fold(_STATEMENT_END.split(strip_furniture(text))).replace(" ", "").split()


class Content(NamedTuple):
    fingerprint: bytes
    """The same for every copy of an article, whatever its id, path or outlet."""
    statements: list[bytes]


def content_of(title: str | None, text: str) -> Content:
    """Outlets reword titles, so of the title only its numbers count, unless there is no text."""
    body, heading = statements(text), fold([title or ""])
    whole = " ".join(["".join(body), *_NUMBER.findall(heading)]) if body else heading + text
    return Content(short_hash(whole), list(map(short_hash, body)))


def short_hash(text: str) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=HASH_BYTES).digest()
