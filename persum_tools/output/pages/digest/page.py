"""Summaries as one right-to-left page that needs no other file, with each line traceable to its source."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import TYPE_CHECKING

from persum_tools.core.text import printable
from persum_tools.output.pages.digest import view
from persum_tools.output.pages.digest.direction import direction, runs
from persum_tools.output.pages.rendering import template

if TYPE_CHECKING:
    from persum_tools.pipeline.edition import Edition

_CONTENTS_WORDS = 10
"""A little more than a phone's line holds."""


def write(stories: Iterable[view.StoryView], edition: "Edition | None" = None) -> Iterator[str]:
    digest = view.digest_of(stories, edition)
    shown = [story for section in digest.sections for story in section.stories]
    anchors = {id(story): f"s{number}" for number, story in enumerate(shown, 1)}
    helpers = {
        "anchor": lambda story: anchors[id(story)],
        "short": _short,
        "direction": direction,
        "isolated": _isolated,
    }
    return template("digest/digest.html").generate(
        digest=digest, is_long=len(shown + digest.others) > 1, view=view, **helpers
    )


def _isolated(text: str) -> str:
    """The text as HTML."""
    pieces = runs(printable(text))
    return "".join(f'<bdi dir="ltr">{escape(piece)}</bdi>' if apart else escape(piece) for piece, apart in pieces)


def _short(title: str) -> str:
    words = title.split()
    return " ".join(words[:_CONTENTS_WORDS]).rstrip("/،:") + "…" if len(words) > _CONTENTS_WORDS else title
