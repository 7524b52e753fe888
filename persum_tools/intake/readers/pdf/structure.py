"""Which paragraphs are the title and the headings: by the PDF's outline, or else by their type."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import chain, groupby, pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from persum_tools.intake.blocks import BULLET, Block, PageStart
from persum_tools.intake.readers.pdf.lines import LARGER
from persum_tools.intake.readers.pdf.paragraphs import Paragraph
from persum_tools.persian.characters import tolerant
from persum_tools.persian.folding import fold
from persum_tools.persian.lines import could_be_title, last_character

_LONGEST_HEADING = 200
_LONGEST_LABEL = 12
_WORD = re.compile(r"[^\W\d]{2}")
_NUMBERING = re.compile(r"\d{1,2}(?:[-.]\d{1,2})+")
_LABEL = re.compile(tolerant(r"(?i)(?:فصل|بخش|پیوست|chapter|part|appendix) \w+"))
_ABSTRACT = re.compile(tolerant(r"(?i)(?:چکیده|abstract) ?:?"))
_CAPTION = re.compile(tolerant(r"(?i)(?:شکل|جدول|نمودار|تصویر|الگوریتم|figure|fig\.|table) ?\(?\d"))


class Bookmark(NamedTuple):
    title: str
    level: int
    page: int | None
    """None if its link is broken."""
    y: float


def read_outline(pdf: Any) -> list[Bookmark]:
    bookmarks = []
    for entry in pdf.get_toc():
        title, place = " ".join(entry.get_title().split()), entry.get_dest()
        view, position = place.get_view() if place else (None, [])
        y = position[1] if view == pdfium.PDFDEST_VIEW_XYZ and len(position) > 1 else 0
        if title:
            bookmarks.append(Bookmark(title, entry.level + 1, place.get_index() if place else None, y or float("inf")))
    return bookmarks


def take_title(paragraphs: list[Paragraph], size: float, outline: list[Bookmark]) -> str | None:
    """The first page's most prominent words, unless they are one heading among its like."""
    opening = [own for own in paragraphs[:12] if own.page == paragraphs[0].page]
    largest = max(opening, key=lambda own: own.size)
    is_cover = not any(own.size <= size and len(own.lines) > 2 for own in opening) and paragraphs[-1].page > 2
    stands_out = largest.size > LARGER * size or (largest is opening[0] and largest.is_bold)
    if len(paragraphs) < 2 or not stands_out or not could_be_title(largest.text.rstrip("؟?!")):
        return None
    peers = [own for own in paragraphs if (own.size, own.is_bold) == (largest.size, largest.is_bold)]
    is_bookmarked = any(_key(own.title) in _key(largest.text) for own in outline[:1] if own.page == largest.page)
    if len(peers) > 1 and (is_bookmarked or not is_cover):
        return None
    if is_bookmarked:
        del outline[0]
    paragraphs.remove(largest)
    return largest.text


def to_blocks(paragraphs: list[Paragraph], size: float, outline: list[Bookmark]) -> list[Block]:
    blocks = _by_outline(paragraphs, outline) if outline else []
    if sum(block.kind == "heading" for own in blocks for block in own) < 2:
        return _by_type(paragraphs, size)
    first = next(place for place, own in enumerate(blocks) if any(block.kind == "heading" for block in own))
    for place in _front_headings(paragraphs[:first], size):
        blocks[place] = [_heading(paragraphs[place].text, 1, paragraphs[place])]
    return [block for own in blocks for block in own]


def _plain(paragraph: Paragraph) -> Block:
    return Block("item" if paragraph.text.startswith(BULLET) else "paragraph", paragraph.text, pages=paragraph.pages)


def _heading(title: str, level: int, paragraph: Paragraph) -> Block:
    """Make a heading that stands on the page where this paragraph starts."""
    return Block("heading", title, level, pages=(PageStart(paragraph.page + 1, 0),))


def _key(text: str) -> str:
    return "".join(fold([text]).split())


