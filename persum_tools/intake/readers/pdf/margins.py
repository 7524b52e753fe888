"""What stands around the text: running headers, page numbers and the table of contents."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from statistics import median_low

from persum_tools.intake.readers.pdf.lines import SMALLER, PrintedLine
from persum_tools.persian.characters import tolerant

_STAMP = 40
"""Characters that a scanner may add to a page."""
_EDGE_ROWS = 2
_NUMBER = re.compile(r"(?<!\d)\d{1,4}(?!\d)")
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:(?:صفحه|صفحۀ|page)\W*)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:/|از|of) ?\d{1,4})?\W*")
_LEADER = re.compile(r"(?:[.…·_] ?){5}\s*\w{1,6}$")
_LAST_NUMBER = re.compile(r"[\s.](\d{1,4})$")
_CONTENTS = re.compile(
    tolerant(r"(?i)\W*(?:فهرست(?: (?:مطالب|مندرجات|جد|شکل|اشکال|تص|نمودار|الگوریتم)[\w\u200c ]{0,9})?")
    + r"|(?:table of )?contents|list of (?:figures|tables))\W*"
)


@dataclass(slots=True)
class Page:
    lines: list[PrintedLine]
    edges: tuple[float, float]
    """The y of its foot and its head."""
    picture: float
    """The share of it that pictures cover, if it has little text."""
    sideways: list[PrintedLine]
    """Text that runs in another direction, as on a chart's axis."""

    @property
    def is_picture(self) -> bool:
        length = sum(len(line.text) for line in self.lines + self.sideways)
        return self.picture > (0.5 if length else 0.02) and length < _STAMP

    def margin(self, line: PrintedLine) -> float:
        """How far the line is from the nearer edge, as a share of the height."""
        foot, head = self.edges
        return min(line.y - foot, head - line.y) / max(head - foot, 1)


def body_size(pages: list[Page]) -> float:
    """The largest type that a good part of the text is set in, as tables and notes are smaller."""
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page.lines:
            sizes[line.size] += len(line.text)
    most = max(sizes.values(), default=0)
    return max((size for size, count in sizes.items() if count == most or count > max(most / 3, 500)), default=0)


def drop_running_lines(pages: list[Page], size: float) -> None:
    """A line at a page's top or foot goes if it repeats, numbers the page, or stands where most such lines do."""
    edges = [edge for page in pages for edge in _edge_lines(page, size)]
    seen = Counter(key for _, key in {(line.page, key) for line, _ in edges for key in _keys(line)})
    enough = min(3, max(2, len(pages) - 1))
    places: defaultdict[tuple[int, int], list[tuple[PrintedLine, bool]]] = defaultdict(list)
    for line, depth in edges:
        is_small_and_far = line.size < SMALLER * size and pages[line.page].margin(line) < 0.035
        is_number = depth == 0 and bool(_PAGE_NUMBER.fullmatch(line.text))
        repeats = any(seen[key] >= enough for key in _keys(line))
        places[round(line.y / 3), depth].append((line, repeats or is_number or is_small_and_far))
    running = set()
    for lines in places.values():
        if 2 * sum(is_running for _, is_running in lines) > len(lines):
            running |= {id(line) for line, _ in lines}
    for page in pages:
        page.lines = [line for line in page.lines if id(line) not in running]


def _edge_lines(page: Page, size: float) -> Iterator[tuple[PrintedLine, int]]:
    """The outermost lines that a gap or their type sets off from the text, each with the number of rows outside it."""
    rows: list[list[PrintedLine]] = []
    for line in sorted(page.lines, key=lambda line: line.y):
        if not rows or line.y - rows[-1][0].y > line.size / 2:
            rows.append([])
        rows[-1].append(line)
    steps = [above[0].y - row[0].y for row, above in pairwise(rows)]
    usual = min(median_low(steps or [0]), 2 * size)
    for outermost, gaps in ((rows, steps), (rows[::-1], steps[::-1])):
        for depth, row in enumerate(outermost[:_EDGE_ROWS]):
            is_apart = max(gaps[depth:_EDGE_ROWS], default=inf) > 1.1 * usual
            for line in row:
                if page.margin(line) < 0.25 and (is_apart or line.size < SMALLER * size) and line.size <= 1.2 * size:
                    yield line, depth


def _keys(line: PrintedLine) -> set[tuple[int, str, int | None]]:
    """What it shares with its like on other pages: its height, and its words or a number that rises with the page."""
    place, text = round(line.y / 3), line.text
    numbers = [int(number) - line.page for number in _NUMBER.findall(text)]
    return {(place, text, None), *((place, "", number) for number in numbers[:1] + numbers[-1:])}


def drop_contents(pages: list[Page]) -> None:
    """Lines that lead to a page number, with their heading and what stands among them."""
    goes_on = False
    for page in pages:
        contents = _find_contents([line.text for line in page.lines], goes_on=goes_on)
        goes_on = bool(contents) and contents.stop >= len(page.lines) - 1
        del page.lines[contents.start : contents.stop]


def _find_contents(texts: list[str], *, goes_on: bool) -> range:
    numbers = {place: int(found[1]) for place, text in enumerate(texts) if (found := _LAST_NUMBER.search(text[-6:]))}
    leaders = [place for place, text in enumerate(texts) if _LEADER.search(text[-30:])]
    first = 0 if goes_on else next((place for place, text in enumerate(texts) if _CONTENTS.fullmatch(text)), None)
    if first is None:
        if len(leaders) < 3:
            return range(0)
        first = leaders[0] - (leaders[0] - 1 in numbers)
    entries = [first, *sorted(place for place in {*numbers, *leaders} if place > first)]
    last = next((one for one, other in pairwise(entries) if other - one > 3), entries[-1])
    rises = [one <= other for one, other in pairwise(own for place, own in numbers.items() if first <= place <= last)]
    is_dense = last > first and 2 * entries.index(last) >= last - first
    return range(first, last + 1) if is_dense and sum(rises) >= 0.8 * len(rises) else range(0)
