"""Summaries as right-to-left Markdown. News and outlines stand alone; other summaries come with their text."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import TYPE_CHECKING
from urllib.parse import quote

from persum_tools.output.pages.digest import view
from persum_tools.output.pages.digest.direction import runs
from persum_tools.output.tables import escape_markdown
from persum_tools.persian.characters import persian_digits

if TYPE_CHECKING:
    from persum_tools.pipeline.edition import Edition


def write(stories: Iterable[view.StoryView], edition: "Edition | None" = None) -> Iterator[str]:
    digest = view.digest_of(stories, edition)
    yield '<div dir="rtl" lang="fa">\n\n'
    yield from (block + "\n\n" for block in _blocks(digest) if block)
    yield "</div>\n"


def _blocks(digest: view.Digest) -> Iterator[str]:
    if digest.is_news:
        yield from (f"# {view.TITLE}", digest.note)
    for section in digest.sections:
        yield section.title and f"# {_text(section.title)}"
        for story in section.stories:
            yield from _story(story, digest.day if digest.is_news else None)
            is_outline = any(heading for heading, _ in story.parts)
            yield from () if digest.is_news or is_outline else _whole_texts(story)
        yield from (f"{view.ABOVE} {_text(story.title)}" for story in section.elsewhere)
        yield section.nothing
    if digest.others:
        yield f"<details><summary>{view.OTHERS} ({persian_digits(len(digest.others))})</summary>"
        yield "\n".join(f"- {_link(_text(story.title), story.main)}" for story in digest.others)
        yield "</details>"


def _story(story: view.StoryView, day: datetime | None) -> Iterator[str]:
    def item(line: view.LineView) -> str:
        article = story.articles[line.article]
        credit = escape_markdown(story.credit(line.article, day or story.time))
        if not (credit or article.url):
            return f"- {_text(line.text)}"
        return f"- {_text(line.text)} ({_link(credit or 'منبع', article)})"

    yield from (f"## {_text(story.title)}", story.note(day))
    for heading, lines in story.parts:
        yield from (heading and f"### {_text(heading)}", "\n".join(map(item, lines)))


def _whole_texts(story: view.StoryView) -> Iterator[str]:
    is_group = len(story.articles) > 1
    yield f"<details><summary>{'متن کامل منابع' if is_group else 'متن کامل'}</summary>"
    for number, article in enumerate(story.articles, 1):
        name = _link(_text(article.name), article)
        yield f"### {persian_digits(number)}. {name}" if is_group else f"### {name}"
        marked = (
            "\n".join(f"<mark>{_text(part)}</mark>" if is_kept else _text(part) for part in piece.split("\n"))
            for piece, is_kept in article.pieces
        )
        yield from map(str.strip, "".join(marked).split("\n"))
    yield "</details>"


def _text(text: str) -> str:
    return "".join(
        f'<span dir="ltr">{escape_markdown(piece)}</span>' if is_apart else escape_markdown(piece)
        for piece, is_apart in runs(text)
    )


def _link(label: str, article: view.ArticleView) -> str:
    return f"[{label}]({quote(article.url, safe=':/?#@!$&+,;=%')})" if article.url else label
