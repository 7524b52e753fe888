"""Which paragraphs are the title and the headings: by the PDF's outline, or else by their type.

A bookmark "Methods" that points to page 7 makes a heading of the paragraph "2 Methods" there. With no outline, short
paragraphs in large or bold type are the headings: among sizes 18 and 14 over a body of 11, those of 18 have level 1.
"""

import math
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import chain, pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from persum_tools.core.arrays import consecutive
from persum_tools.intake.blocks import BULLET, Block, PageStart
from persum_tools.intake.readers.pdf.lines import LARGER
from persum_tools.intake.readers.pdf.paragraphs import Paragraph
from persum_tools.persian.characters import tolerant
from persum_tools.persian.folding import fold
from persum_tools.persian.lines import could_be_title, last_character

# The title is among this many first paragraphs.
_OPENING = 12

# A paragraph with more characters than this is no heading.
_LONGEST_HEADING = 200

# A heading may have this many letters and digits before its bookmark's title, as in "Chapter 12".
_LONGEST_LABEL = 12

# A title with more letters than this may differ a little from the heading on its page.
_SHORT_TITLE = 15

# More headings in a row than this are a cover or a table.
_MOST_IN_A_ROW = 3

_TWO_LETTERS = re.compile(r"[^\W\d]{2}")

# A heading's number of two levels or more, as in 2-1.
_NUMBERING = re.compile(r"\d{1,2}(?:[-.]\d{1,2})+")

# A line such as "Chapter 2", which stands above its chapter's title.
_LABEL = re.compile(tolerant(r"(?i)(?:فصل|بخش|پیوست|chapter|part|appendix) \w+"))

_ABSTRACT = re.compile(tolerant(r"(?i)(?:چکیده|abstract) ?:?"))

_CAPTION = re.compile(tolerant(r"(?i)(?:شکل|جدول|نمودار|تصویر|الگوریتم|figure|fig\.|table) ?\(?\d"))


class Bookmark(NamedTuple):
    title: str
    # From 1.
    level: int
    # Counted from 0, or None if its link is broken.
    page: int | None
    # The height that it points to, or infinity for the page's top.
    y: float


class _Rank(NamedTuple):
    """How prominent a heading is. The most prominent sorts first."""

    minus_size: int
    # How many numbers its numbering has.
    depth: int


def read_outline(pdf: Any) -> list[Bookmark]:
    """Give the PDF's bookmarks that have a title, in order."""
    bookmarks = []
    for entry in pdf.get_toc():
        title, target = " ".join(entry.get_title().split()), entry.get_dest()
        view, position = target.get_view() if target else (None, [])
        y = position[1] if view == pdfium.PDFDEST_VIEW_XYZ and len(position) > 1 else 0
        if title:
            bookmarks.append(Bookmark(title, entry.level + 1, target.get_index() if target else None, y or math.inf))
    return bookmarks


def take_title(paragraphs: list[Paragraph], size: float, outline: list[Bookmark]) -> str | None:
    """Take the title out of the paragraphs, and its bookmark out of the outline. `size` is the body's font size.

    The title is the first page's most prominent paragraph, unless that is only one heading among its like.
    """
    opening = [paragraph for paragraph in paragraphs[:_OPENING] if paragraph.page == paragraphs[0].page]
    largest = max(opening, key=lambda paragraph: paragraph.size)
    stands_out = largest.size > LARGER * size or (largest is opening[0] and largest.is_bold)
    if len(paragraphs) < 2 or not stands_out or not could_be_title(largest.text.rstrip("؟?!")):
        return None
    has_prose = any(paragraph.size <= size and len(paragraph.lines) > 2 for paragraph in opening)
    is_on_cover = not has_prose and paragraphs[-1].page > 2
    is_bookmarked = any(first.page == largest.page and _key(first.title) in _key(largest.text) for first in outline[:1])
    set_alike = sum((other.size, other.is_bold) == (largest.size, largest.is_bold) for other in paragraphs)
    if set_alike > 1 and (is_bookmarked or not is_on_cover):
        return None
    if is_bookmarked:
        del outline[0]
    paragraphs.remove(largest)
    return largest.text


def to_blocks(paragraphs: list[Paragraph], size: float, outline: list[Bookmark]) -> list[Block]:
    """Give the paragraphs as blocks, with headings by the outline if it yields two or more, and else by their type."""
    blocks = _by_outline(paragraphs, outline) if outline else []
    headed = [place for place, own in enumerate(blocks) for block in own if block.kind == "heading"]
    if len(headed) < 2:
        return _by_type(paragraphs, size)
    for place in _front_headings(paragraphs[: headed[0]], size):
        blocks[place] = [_heading(paragraphs[place].text, 1, paragraphs[place])]
    return list(chain.from_iterable(blocks))


def _plain(paragraph: Paragraph) -> Block:
    return Block("item" if paragraph.text.startswith(BULLET) else "paragraph", paragraph.text, pages=paragraph.pages)


def _heading(title: str, level: int, paragraph: Paragraph) -> Block:
    """Make a heading that stands on the page where this paragraph starts."""
    return Block("heading", title, level, pages=(PageStart(paragraph.page + 1, 0),))


def _key(text: str) -> str:
    """Give a text as titles are compared: folded, and without spaces."""
    return "".join(fold([text]).split())


def _unnumbered(key: str) -> str:
    return key.lstrip("0123456789.")


