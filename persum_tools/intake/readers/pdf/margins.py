"""What stands around the text: running headers, page numbers, footnotes and the table of contents."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from persum_tools.intake.readers.pdf.lines import SUPERSCRIPTS, Line
from persum_tools.persian.characters import LETTERS, tolerant

_EDGE_ROWS = 2
_NUMBER = re.compile(r"(?<!\d)\d{1,4}(?!\d)")
_PAGE_NUMBER = re.compile(r"(?i)\W*(?:(?:صفحه|صفحۀ|page)\W*)?(?:\d{1,4}|[ivx]{1,6})(?: ?(?:/|از|of) ?\d{1,4})?\W*")
_NOTE_NUMBER = re.compile(rf"([{SUPERSCRIPTS}]{{1,3}}|\d{{1,3}}(?!\d)|[*∗†]+)[\s.)(‐–-]*")
_NUMBER_LAST = re.compile(f"([{SUPERSCRIPTS}]{{1,3}})$")
"""A Latin note in a Persian book may have its number on the right."""
_PERSIAN = re.compile(f"[{LETTERS}]")
_SUPERSCRIPT = re.compile(f" ?([{SUPERSCRIPTS}]+)")
_TO_DIGITS = str.maketrans(SUPERSCRIPTS + "۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩", "0123456789" * 3)
_LEADER = re.compile(r"(?:[.…·_] ?){5}\s*\w{1,6}$")
_ENDS_IN_NUMBER = re.compile(r"[\s.]\d{1,4}$")
_CONTENTS = re.compile(
    tolerant(r"(?i)\W*(?:فهرست(?: (?:مطالب|مندرجات|جد|شکل|اشکال|تص|نمودار|الگوریتم)[\w\u200c ]{0,9})?")
    + r"|(?:table of )?contents|list of (?:figures|tables))\W*"
)


@dataclass(slots=True)
class Page:
    lines: list[Line]
    height: float
    is_picture: bool
    sideways: list[Line]
    """Text that runs in another direction, as on a chart's axis."""


def body_size(pages: list[Page]) -> float:
    sizes: Counter[float] = Counter()
    for page in pages:
        for line in page.lines:
            sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0)


def drop_running_lines(pages: list[Page], size: float) -> None:
    """A line at a page's top or foot goes if it repeats, numbers the page, or stands where most such lines do."""
    edges = [(line, depth) for page in pages for line, depth in _edge_lines(page) if line.size <= 1.2 * size]
    seen = Counter(key for line, _ in edges for key in _keys(line))
    enough = min(3, max(2, len(pages) - 1))
    places: defaultdict[tuple[int, int], list[tuple[Line, bool]]] = defaultdict(list)
    for line, depth in edges:
        height = pages[line.page].height
        is_small_and_far = line.size < 0.9 * size and not 0.035 * height < line.y < 0.965 * height
        is_number = depth == 0 and bool(_PAGE_NUMBER.fullmatch(line.text))
        repeats = any(seen[key] >= enough for key in _keys(line))
        places[round(line.y / 3), depth].append((line, repeats or is_number or is_small_and_far))
    running = set()
    for lines in places.values():
        if 2 * sum(is_running for _, is_running in lines) > len(lines):
            running |= {id(line) for line, _ in lines}
    for page in pages:
        page.lines = [line for line in page.lines if id(line) not in running]


def _edge_lines(page: Page) -> Iterator[tuple[Line, int]]:
    """The lines that a gap parts from the rest of the page, each with the number of rows outside it."""
    for sign in (1, -1):
        rows: list[list[Line]] = []
        for line in sorted(page.lines, key=lambda line: sign * line.y):
            if not rows or abs(line.y - rows[-1][0].y) > line.size / 2:
                rows.append([])
            rows[-1].append(line)
        for depth, row in enumerate(rows[:_EDGE_ROWS]):
            if (row[0].y if sign == 1 else page.height - row[0].y) < page.height / 4:
                yield from ((line, depth) for line in row)


def _keys(line: Line) -> set[tuple[int, str, int | None]]:
    """What it shares with its like on other pages: its height, and its words or a number that rises with the page."""
    place, text = round(line.y / 3), line.text
    numbers = [int(number) - line.page for number in _NUMBER.findall(text)]
    is_prose = len(text) > 120
    return {(place, text, None), *((place, "", number) for number in numbers[:1] + numbers[-1:] if not is_prose)}


def drop_contents(pages: list[Page]) -> None:
    """Lines that lead to a page number, with their heading and what stands among them."""
    goes_on = False
    for page in pages:
        lines = page.lines
        heading = next((place for place, line in enumerate(lines) if _CONTENTS.fullmatch(line.text)), None)
        entries = [place for place, line in enumerate(lines) if _LEADER.search(line.text[-30:])]
        if heading is not None or goes_on or len(entries) >= 3:
            first = heading if heading is not None else 0 if goes_on else entries[0]
            numbered = [place for place in range(first, len(lines)) if _ENDS_IN_NUMBER.search(lines[place].text[-6:])]
            entries = sorted({first, *numbered, *(place for place in entries if place > first)})
            last = next((one for one, other in pairwise(entries) if other - one > 3), entries[-1])
            if goes_on := last - first >= (2 if heading is None else 1) and 2 * entries.index(last) >= last - first:
                goes_on = last >= len(lines) - 2
                while first and heading is None and _ENDS_IN_NUMBER.search(lines[first - 1].text[-6:]):
                    first -= 1
                del lines[first : last + 1]


def take_footnotes(page: Page, size: float) -> list[str]:
    """Take the numbered small print off the foot of the page, and its marks out of the text."""
    rising = sorted(page.lines, key=lambda line: line.y)
    count = next((place for place, line in enumerate(rising) if line.size > 0.93 * size), 0)
    foot = {id(line) for line in rising[:count]}
    small = [line for line in page.lines if id(line) in foot]
    marks = {mark.translate(_TO_DIGITS) for line in rising[count:] for mark in _SUPERSCRIPT.findall(line.text)}
    taken, numbers, notes = set(), set(), []
    for line in small:
        found = _NOTE_NUMBER.match(line.text) or (
            None if _PERSIAN.search(line.text) else _NUMBER_LAST.search(line.text)
        )
        number = found[1].translate(_TO_DIGITS) if found else ""
        if found and (number in marks or not number.isdigit() or found[1][0] in SUPERSCRIPTS):
            numbers.add(number)
            notes.append(line.text[: found.start()] + line.text[found.end() :])
        elif notes:
            notes[-1] += " " + line.text
        else:
            continue
        taken.add(id(line))
    page.lines = [line for line in page.lines if id(line) not in taken]

    def unmarked(mark: re.Match[str]) -> str:
        if mark[1].translate(_TO_DIGITS) not in numbers:
            return mark[0]
        return " " if mark.string[mark.end() : mark.end() + 1].isalpha() else ""

    for line in page.lines if numbers else []:
        line.text = _SUPERSCRIPT.sub(unmarked, line.text)
    return notes
