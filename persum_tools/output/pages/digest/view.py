"""A summarized document as every digest shows it, in HTML, Markdown or text."""

import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple

from persum_tools.core.document import Document, Record, Source
from persum_tools.core.outline import outline
from persum_tools.core.text import one_line, printable
from persum_tools.output.pages.rendering import web_address
from persum_tools.persian.characters import persian_digits
from persum_tools.persian.dates import date_of, in_jalali
from persum_tools.persian.excerpts import excerpt_text
from persum_tools.stories.articles import copies_of, is_story, newest, outlet_of, sources_of

if TYPE_CHECKING:
    from persum_tools.pipeline.edition import Edition

TITLE = "خلاصهٔ خبرها"
OTHERS = "خبرهای دیگر"
ABOVE = "در بالا آمده است:"
_WEIGHTIEST = "مهم‌ترین خبرها"
_FOLDERS = re.compile(r"^(?:file://|~|[A-Za-z]:)?[/\\](?=\S).*[/\\](?=.)")
_FILE_NAME = re.compile(r"[^:]+\.\w{2,5}")
_OPENING_WORDS = 10
_RIGHT_TO_LEFT = "\N{RIGHT-TO-LEFT MARK}"


class ArticleView(NamedTuple):
    name: str
    url: str | None
    outlet: str
    time: datetime | None
    copies: list[str]
    """The outlet of it and of each reprint, or an empty string."""
    pieces: list[tuple[str, bool]]
    """Its whole text, cut where a kept piece starts or ends."""


class LineView(NamedTuple):
    text: str
    article: int


class StoryView(NamedTuple):
    title: str
    parts: list[tuple[str, list[LineView]]]
    """Lines under their headings. Without --sections there is one part, with no heading."""
    articles: list[ArticleView]
    time: datetime | None
    is_news: bool
    """Made by --stories."""
    is_continuing: bool | None
    watched: list[str]

    @property
    def quoted(self) -> list[int]:
        """The articles that its lines are from, or its first if it has no line."""
        return sorted({line.article for _, lines in self.parts for line in lines}) or [0]

    @property
    def main(self) -> ArticleView:
        """The article that its headline is from."""
        return next((article for article in self.articles if article.name == self.title), self.articles[0])

    def source(self, number: int) -> str:
        """An article's outlet or, failing that, its number among several."""
        return self.articles[number].outlet or (f"منبع {persian_digits(number + 1)}" if len(self.articles) > 1 else "")

    def credit(self, number: int, day: datetime | None) -> str:
        source, time = self.source(number), when(self.articles[number].time, day)
        if source and source[-1].isascii() and " " in time:
            time = _RIGHT_TO_LEFT + time  # or the day's number would join the Latin name and leave its month
        return _listed([source, time])

    def note(self, day: datetime | None) -> str:
        status = {None: "", False: "تازه", True: "ادامه"}[self.is_continuing]
        outlets, articles = _counts([self])
        coverage = _count(outlets, "رسانه") if outlets > 1 else _count(articles, "گزارش") if articles > 1 else ""
        return _listed([status, coverage, when(self.time, day)])


class SectionView(NamedTuple):
    title: str
    stories: list[StoryView]
    elsewhere: list[StoryView]
    """Stories on this subject that stand under an earlier one."""

    @property
    def nothing(self) -> str:
        """What it says if it is empty."""
        if self.stories or self.elsewhere:
            return ""
        return "امروز خبری دربارهٔ این موضوع نیست." if self.title else "خبری نیست."


class Digest(NamedTuple):
    sections: list[SectionView]
    others: list[StoryView]
    is_news: bool
    day: datetime | None
    """That of its newest article, so that the same input gives the same digest. For undated news it is today."""
    note: str
    """The date and the counts."""


def story_of(document: Document) -> StoryView:
    sources, sentences = sources_of(document), document.sentences
    texts, starts = (sentences.texts, sentences.starts) if sentences else ([], None)
    numbers = sentences.sources if document.sources and sentences and sentences.sources else [0] * len(texts)
    kept: list[list[tuple[int, int]]] = [[] for _ in sources]
    for number, start, end in sorted({piece for excerpt in document.selection for piece in excerpt}):
        kept[numbers[number]] += [(starts[number] + start, starts[number] + end)] if starts else []
    parts = [
        (
            _shown(title),
            [LineView(printable(excerpt_text(texts, excerpt)), numbers[excerpt[-1][0]]) for excerpt in lines],
        )
        for title, lines in outline(document)
    ]
    articles = [_article(source, document.require_text(), own) for source, own in zip(sources, kept, strict=True)]
    return StoryView(
        heading_of(document), parts, articles, newest(sources), is_story(document), *_marks(document.extra)
    )