def _by_outline(paragraphs: list[Paragraph], outline: list[Bookmark]) -> list[list[Block]]:
    """Give a list of blocks for each paragraph: the headings that start there, and the paragraph unless it is in one.

    A bookmark makes a heading of the paragraphs that say its title. If none does, its title is put before the
    paragraph that it points to.
    """
    blocks = [[_plain(paragraph)] for paragraph in paragraphs]
    # Each paragraph's key, or "" if it is too long for a heading or has become one.
    short_texts = [paragraph.text if len(paragraph.text) < _LONGEST_HEADING else "" for paragraph in paragraphs]
    keys = fold(short_texts).replace(" ", "").split("\n")[:-1]
    by_page: defaultdict[int, list[int]] = defaultdict(list)
    by_key: defaultdict[str, list[int]] = defaultdict(list)
    for place, (paragraph, key) in enumerate(zip(paragraphs, keys, strict=True)):
        by_page[paragraph.page].append(place)
        by_key[_unnumbered(key)].append(place)

    last_heading = -1
    for title, level, page, y in outline:
        on_page, on_next_page = ([], []) if page is None else (by_page[page], by_page[page + 1])
        below = [place for place in on_page if paragraphs[place].lines[0].y <= y + paragraphs[place].size]
        candidates = [*below, *on_page, *on_next_page[:2]]
        if page is None:  # the next paragraph that says the title, on whatever page
            saying = by_key[_unnumbered(_key(title))]
            candidates = saying[bisect_right(saying, last_heading) :][:1]
        if found := _find_title(_key(title), candidates, keys):
            last_heading = found.start
            label = found.start - 1
            if label in on_page and keys[label] and _LABEL.fullmatch(paragraphs[label].text):
                found = range(label, found.stop)
            for place in found:
                blocks[place].pop()
                keys[place] = ""
            text = " ".join(paragraphs[place].text for place in found)
            blocks[last_heading].append(_heading(text, level, paragraphs[last_heading]))
        elif on_page and (below or on_next_page):
            place = (below or on_next_page)[0]
            blocks[place].insert(max(len(blocks[place]) - 1, 0), _heading(title, level, paragraphs[place]))
    return blocks


def _find_title(title: str, starts: list[int], keys: list[str]) -> range | None:
    """Find up to three paragraphs in a row that say a title, with at most a number or a label before it.

    `title` is a key, `starts` is where the paragraphs may start, and `keys` has every paragraph's key.
    """
    if not title:
        return None
    spans = [range(start, start + count) for count in (1, 2, 3) for start in starts if start + count <= len(keys)]
    texts = {span: "".join(keys[place] for place in span) for span in spans if all(keys[place] for place in span)}
    for span, text in texts.items():
        if text.endswith(title) and len(text) <= len(title) + _LONGEST_LABEL:
            return span
    if len(title) <= _SHORT_TITLE:
        return None
    return next((span for span, text in texts.items() if SequenceMatcher(None, text, title).ratio() > 0.9), None)


def _front_headings(front: list[Paragraph], size: float) -> Iterator[int]:
    """Find the headings before the first bookmark. Each leads to prose, and opens a page or an abstract."""
    for place, (paragraph, following) in enumerate(pairwise(front)):
        opens_page = place > 0 and front[place - 1].page < paragraph.page
        leads_to_prose = following.page == paragraph.page and len(following.lines) > 1 and not _rank(following, size)
        if (opens_page or _ABSTRACT.fullmatch(paragraph.text)) and leads_to_prose and _rank(paragraph, size):
            yield place


def _by_type(paragraphs: list[Paragraph], size: float) -> list[Block]:
    """Give the paragraphs as blocks, with those that look like headings as headings, at levels by their ranks."""
    prose_pages = (other.page for other in paragraphs if len(other.lines) > 1 and other.size <= LARGER * size)
    first_prose_page = next(prose_pages, 0)
    ranks: dict[int, _Rank] = {}
    for place, paragraph in enumerate(paragraphs):
        rank = _rank(paragraph, size)
        if rank and paragraph.page >= first_prose_page:  # a cover has no headings
            ranks[place] = rank
    # Many in a row, or any with nothing under them, are a cover or a table. Only the last may lead to text on its page.
    for run in consecutive(list(ranks)):
        last = run[-1]
        ends_document = last + 1 == len(paragraphs)
        if ends_document or len(run) > _MOST_IN_A_ROW:
            leads_to_text = not ends_document and paragraphs[last].page == paragraphs[last + 1].page
            for place in run[:-1] if leads_to_text else run:
                del ranks[place]
    levels = {rank: level for level, rank in enumerate(sorted(set(ranks.values())), 1)}
    return [
        _heading(paragraph.text, levels[ranks[place]], paragraph) if place in ranks else _plain(paragraph)
        for place, paragraph in enumerate(paragraphs)
    ]


def _rank(paragraph: Paragraph, size: float) -> _Rank | None:
    """Give a paragraph's rank if it looks like a heading: short, in larger or bold type, and no sentence or caption."""
    text = paragraph.text
    is_prominent = paragraph.size > LARGER * size or (paragraph.is_bold and paragraph.size > 0.84 * size)
    is_sentence = last_character(text) in ".،؛," or (len(text.split()) > 12 and text.endswith(":"))
    is_listed = text.startswith(BULLET) or _CAPTION.match(text) or paragraph.is_row
    if not is_prominent or is_sentence or is_listed or len(text) > _LONGEST_HEADING or not _TWO_LETTERS.search(text):
        return None
    numbering = _NUMBERING.match(text)
    return _Rank(-round(paragraph.size), len(re.findall(r"\d+", numbering[0])) if numbering else 1)