def _by_outline(paragraphs: list[Paragraph], outline: list[Bookmark]) -> list[list[Block]]:
    """Each paragraph's blocks. A bookmark marks those that say its title, or else stands before where it points."""
    blocks = [[_plain(paragraph)] for paragraph in paragraphs]
    on_page: defaultdict[int, list[int]] = defaultdict(list)
    for place, paragraph in enumerate(paragraphs):
        on_page[paragraph.page].append(place)
    short = [own.text if len(own.text) < _LONGEST_HEADING else "" for own in paragraphs]
    keys = fold(short).replace(" ", "").split("\n")[:-1]
    saying: defaultdict[str, list[int]] = defaultdict(list)
    for place, key in enumerate(keys):
        saying[key.lstrip("0123456789.")].append(place)
    first = -1
    for title, level, page, y in outline:
        here, after = ([], []) if page is None else (on_page[page], on_page[page + 1])
        below = [place for place in here if paragraphs[place].lines[0].y <= y + paragraphs[place].size]
        anywhere = saying[_key(title).lstrip("0123456789.")] if page is None else []
        later = bisect_right(anywhere, first)
        if found := _find_title(_key(title), [*below, *here, *after[:2], *anywhere[later : later + 1]], keys):
            first = found[0]
            if first - 1 in here and keys[first - 1] and _LABEL.fullmatch(paragraphs[first - 1].text):
                found = range(first - 1, found.stop)
            for place in found:
                blocks[place].pop()
                keys[place] = ""
            blocks[first].append(
                _heading(" ".join(paragraphs[place].text for place in found), level, paragraphs[first])
            )
        elif here and below + after:
            place = (below + after)[0]
            blocks[place].insert(max(len(blocks[place]) - 1, 0), _heading(title, level, paragraphs[place]))
    return blocks


def _front_headings(front: list[Paragraph], size: float) -> Iterator[int]:
    """Outlines leave out the front matter. A heading there leads to prose, and opens a page or an abstract."""
    for place, (own, following) in enumerate(pairwise(front)):
        opens_part = (place > 0 and front[place - 1].page < own.page) or _ABSTRACT.fullmatch(own.text)
        leads_to_prose = following.page == own.page and len(following.lines) > 1 and not _rank(following, size)
        if opens_part and leads_to_prose and _rank(own, size):
            yield place


def _find_title(title: str, places: list[int], keys: list[str]) -> range | None:
    """The paragraphs that hold the title and at most a number or a label besides."""
    spans = [range(place, place + count) for count in (1, 2, 3) for place in places if place + count <= len(keys)]
    said = {span: "".join(parts) for span in spans if all(parts := keys[span.start : span.stop])}
    exact = (span for span, own in said.items() if own.endswith(title) and len(own) <= len(title) + _LONGEST_LABEL)
    close = (span for span, own in said.items() if len(title) > 15 and SequenceMatcher(None, own, title).ratio() > 0.9)
    return next(chain(exact, close), None) if title else None


def _by_type(paragraphs: list[Paragraph], size: float) -> list[Block]:
    """Short paragraphs in larger or bold type are headings. Larger ones, and shorter numberings, rank higher."""
    prose = next((own.page for own in paragraphs if len(own.lines) > 1 and own.size <= LARGER * size), 0)
    ranks = [_rank(own, size) if own.page >= prose else None for own in paragraphs]  # a cover has no headings
    # Many in a row, or any with nothing under them, are a cover or a table.
    done = 0
    for is_heading, run in groupby([rank is not None for rank in ranks]):
        start, done = done, done + len(list(run))
        if is_heading and (done - start > 3 or done == len(ranks)):
            keep = done < len(ranks) and paragraphs[done - 1].page == paragraphs[done].page
            ranks[start : done - keep] = [None] * (done - keep - start)
    levels = {rank: level for level, rank in enumerate(sorted({rank for rank in ranks if rank}), 1)}
    return [
        _heading(paragraph.text, levels[rank], paragraph) if rank else _plain(paragraph)
        for paragraph, rank in zip(paragraphs, ranks, strict=True)
    ]


def _rank(paragraph: Paragraph, size: float) -> tuple[int, int] | None:
    text = paragraph.text
    is_prominent = paragraph.size > LARGER * size or (paragraph.is_bold and paragraph.size > 0.84 * size)
    is_sentence = last_character(text) in ".،؛," or (len(text.split()) > 12 and text.endswith(":"))
    is_listed = text.startswith(BULLET) or _CAPTION.match(text) or paragraph.is_row
    if not is_prominent or is_sentence or is_listed or len(text) > _LONGEST_HEADING or not _WORD.search(text):
        return None
    numbering = _NUMBERING.match(text)
    return -round(paragraph.size), len(re.findall(r"\d+", numbering[0])) if numbering else 1
