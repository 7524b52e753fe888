"""What stands around a PDF's text: running headers, page numbers and the table of contents.

If "Annual report 7" tops page 3 and "Annual report 8" tops page 4 at the same height, they share a number that rises
with the page, and both go. So does the line at that height on page 5, whatever it says, since most lines there do.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

from persum_tools.intake.readers.pdf.lines import SMALLER, PrintedLine
from persum_tools.persian.characters import tolerant

# A scanner may stamp this many characters on a page, which is a picture all the same.
_LONGEST_STAMP = 40

# Most headers and footers have at most this many rows.
_USUAL_ROWS = 2

# A letterhead may have this many. Its inner rows go only if they repeat, and if the rows outside them go too.
_MOST_ROWS = 6

# Headers and footers stand within this share of the page's height from its edge.
_MARGIN = 0.25

# Small print within this share of the height from the edge is a header or footer, even if it stands only once.
_RIM = 0.035

# Heights are compared in steps of this many points.
_HEIGHT_STEP = 3

# At most this many lines part one entry of a table of contents from the next.
_LONGEST_ENTRY = 3

_NUMBER = re.compile(r"(?<!\d)\d{1,4}(?!\d)")

# A page number alone, as in "- 7 -", "iv" or "Page 7 of 20".
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:(?:صفحه|صفحۀ|page)\W*)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:/|از|of) ?\d{1,4})?\W*")

# A row of dots that leads to a page number.
_LEADER = re.compile(r"(?:[.…·_] ?){5}\s*\w{1,6}$")

_LAST_NUMBER = re.compile(r"[\s.](\d{1,4})$")

# The heading of a table of contents, or of a list of figures or tables.
_CONTENTS = re.compile(
    tolerant(r"(?i)\W*(?:فهرست(?: (?:مطالب|مندرجات|جد|شکل|اشکال|تص|نمودار|الگوریتم)[\w\u200c ]{0,9})?")
    + r"|(?:table of )?contents|list of (?:figures|tables))\W*"
)


@dataclass(slots=True)
class Page:
    lines: list[PrintedLine] = field(default_factory=list)
    # Text that runs in another direction, as on a chart's axis.
    sideways: list[PrintedLine] = field(default_factory=list)
    # The y of its foot and its head.
    edges: tuple[float, float] = (0, 0)
    # The share of it that pictures cover. It is measured only if the page has little text.
    picture_share: float = 0
    is_damaged: bool = False

    @property
    def is_picture(self) -> bool:
        """Whether the page is a picture with no text, or a large picture with only a stamp."""
        length = sum(len(line.text) for line in self.lines + self.sideways)
        return self.picture_share > (0.5 if length else 0.02) and length < _LONGEST_STAMP

    def margin(self, line: PrintedLine) -> float:
        """Tell how far a line is from the nearer edge, as a share of the page's height."""
        foot, head = self.edges
        return min(line.y - foot, head - line.y) / max(head - foot, 1)


class _EdgeLine(NamedTuple):
    """A line that may be part of a header or a footer."""

    line: PrintedLine
    # How many rows stand between it and the page's edge.
    depth: int
    # The lines of the row just outside it.
    outer_row: list[PrintedLine]


def body_size(pages: list[Page]) -> float:
    """Give the largest font size that a good part of the text is set in, since tables and notes are smaller."""
    characters: Counter[float] = Counter()
    for page in pages:
        for line in page.lines:
            characters[line.size] += len(line.text)
    most = max(characters.values(), default=0)
    return max((size for size, count in characters.items() if count == most or count > max(most / 3, 500)), default=0)


def drop_running_lines(pages: list[Page], size: float) -> None:
    """Take headers, footers and page numbers out of pages whose body has this font size.

    A line at a page's top or foot goes if most lines in its place repeat, number their page, or are small print at
    the very edge.
    """
    edge_lines = [edge for page in pages for edge in _edge_lines(page, size)]
    traits_by_page = {(edge.line.page, trait) for edge in edge_lines for trait in _traits(edge.line)}
    pages_with = Counter(trait for _page, trait in traits_by_page)
    enough_pages = min(3, max(2, len(pages) - 1))

    def repeats(line: PrintedLine) -> bool:
        return any(pages_with[trait] >= enough_pages for trait in _traits(line))

    def looks_running(edge: _EdgeLine) -> bool:
        is_on_rim = edge.line.size < SMALLER * size and pages[edge.line.page].margin(edge.line) < _RIM
        is_page_number = edge.depth == 0 and bool(_PAGE_NUMBER.fullmatch(edge.line.text))
        return is_on_rim or is_page_number or repeats(edge.line)

    by_place: defaultdict[tuple[int, int], list[_EdgeLine]] = defaultdict(list)
    for edge in edge_lines:
        by_place[edge.depth, _height(edge.line)].append(edge)
    running: set[PrintedLine] = set()
    for (depth, _), edges in sorted(by_place.items()):  # from the edge inwards
        if 2 * sum(map(looks_running, edges)) <= len(edges):
            continue
        if depth >= _USUAL_ROWS:
            edges = [edge for edge in edges if repeats(edge.line) and running.issuperset(edge.outer_row)]
        running.update(edge.line for edge in edges)
    for page in pages:
        page.lines = [line for line in page.lines if line not in running]


