"""Blocks, which every format with structure is read into, and the record that they make."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from persum_tools.core.document import Record, Section
from persum_tools.persian.furniture import is_furniture

BULLET = "• "
Kind = Literal["heading", "paragraph", "item", "row", "code", "caption", "footnote"]


class Block(NamedTuple):
    kind: Kind
    text: str
    """One line. An item's opens with its bullet or number."""
    level: int = 0
    """A heading's, from 1. A title's is 0."""
    is_bold: bool = False
    is_link: bool = False
    path: int = 0
    """The same for blocks that stand within the same tags and classes, as the paragraphs of one article do."""
    parent: int = 0
    """The path of the element around its own."""

    @property
    def is_text(self) -> bool:
        return self.kind not in ("code", "caption", "footnote")


def to_record(blocks: Iterable[Block], title: str | None = None) -> Record:
    """`text` has a line a block, and a blank line around each heading. Nothing, if there is no text and no title."""
    parts: list[str] = []
    headings: list[tuple[str, int, int]] = []
    footnotes, length, gap = [], 0, ""
    for block in blocks:
        if block.kind == "footnote":
            footnotes.append(block.text)
        elif block.is_text:
            if block.kind == "heading":
                gap = gap and "\n\n"
                headings.append((block.text, max(1, block.level), length + len(gap)))
            parts += gap, block.text
            length += len(gap) + len(block.text)
            gap = "\n\n" if block.kind == "heading" else "\n"
    if not (parts or title):
        return {}
    optional = {"title": title, "sections": to_sections(headings, length), "footnotes": footnotes}
    return {name: value for name, value in optional.items() if value} | {"text": "".join(parts)}


def to_sections(headings: Iterable[tuple[str, int, int]], length: int) -> list[Record]:
    """A record's `sections`, from each heading's title, level and start."""
    sections: list[Record] = []
    unfinished: list[Record] = []
    for title, level, start in headings:
        while unfinished and unfinished[-1]["level"] >= level:
            unfinished.pop()["end"] = start
        sections.append(Section(title, level, start, length)._asdict())
        unfinished.append(sections[-1])
    return sections


def with_title(blocks: Sequence[Block], declared: str | None = None) -> Record:
    """The record, with the heading that opens it as its title, unless that is only the first of its kind."""
    filled = [place for place, block in enumerate(blocks) if block.is_text]
    while filled and blocks[filled[0]].kind != "heading" and is_furniture(blocks[filled[0]].text):
        filled.pop(0)
    if len(filled) > 1 and (first := blocks[filled[0]]).kind == "heading":
        peers = [
            place for place in filled[1:] if blocks[place].kind == "heading" and blocks[place].level <= first.level
        ]
        if first.text == declared or (not declared and (not peers or peers[0] == filled[1])):
            return to_record([*blocks[: filled[0]], *blocks[filled[0] + 1 :]], first.text)
    return to_record(blocks, declared)
