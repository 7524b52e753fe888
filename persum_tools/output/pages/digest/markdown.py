"""A digest as right-to-left Markdown. News and outlines stand alone, and other summaries come with their whole text."""

from collections.abc import Iterator
from urllib.parse import quote

from persum_tools.output.pages.digest.chart import Chart
from persum_tools.output.pages.digest.layout import OTHERS, PASSING, Digest
from persum_tools.output.pages.digest.view import ArticleView, LineView, StoryView
from persum_tools.output.pages.direction import direction, with_marks
from persum_tools.output.tables import escape_markdown
from persum_tools.persian.characters import persian_digits

# Markdown has no heading below this level.
_DEEPEST_HEADING = 6


def write(digest: Digest) -> Iterator[str]:
    """Yield the document in pieces."""
    yield '<div dir="rtl" lang="fa">\n\n'
    yield from (f"{block}\n\n" for block in _blocks(digest) if block)
    yield "</div>\n"


def _blocks(digest: Digest) -> Iterator[str]:
    """Yield the headings, paragraphs and lists. An empty one is skipped."""
    if digest.is_news:
        yield from (f"# {digest.title}", _text(digest.scope), digest.note)
    if digest.chart:
        yield from (digest.chart.caption, _table(digest.chart))
    for section in digest.sections:
        if section.title:
            yield f"# {_text(section.title)}"
        for day in section.days:
            # Under a subject, a day is a level lower, and so are its stories.
            day_level = 2 if section.title else 1
            if day.heading:
                yield f"{'#' * day_level} {day.heading}"
            for story in day.stories:
                yield from _story(story, day_level + 1 if day.heading else 2)
                is_outline = any(part.heading for part in story.parts)
                if not (digest.is_news or is_outline):
                    yield from _whole_texts(story)
        yield from _headlines(OTHERS, section.others)
        yield from _headlines(PASSING, section.passing)
        yield section.nothing
    yield from _headlines(OTHERS, digest.others)


def _table(chart: Chart) -> str:
    rows = [["موضوع", *chart.dates], ["---", *(":-:" for _ in chart.days)]]
    rows += [[_text(row.name), *map(persian_digits, row.counts)] for row in chart.rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)


def _story(story: StoryView, level: int) -> Iterator[str]:
    """Yield a story's blocks, with its headline as a heading of that level."""
    if story.told_under:
        yield f"در بخش «{_text(story.told_under)}»: **{_text(story.title)}**"
    else:
        yield f"{'#' * level} {_text(story.title)}"
        note = escape_markdown(story.note)
        yield _link(note, story.articles[story.main]) if story.credits_headline else note
    for part in story.parts:
        if part.heading:
            yield f"{'#' * min(level + 1 + part.nesting, _DEEPEST_HEADING)} {_text(part.heading)}"
        yield "\n".join(_item(story, line) for line in part.lines)


def _item(story: StoryView, line: LineView) -> str:
    credit = _link(escape_markdown(story.credit(line.article)), story.articles[line.article])
    return f"- {_text(line.cited)} ({credit})" if credit else f"- {_text(line.cited)}"


def _headlines(title: str, stories: list[StoryView]) -> Iterator[str]:
    """Yield a fold with the headlines of the stories that are not summarized."""
    if not stories:
        return
    items = []
    for story in stories:
        link = _link(_text(story.title), story.articles[story.main])
        items.append(f"- {link} ({story.coverage})" if story.coverage else f"- {link}")
    yield f"<details><summary>{title} ({persian_digits(len(stories))})</summary>"
    yield "\n".join(items)
    yield "</details>"


def _whole_texts(story: StoryView) -> Iterator[str]:
    """Yield a fold with the story's articles, in which the kept words are marked."""
    is_group = len(story.articles) > 1
    yield f"<details><summary>{'متن کامل منابع' if is_group else 'متن کامل'}</summary>"
    for number, article in enumerate(story.articles, 1):
        name = _link(_text(article.name), article)
        yield f"### {persian_digits(number)}. {name}" if is_group else f"### {name}"
        marked = "".join(_piece(piece, is_kept=is_kept) for piece, is_kept in article.pieces)
        yield from map(str.strip, marked.split("\n"))
    yield "</details>"


def _piece(piece: str, *, is_kept: bool) -> str:
    """Escape a piece of an article line by line, since a mark cannot reach across paragraphs."""
    lines = [escape_markdown(with_marks(line)) for line in piece.split("\n")]
    return "\n".join(f"<mark>{line}</mark>" if is_kept else line for line in lines)


def _text(text: str) -> str:
    if direction(text) == "ltr":
        return f'<span dir="ltr">{escape_markdown(text)}</span>'
    return escape_markdown(with_marks(text))


def _link(label: str, article: ArticleView) -> str:
    """Link a label, which is Markdown already, to the article's address if it has one."""
    if not article.url:
        return label
    return f"[{label or 'منبع'}]({quote(article.url, safe=':/?#@!$&+,;=%')})"