def _edge_lines(page: Page, size: float) -> Iterator[_EdgeLine]:
    """Give the page's outermost lines, if a gap or their small type sets them off from the text."""
    rows = _rows(page.lines)
    steps = [above[0].y - row[0].y for row, above in pairwise(rows)]
    usual_step = min(median_low(steps or [0]), 2 * size)
    for inward_rows, inward_steps in ((rows, steps), (rows[::-1], steps[::-1])):
        for depth, row in enumerate(inward_rows[:_MOST_ROWS]):
            is_alone = depth == len(steps) < _USUAL_ROWS
            is_apart = is_alone or any(step > 1.1 * usual_step for step in inward_steps[depth:_MOST_ROWS])
            for line in row:
                is_large = line.size > 1.2 * size
                if page.margin(line) < _MARGIN and (is_apart or line.size < SMALLER * size) and not is_large:
                    yield _EdgeLine(line, depth, inward_rows[depth - 1] if depth else [])


def _rows(lines: list[PrintedLine]) -> list[list[PrintedLine]]:
    """Group the lines that stand side by side, from the page's foot upwards."""
    rows: list[list[PrintedLine]] = []
    for line in sorted(lines, key=lambda line: line.y):
        if not rows or line.y - rows[-1][0].y > line.size / 2:
            rows.append([])
        rows[-1].append(line)
    return rows


def _height(line: PrintedLine) -> int:
    return round(line.y / _HEIGHT_STEP)


def _traits(line: PrintedLine) -> set[tuple[int, str | int]]:
    """Give what a line may share with its like on other pages, each paired with its height.

    That is its words, and how far its first and its last number are ahead of the page's own.
    """
    leads = [int(number) - line.page for number in _NUMBER.findall(line.text)]
    shared: list[str | int] = [line.text, *leads[:1], *leads[-1:]]
    return {(_height(line), trait) for trait in shared}


def drop_contents(pages: list[Page]) -> None:
    """Take out the lines that lead to a page number, with their heading and what stands among them."""
    goes_on = False
    for page in pages:
        contents = _find_contents([line.text for line in page.lines], goes_on=goes_on)
        goes_on = bool(contents) and contents.stop >= len(page.lines) - 1
        del page.lines[contents.start : contents.stop]


def _find_contents(texts: list[str], *, goes_on: bool) -> range:
    """Find which of a page's lines are a table of contents. `goes_on` says that one filled the page before.

    It starts at its heading or at a row of dots. Most of its lines end in a number, and those numbers mostly rise.
    """
    numbers = {place: int(found[1]) for place, text in enumerate(texts) if (found := _LAST_NUMBER.search(text[-6:]))}
    leaders = [place for place, text in enumerate(texts) if _LEADER.search(text[-30:])]
    heading = next((place for place, text in enumerate(texts) if _CONTENTS.fullmatch(text)), None)
    if goes_on:
        first = 0
    elif heading is not None:
        first = heading
    elif len(leaders) >= 3:
        first = leaders[0] - 1 if leaders[0] - 1 in numbers else leaders[0]  # a chapter's entry has no dots
    else:
        return range(0)
    entries = [first, *sorted(place for place in {*numbers, *leaders} if place > first)]
    last = next((entry for entry, following in pairwise(entries) if following - entry > _LONGEST_ENTRY), entries[-1])
    page_numbers = [number for place, number in numbers.items() if first <= place <= last]
    rises = [number <= following for number, following in pairwise(page_numbers)]
    is_dense = last > first and 2 * entries.index(last) >= last - first
    return range(first, last + 1) if is_dense and sum(rises) >= 0.8 * len(rises) else range(0)
