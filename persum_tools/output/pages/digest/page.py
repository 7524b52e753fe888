"""Summaries as one right-to-left page, in HTML or Markdown, with each sentence traceable to its source."""

import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import quote

from persum_tools.core.document import Document, Source
from persum_tools.core.text import one_line
from persum_tools.output.pages.rendering import template, web_address
from persum_tools.output.tables import escape_markdown
from persum_tools.output.writer import Writer
from persum_tools.persian.characters import persian_digits
from persum_tools.persian.dates import date_of, in_jalali
from persum_tools.persian.excerpts import excerpt_text


class Article(NamedTuple):
    name: str
    url: str | None
    date: str
    reprints: int
    pieces: list[tuple[str, bool]]
    """Its whole text, cut where a chosen sentence starts or ends."""


class Story(NamedTuple):
    anchor: str
    title: str
    lines: list[tuple[str, int]]
    """Each chosen sentence, with the number of its article."""
    articles: list[Article]


def story_of(document: Document) -> Story:
    text, sentences = document.require_text(), document.require_sentences()
    sources = document.sources or [Source(document.id, document.title, 0, len(text), document.extra)]
    numbers = sentences.sources if document.sources and sentences.sources else [0] * len(sentences.texts)
    selection, starts = document.selection, sentences.starts
    pieces = sorted({piece for excerpt in selection for piece in excerpt}) if starts else []
    spans = [(starts[number] + start, starts[number] + end) for number, start, end in pieces if starts]
    return Story(
        f"s{zlib.crc32(f'{document.origin} {document.id}'.encode(errors='replace')):x}",
        one_line(document.heading),
        [(excerpt_text(sentences.texts, excerpt), numbers[excerpt[-1][0]]) for excerpt in selection],
        [_article(source, text, spans) for source in sources],
    )


def _article(source: Source, text: str, chosen: list[tuple[int, int]]) -> Article:
    pieces, place = [], source.start
    for start, end in chosen:
        if place <= start < end <= source.end:
            pieces += [(text[place:start], False), (text[start:end], True)]
            place = end
    pieces.append((text[place : source.end], False))
    date, reprints = date_of(source.extra), source.extra.get("reprints")
    name, url = one_line(source.title or str(source.id)), web_address(source.extra.get("url"))
    return Article(
        name, url, in_jalali(date) if date else "", len(reprints) if isinstance(reprints, list) else 0, pieces
    )


def render_html(document: Document) -> str:
    return template("digest/story.html").render(story=story_of(document))


def _html_page(stories: Iterable[str]) -> Iterator[bytes]:
    return (part.encode(errors="replace") for part in template("digest/digest.html").generate(stories=stories))


def _render_markdown(document: Document) -> bytes:
    story = story_of(document)

    def link(label: str, article: Article) -> str:
        return f"[{label}]({quote(article.url, safe=':/?#@!$&+,;=%')})" if article.url else label

    def reference(number: int) -> str:
        return " " + link(rf"\[{persian_digits(number + 1)}\]", story.articles[number])

    is_group = len(story.articles) > 1
    lines = [f"## {escape_markdown(story.title)}", ""]
    lines += [f"- {escape_markdown(text)}{reference(number) if is_group else ''}" for text, number in story.lines]
    lines += ["", f"<details><summary>متن کامل{' منابع' * is_group}</summary>", ""]
    for number, article in enumerate(story.articles, 1):
        lines += [f"### {f'{persian_digits(number)}. ' * is_group}{link(escape_markdown(article.name), article)}", ""]
        marked = (
            "\n".join(map(_marked if chosen else escape_markdown, piece.split("\n")))
            for piece, chosen in article.pieces
        )
        lines += [paragraph.strip() + "\n" for paragraph in "".join(marked).split("\n") if paragraph.strip()]
    lines += ["</details>", ""]
    if not is_group and story.articles[0].url:
        lines += [link("منبع", story.articles[0]), ""]
    return "".join(line + "\n" for line in lines).encode(errors="replace")


def _marked(text: str) -> str:
    return f"<mark>{escape_markdown(text)}</mark>"


def _markdown_page(stories: Iterable[bytes]) -> Iterator[bytes]:
    yield b'<div dir="rtl" lang="fa">\n\n'
    yield from stories
    yield b"</div>\n"


HTML = Writer(render_html, _html_page)
MARKDOWN = Writer(_render_markdown, _markdown_page)
