"""One summarized document as every format of the digest shows it: a headline, lines, and the articles behind them."""

import re
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import NamedTuple

from persum_tools.core.document import Document, Excerpt, Source
from persum_tools.core.outline import nested_outline
from persum_tools.core.text import one_line, printable
from persum_tools.output.pages.digest.times import Known, credible, when
from persum_tools.output.pages.direction import RIGHT_TO_LEFT_MARK
from persum_tools.output.pages.marking import cut_at_kept
from persum_tools.output.pages.rendering import web_address
from persum_tools.persian.characters import persian_digits
from persum_tools.persian.citations import citation, cited
from persum_tools.persian.dates import date_of
from persum_tools.persian.excerpts import excerpt_text
from persum_tools.persian.folding import fold
from persum_tools.persian.posts import without_label
from persum_tools.stories.articles import copies_of, is_story, outlet_of, sources_of

# The folders of an absolute path, on Unix or Windows or in a file: address.
_FOLDERS = re.compile(r"^(?:file://|~|[A-Za-z]:)?[/\\](?=\S).*[/\\](?=.)")

# An id that is the name of a whole file, and not of a row in one.
_FILE_NAME = re.compile(r"[^:]+\.\w{2,5}")

# How many of its first words name a text that has no title.
_OPENING_WORDS = 10

# What a story is called under --state, by whether it continues one that was reported before.
_STATUS = {None: "", False: "تازه", True: "ادامه"}

# What stands beside a story that is shown for a subject, but is about something else.
_IN_PASSING = "اشاره به موضوع"

# A line only repeats its headline if it is the headline less at most this many words.
_ECHO_SLACK = 2


class ArticleView(NamedTuple):
    name: str
    url: str | None
    time: datetime | None
    # The outlet of the article and then of each reprint. One that is not known is an empty string.
    outlets: list[str]
    # The whole text in pieces, each with whether the summary keeps it.
    pieces: list[tuple[str, bool]]

    @property
    def text(self) -> str:
        return "".join(piece for piece, _ in self.pieces)


class LineView(NamedTuple):
    text: str
    # The number of the article that it is from, within its story.
    article: int
    # Where its main sentence starts in that article's text.
    start: int = 0
    # Its section and page, under --cite.
    citation: str = ""

    @property
    def cited(self) -> str:
        """The line with its citation after it, for a format that sets both alike."""
        return cited(self.text, self.citation)


class Part(NamedTuple):
    """Lines under a heading. Without --sections a story is one part, whose heading is empty."""

    heading: str
    lines: list[LineView]
    # How many headings stand above this one, under --depth.
    nesting: int = 0


class StoryView(NamedTuple):
    title: str
    parts: list[Part]
    articles: list[ArticleView]
    # The number of the article that the headline is from.
    main: int
    # The time that stands under the headline.
    time: datetime | None
    # Whether --stories made it.
    is_news: bool
    # Whether --state knows it from an earlier run, or None without --state.
    is_continuing: bool | None
    # The remaining fields depend on where the story stands, and `layout` fills them in.
    known: Known = Known()
    # The id of its element in the page.
    anchor: str = ""
    # If this is only a mention under a subject, the title of the section that tells the story.
    told_under: str = ""
    # Whether it is shown for a subject that it only mentions.
    is_in_passing: bool = False

    @property
    def lines(self) -> list[LineView]:
        return [line for part in self.parts for line in part.lines]

    @property
    def quoted(self) -> list[int]:
        """The numbers of the articles that its lines are from, and its headline if that needs a credit."""
        numbers = {line.article for line in self.lines}
        return sorted(numbers | {self.main} if self.credits_headline else numbers)

    @property
    def credits_headline(self) -> bool:
        """Whether the headline's source must be named, since no line under it would lead the reader there."""
        return all(line.article != self.main for line in self.lines)

    @property
    def coverage(self) -> str:
        """How many outlets carry it or, failing several of those, how many articles. It is empty for a lone article."""
        outlets, articles = count_coverage([self])
        if outlets > 1:
            return counted(outlets, "رسانه")
        return counted(articles, "گزارش") if articles > 1 else ""

    @property
    def standing(self) -> str:
        """Whether it is a mere mention, whether it is new, and how widely it is carried, as «تازه، ۳ رسانه»."""
        return listed([_IN_PASSING if self.is_in_passing else "", _STATUS[self.is_continuing], self.coverage])

    @property
    def note(self) -> str:
        """What stands beside the headline, as «تازه، ۳ رسانه، ۷:۱۵». It may name the headline's source too."""
        if self.credits_headline:
            return "؛ ".join(filter(None, [self.standing, self.credit(self.main)]))
        return listed([self.standing, when(self.time, self.known)])

    def source(self, number: int) -> str:
        """Name an article by its outlet or, if it has none, by its number among several."""
        if outlet := self.articles[number].outlets[0]:
            return outlet
        return f"منبع {persian_digits(number + 1)}" if len(self.articles) > 1 else ""

    def time_of(self, number: int) -> str:
        """Write an article's time, for a list in which it has its number already."""
        return when(self.articles[number].time, self.known)

    def credit(self, number: int, known: Known | None = None) -> str:
        """Give an article's outlet and time, as they follow a line. `known` overrides what the reader knows."""
        source = self.source(number)
        time = when(self.articles[number].time, self.known if known is None else known)
        if time and source and source[-1].isascii():
            # Without the mark, the time's first number would run left to right with the Latin name.
            time = RIGHT_TO_LEFT_MARK + time
        return listed([source, time])


