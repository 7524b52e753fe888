"""A digest as plain text, for the body of an e-mail."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import TYPE_CHECKING

from persum_tools.output.pages.digest import view
from persum_tools.persian.characters import persian_digits

if TYPE_CHECKING:
    from persum_tools.pipeline.edition import Edition


def write(stories: Iterable[view.StoryView], edition: "Edition") -> Iterator[str]:
    digest = view.digest_of(stories, edition)
    yield f"{view.TITLE}، {digest.note}\n"
    for section in digest.sections:
        if section.title:
            yield f"\n=== {section.title} ===\n"
        for story in section.stories:
            yield "\n"
            yield from story_lines(story, digest.day)
        yield from (f"\n{view.ABOVE} {story.title}\n" for story in section.elsewhere)
        if section.nothing:
            yield f"\n{section.nothing}\n"
    if digest.others:
        yield f"\n{view.OTHERS}: {persian_digits(len(digest.others))}\n"


def story_lines(story: view.StoryView, day: datetime | None = None) -> Iterator[str]:
    """Without the digest's day, the story gives its date in full."""
    note = story.note(day)
    yield f"# {story.title}{f' ({note})' if note else ''}\n"
    for heading, lines in story.parts:
        if heading:
            yield f"## {heading}\n"
        for line in lines:
            credit = story.credit(line.article, day or story.time)
            yield f"{line.text}{f' ({credit})' if credit else ''}\n"
    for number in story.quoted:
        if address := story.articles[number].url:
            yield f"{story.source(number) or 'منبع'}: {address}\n"