def heading_of(document: Document) -> str:
    """An untitled story, such as a channel's message, goes by its first words unless it is one file."""
    sources, heading = document.sources or [], _shown(document.heading)
    if not is_story(document) or document.title or sources[0].title or _FILE_NAME.fullmatch(heading):
        return heading
    words = document.require_text().strip().partition("\n")[0].split()
    opening = printable(" ".join(words[:_OPENING_WORDS]))
    return f"{opening}…" if len(words) > _OPENING_WORDS else opening or heading


def digest_of(stories: Iterable[StoryView], edition: "Edition | None" = None) -> Digest:
    stories = list(stories)
    subjects, others = (edition.subjects, list(map(story_of, edition.others))) if edition else ([], [])
    sections = [
        SectionView(
            _shown(subject),
            [story for story in stories if story.watched[:1] == [subject]],
            [story for story in stories if subject in story.watched[1:]],
        )
        for subject in subjects
    ]
    rest = [story for story in stories if not (subjects and story.watched)]
    if rest or not (sections or others):
        sections.append(SectionView(_WEIGHTIEST if subjects else "", rest, []))
    every = stories + others
    is_news = edition is not None or all(story.is_news for story in every)
    day = max(filter(None, (story.time for story in every)), default=datetime.now(UTC) if is_news else None)
    outlets, articles = _counts(every)
    counts = [_count(len(every), "خبر"), _count(articles, "گزارش"), _count(outlets, "رسانه")] if is_news else []
    note = "؛ ".join(filter(None, [_split(day)[0] if day else "", _listed(counts)]))
    return Digest(sections, others, is_news, day, note)


def when(moment: datetime | None, day: datetime | None) -> str:
    """A time as briefly as can be understood on that day: «۷:۱۵», «۱۲ دی ۷:۱۵» or «۱۲ دی ۱۴۰۵، ۷:۱۵»."""
    if moment is None:
        return ""
    (date, clock), today = _split(moment), _split(day)[0] if day else ""
    if date == today and clock:
        return clock
    day_and_month, _, year = date.rpartition(" ")
    return f"{day_and_month} {clock}".strip() if today.endswith(year) else _listed([date, clock])


def _split(moment: datetime) -> tuple[str, str]:
    date, _, clock = in_jalali(moment).partition("، ساعت ")
    return date, clock


def _marks(fields: Record) -> tuple[bool | None, list[str]]:
    """What --state and --watch wrote. Anything else under those names is the user's own."""
    continuing, watched = fields.get("continuing"), fields.get("watched")
    return continuing if type(continuing) is bool else None, watched if type(watched) is list else []


def _article(source: Source, text: str, kept: list[tuple[int, int]]) -> ArticleView:
    pieces, place = [], source.start
    for start, end in kept:
        if max(place, start) < end <= source.end:
            pieces += [(text[place:start], False), (text[max(place, start) : end], True)]
            place = end
    pieces.append((text[place : source.end], False))
    outlets = [_shown(outlet_of(copy)) for copy in copies_of(source)]
    name, url = _shown(source.title or str(source.id)), web_address(source.extra.get("url"))
    return ArticleView(name, url, outlets[0], date_of(source.extra), outlets, pieces)


def _shown(name: str) -> str:
    """On one line and, if it is an absolute path, without its folders: a digest is sent on."""
    return _FOLDERS.sub("", printable(one_line(name)))


def _counts(stories: Sequence[StoryView]) -> tuple[int, int]:
    outlets = [outlet.casefold() for story in stories for article in story.articles for outlet in article.copies]
    return len(set(outlets) - {""}), len(outlets)


def _count(number: int, noun: str) -> str:
    return f"{persian_digits(number)} {noun}" if number else ""


def _listed(items: Iterable[str]) -> str:
    return "، ".join(filter(None, items))
