"""A digest as plain text, for a terminal and for the text part of a mail."""

from collections.abc import Iterator

from persum_tools.output.pages.digest import times
from persum_tools.output.pages.digest.chart import Chart
from persum_tools.output.pages.digest.layout import OTHERS, PASSING, Digest, Section
from persum_tools.output.pages.digest.view import StoryView, counted
from persum_tools.persian.characters import persian_digits

# A day's bar in the chart, from no article to the most.
_BARS = "·▁▂▃▄▅▆▇█"


def write(digest: Digest) -> Iterator[str]:
    """Yield the digest's lines, each with its line break."""
    yield f"{digest.title}، {digest.note}\n" if digest.note else f"{digest.title}\n"
    if digest.scope:
        yield f"{digest.scope}\n"
    if digest.chart:
        yield from _chart_lines(digest.chart)
    for section in digest.sections:
        yield from _section_lines(section)
    if digest.others:
        yield f"\n{OTHERS}: {persian_digits(len(digest.others))}\n"


def lone_story(story: StoryView) -> str:
    """Write a story that stands under no digest's date, as --titles does: its own date is in full, and only once."""
    known = times.known_on(times.day_of(story.time)) if story.time else times.Known()
    return _headline(story) + "".join(_body_lines(story._replace(known=known)))


def _chart_lines(chart: Chart) -> Iterator[str]:
    yield f"\n{chart.caption}:\n"
    for row in chart.rows:
        bars = "".join(_BARS[chart.height(count, len(_BARS) - 1)] for count in row.counts)
        yield f"{bars} {row.name} ({counted(sum(row.counts), 'گزارش')})\n"


def _section_lines(section: Section) -> Iterator[str]:
    if section.title:
        yield f"\n=== {section.title} ===\n"
    for day in section.days:
        if day.heading:
            yield f"\n--- {day.heading} ---\n"
        for story in day.stories:
            yield f"\n{_headline(story)}"
            yield from _body_lines(story)
    if section.others:
        yield f"\n{OTHERS} دربارهٔ این موضوع: {persian_digits(len(section.others))}\n"
    if section.passing:
        yield f"\n{PASSING}: {persian_digits(len(section.passing))}\n"
    if section.nothing:
        yield f"\n{section.nothing}\n"


def _headline(story: StoryView) -> str:
    if story.told_under:
        return f"در بخش «{story.told_under}»: {story.title}\n"
    return _with_brackets(f"# {story.title}", story.note)


def _body_lines(story: StoryView) -> Iterator[str]:
    """Yield a story's lines with their credits, and then the address of each article that it quotes."""
    for part in story.parts:
        if part.heading:
            yield f"{'#' * (2 + part.nesting)} {part.heading}\n"
        for line in part.lines:
            yield _with_brackets(line.cited, story.credit(line.article))
    if story.lines or not story.told_under:
        for number in story.quoted:
            if address := story.articles[number].url:
                yield f"{story.source(number) or 'منبع'}: {address}\n"


def _with_brackets(text: str, aside: str) -> str:
    return f"{text} ({aside})\n" if aside else f"{text}\n"