def story_of(document: Document) -> StoryView:
    """Make the view of a document, which need not be summarized."""
    title = heading_of(document)
    articles = _articles_of(document)
    parts = [
        Part(shown_name(heading), [_line_of(document, excerpt) for excerpt in excerpts], nesting)
        for nesting, heading, excerpts in nested_outline(document)
    ]
    names = [article.name for article in articles]
    times = [article.time for article in articles if article.time]
    # Anything but true or false under this name is the user's own field.
    continuing = document.extra.get("continuing")
    story = StoryView(
        title=title,
        parts=parts,
        articles=articles,
        main=names.index(title) if title in names else 0,
        time=max(credible(times) or times, default=None),
        is_news=is_story(document),
        is_continuing=continuing if isinstance(continuing, bool) else None,
    )
    return _without_echo(story) if story.is_news else story


def heading_of(document: Document) -> str:
    """Give a document's headline. An untitled story goes by its first words, unless it is one whole file."""
    heading = shown_name(document.heading)
    if not is_story(document) or document.title or sources_of(document)[0].title or _FILE_NAME.fullmatch(heading):
        return heading
    return _opening(document.require_text()) or heading


def shown_name(name: str) -> str:
    """Put a name on one line. An absolute path loses its folders, since a digest is sent on."""
    return _FOLDERS.sub("", printable(one_line(name)))


def count_coverage(stories: Sequence[StoryView]) -> tuple[int, int]:
    """Count the named outlets of some stories, and their articles with the reprints."""
    outlets = [outlet.casefold() for story in stories for article in story.articles for outlet in article.outlets]
    return len(set(outlets) - {""}), len(outlets)


def counted(number: int, noun: str) -> str:
    """Write a count with its noun, or nothing for zero."""
    return f"{persian_digits(number)} {noun}" if number else ""


def listed(items: Iterable[str]) -> str:
    """Join the items that are not empty with Persian commas."""
    return "، ".join(filter(None, items))


def _line_of(document: Document, excerpt: Excerpt) -> LineView:
    """Make the view of one line of a summary. Any pieces before its main sentence only name the speaker."""
    sentences = document.require_sentences()
    main_sentence = excerpt[-1][0]
    article = _article_number(document, main_sentence)
    start = sentences.starts[main_sentence] - sources_of(document)[article].start if sentences.starts else 0
    place = citation(document, excerpt) if document.settings.get("select", {}).get("cite") else None
    return LineView(printable(excerpt_text(sentences.texts, excerpt)), article, start, shown_name(place or ""))


def _article_number(document: Document, sentence: int) -> int:
    """Give the number of the article that a sentence is from. A lone document is its own article 0."""
    numbers = document.require_sentences().sources
    return numbers[sentence] if document.sources and numbers else 0


def _articles_of(document: Document) -> list[ArticleView]:
    """Make the view of each of a document's articles, with the pieces that the summary keeps of it."""
    sources, sentences = sources_of(document), document.sentences
    kept: list[list[tuple[int, int]]] = [[] for _ in sources]
    if sentences and sentences.starts:
        for excerpt in document.selection:
            for sentence, start, end in excerpt:
                offset = sentences.starts[sentence]
                kept[_article_number(document, sentence)].append((offset + start, offset + end))
    return [_article_of(document, source, spans) for source, spans in zip(sources, kept, strict=True)]


def _article_of(document: Document, source: Source, kept: list[tuple[int, int]]) -> ArticleView:
    """Make the view of one article, where `kept` has spans of the whole document's text."""
    text = document.require_text()
    name = shown_name(source.title or str(source.id))
    if is_story(document) and not source.title and not _FILE_NAME.fullmatch(name):
        name = _opening(text[source.start : source.end]) or name
    return ArticleView(
        name=name,
        url=web_address(source.extra.get("url")),
        time=date_of(source.extra),
        outlets=[shown_name(outlet_of(copy)) for copy in copies_of(source)],
        pieces=cut_at_kept(text, kept, source.start, source.end),
    )


def _opening(text: str) -> str:
    """Give the first words of a text's first line."""
    words = text.strip().partition("\n")[0].split()
    opening = printable(" ".join(words[:_OPENING_WORDS]))
    return f"{opening}…" if len(words) > _OPENING_WORDS else opening


def _without_echo(story: StoryView) -> StoryView:
    """Drop a line that only repeats the headline, as a post's first line does. The headline then takes its credit.

    If the headline is the line cut off, or the line less its speaker, the whole line takes its place.
    """
    for echo in story.lines:
        if echo.citation:
            continue
        is_cut_off = story.title.endswith("…") and echo.text.startswith(story.title.removesuffix("…"))
        label, _, statement = echo.text.removesuffix(".").partition(": ")
        if is_cut_off or (statement == story.title and len(label.split()) <= _ECHO_SLACK):
            story = story._replace(title=echo.text.removesuffix("."))
        if _repeats(echo, story):
            parts = [part._replace(lines=[line for line in part.lines if line is not echo]) for part in story.parts]
            is_own = _folded_words(echo.text) == _folded_words(story.title)
            return story._replace(parts=parts, main=echo.article if is_own else story.main)
    return story


def _repeats(line: LineView, story: StoryView) -> bool:
    """Tell whether a line is the story's headline, or only lacks a word or two of it, such as the speaker's name."""
    words, headline = _folded_words(line.text), _folded_words(story.title)
    if line.article != story.main:
        return words in (headline, _folded_words(without_label(story.title)))
    return set(words) <= set(headline) and len(headline) - len(words) <= _ECHO_SLACK


def _folded_words(text: str) -> list[str]:
    return fold([text]).split()
