"""Blocks, which every format with structure is read into, and the record that they make.

A reader gives a list of blocks, and `to_record` lays them out as one text. A heading "Costs", a paragraph "They rose."
and a footnote "In 2020." become the text "Costs\\n\\nThey rose.", one section from 0 to 17, and one footnote.
"""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from persum_tools.core.document import Record, Section
from persum_tools.persian.furniture import is_furniture

# What an item of an unnumbered list opens with.
BULLET = "• "

Kind = Literal["heading", "paragraph", "item", "row", "code", "caption", "footnote"]


class PageStart(NamedTuple):
    """The place in a text from which on it stands on the page with this number. The first page is 1."""

    number: int
    offset: int


class Block(NamedTuple):
    """One paragraph, heading, list item or the like."""

    kind: Kind
    # One line. An item's text opens with its bullet or number.
    text: str
    # A heading's level, from 1. A title's is 0.
    level: int = 0
    is_bold: bool = False
    is_link: bool = False
    # The same for blocks that stand within the same tags and classes, as the paragraphs of one article do.
    path: int = 0
    # The path of the element around the block's own.
    parent: int = 0
    # In a PDF, the page that the block starts on, and each page that it runs on to.
    pages: tuple[PageStart, ...] = ()

    @property
    def is_text(self) -> bool:
        """Whether the block belongs in a record's `text`."""
        return self.kind not in ("code", "caption", "footnote")


def to_record(blocks: Iterable[Block], title: str | None = None) -> Record:
    """Lay the blocks out as a record with `text` and, where they have any, `sections`, `pages` and `footnotes`.

    The text has a line for each block, and a blank line on each side of a heading. The record is empty if there is
    neither text nor a title.
    """
    parts: list[str] = []
    headings: list[tuple[str, int, int]] = []
    page_starts: list[PageStart] = []
    footnotes: list[str] = []
    length = 0
    previous: Block | None = None
    for block in blocks:
        if block.kind == "footnote":
            footnotes.append(block.text)
        if not block.is_text:
            continue
        if previous is not None:
            gap = "\n\n" if "heading" in (previous.kind, block.kind) else "\n"
            parts.append(gap)
            length += len(gap)
        if block.kind == "heading":
            headings.append((block.text, max(1, block.level), length))
        page_starts += (PageStart(page.number, length + page.offset) for page in block.pages)
        parts.append(block.text)
        length += len(block.text)
        previous = block
    if not (parts or title):
        return {}
    text = "".join(parts)
    optional = {
        "title": title,
        "sections": to_sections(headings, length),
        "pages": _to_pages(page_starts, text),
        "footnotes": footnotes,
    }
    return {name: value for name, value in optional.items() if value} | {"text": text}


def to_sections(headings: Iterable[tuple[str, int, int]], length: int) -> list[Record]:
    """Make a record's `sections` from each heading's title, level and start, in a text of this length."""
    sections: list[Record] = []
    unfinished: list[Record] = []
    for title, level, start in headings:
        while unfinished and unfinished[-1]["level"] >= level:
            unfinished.pop()["end"] = start
        sections.append(Section(title, level, start, length)._asdict())
        unfinished.append(sections[-1])
    return sections


def _to_pages(starts: list[PageStart], text: str) -> list[Record]:
    """Make a record's `pages`. Each ends where the next starts, less the white space between them."""
    pages: list[Record] = []
    for number, start in starts:
        if pages and number <= pages[-1]["number"]:
            continue
        if pages:
            before = pages[-1]
            before["end"] = before["start"] + len(text[before["start"] : start].rstrip())
        pages.append({"number": number, "start": start, "end": len(text)})
    return pages


def with_title(blocks: Sequence[Block], declared: str | None = None) -> Record:
    """Make the record of a document whose opening heading may be its title.

    `declared` is the title that the file's metadata gives. Without one, the opening heading is the title, unless it is
    only the first among headings of its level. Bylines and dates above it are passed over.
    """
    places = [place for place, block in enumerate(blocks) if block.is_text]
    while places and blocks[places[0]].kind != "heading" and is_furniture(blocks[places[0]].text):
        places.pop(0)
    if len(places) < 2 or blocks[places[0]].kind != "heading":
        return to_record(blocks, declared)
    first, *others = places
    opening = blocks[first]
    peers = [place for place in others if blocks[place].kind == "heading" and blocks[place].level <= opening.level]
    has_no_text_of_its_own = others[0] in peers
    is_title = opening.text == declared if declared else not peers or has_no_text_of_its_own
    if is_title:
        return to_record([*blocks[:first], *blocks[first + 1 :]], opening.text)
    return to_record(blocks, declared)
