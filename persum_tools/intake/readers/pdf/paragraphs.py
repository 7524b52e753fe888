"""Lines become paragraphs, across columns and pages.

A line goes on with the paragraph above it if it is set alike, follows closely, and the line above is full. A line is
full if the next line's first word would not have fitted after it: with 5 points left to the margin and a next word of
30 points it is, and with 200 left it ends its paragraph. A line that ends a sentence must be fuller than one that
stops in mid-sentence.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from persum_tools.intake.blocks import BULLET, PageStart
from persum_tools.intake.readers.pdf.direction import face_brackets
from persum_tools.intake.readers.pdf.glyphs import UNREADABLE
from persum_tools.intake.readers.pdf.lines import LARGER, PrintedLine
from persum_tools.persian.characters import FINAL_MARKS, TATWEEL
from persum_tools.persian.lines import last_character

# For each font size, the usual distance from one line of a paragraph to the next, in points.
Leading = dict[float, float]

# The bullet that opens a list item. Symbol fonts give theirs private codes.
_BULLET = re.compile(rf"(?:[•●○◦▪■□◆❖➢➤►✓✔∙\ue000-\uf8ff]\s*(?![a-z])|[-‐–—*∗·{UNREADABLE}]\s|o\t)\s*")

# The number or the letter that opens a list item.
_NUMBERED = re.compile(r"[(\[]?(?:\d{1,3}|الف|[بپتجد]) ?[-‐–.:)(\]](?!\d)")

# A line's last two characters, where they are a Latin letter and a hyphen.
_HYPHENATED = re.compile("[A-Za-z][\xad-]")

# The strokes that stretch a word to justify its line.
_STRETCH = re.compile(rf"(?<=[^\W\d]){TATWEEL}+(?=[^\W\d])")

# A character that `tidy` and the joining of lines neither add nor take away.
_NEVER_TIDIED = re.compile(rf"[^\s\xad{TATWEEL}-]")

# So many lines on each side of a line show where its margins are.
_NEARBY = 8

# A line narrower than this many times its font size is a cell or a label.
_NARROWEST_COLUMN = 11

# Without evidence, lines follow each other at this many times their font size.
_DEFAULT_LEADING = 1.6

# The sizes of one paragraph's lines differ by at most this share, as where Latin type stands among Persian.
_SIZE_TOLERANCE = 0.18

# After the end of a sentence, and in one direction, they differ by at most this share.
_STRICT_SIZE_TOLERANCE = 0.08


@dataclass(slots=True, eq=False)
class Paragraph:
    lines: list[PrintedLine]
    text: str
    # The page that it starts on, counted from 0.
    page: int
    size: float
    is_bold: bool
    # It is a row of a table.
    is_row: bool
    pages: tuple[PageStart, ...]


def join_lines(lines: list[PrintedLine], body_size: float) -> list[Paragraph]:
    """Join lines, in the order given, into paragraphs."""
    leading = _usual_leading(lines)
    paragraphs = [lines[:1]] if lines else []
    for place, (above, line) in enumerate(pairwise(lines)):
        nearby = lines[max(place - _NEARBY, 0) : place + 1 + _NEARBY]
        if _continues(paragraphs[-1], line, nearby, leading) or _wraps_heading(above, line, body_size, leading):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return list(map(_to_paragraph, paragraphs))


def tidy(text: str) -> str:
    """Give a paragraph's text with single spaces, without stretching strokes, and with its brackets facing inwards."""
    return face_brackets(" ".join(_STRETCH.sub("", text).replace("\xad", "-").split()))


def _to_paragraph(lines: list[PrintedLine]) -> Paragraph:
    """Make one paragraph of these lines. A Latin word that was broken at a line's end is made whole."""
    first = lines[0]
    bullet = _BULLET.match(first.text)
    pieces = [BULLET + first.text[bullet.end() :] if bullet else first.text]
    for line in lines[1:]:
        if not _HYPHENATED.fullmatch(pieces[-1][-2:]):
            pieces.append(line.text)
        elif "a" <= line.text[0] <= "z":
            pieces[-1] = pieces[-1][:-1] + line.text
        else:  # a compound, such as COVID-19, keeps its hyphen
            pieces[-1] += line.text
    is_bold = all(line.is_bold for line in lines)
    text = tidy(" ".join(pieces))
    return Paragraph(lines, text, first.page, first.size, is_bold, _is_row(first), _page_starts(lines, text))


def _page_starts(lines: list[PrintedLine], text: str) -> tuple[PageStart, ...]:
    """Find where each page starts in `text`, which is these lines joined and tidied.

    Tidying changes spaces, hyphens and the opening bullet, so a place is found by how many other characters follow it.
    """
    starts = [PageStart(lines[0].page + 1, 0)]
    if lines[-1].page == lines[0].page:
        return tuple(starts)
    offsets = [found.start() for found in _NEVER_TIDIED.finditer(text)]
    remaining = sum(len(_NEVER_TIDIED.findall(line.text)) for line in lines[1:])
    for above, line in pairwise(lines):
        if line.page != above.page and remaining:
            starts.append(PageStart(line.page + 1, offsets[-remaining]))
        remaining -= len(_NEVER_TIDIED.findall(line.text))
    return tuple(starts)


def _usual_leading(lines: list[PrintedLine]) -> Leading:
    """Find for each font size the commonest distance from a wide line that stops in mid-sentence to the next."""
    steps: Counter[tuple[float, float]] = Counter()
    for above, line in pairwise(lines):
        step = above.y - line.y
        is_next = above.page == line.page and above.size == line.size and 0 < step < 2 * _DEFAULT_LEADING * line.size
        if is_next and not _is_narrow(above) and not _is_finished(above):
            steps[above.size, round(step)] += 1
    leading: Leading = {}
    for (size, step), _count in steps.most_common():
        leading.setdefault(size, step)
    return leading


def _is_finished(line: PrintedLine) -> bool:
    """Tell whether a line ends a sentence. Its last bracket may still face the wrong way."""
    return last_character(line.text.rstrip("(«[")) in {*FINAL_MARKS, ":"}


def _is_narrow(line: PrintedLine) -> bool:
    return line.right - line.left < _NARROWEST_COLUMN * line.size


def _is_row(line: PrintedLine) -> bool:
    """Tell whether a line has cells. A wide gap among its first characters only follows an item's number."""
    return "\t" in line.text[5:] or ". . . . ." in line.text


def _opens_item(line: PrintedLine) -> bool:
    return bool(_BULLET.match(line.text) or _NUMBERED.match(line.text))


def _wraps_heading(above: PrintedLine, line: PrintedLine, body_size: float, leading: Leading) -> bool:
    """Tell whether two lines are one heading in large bold type, whose first line need not be full."""
    is_alike = (above.page, above.size, above.is_bold) == (line.page, line.size, line.is_bold)
    is_heading = line.is_bold and line.size > LARGER * body_size
    relative_leading = max(_DEFAULT_LEADING, leading.get(body_size, 0) / body_size)
    is_close = 0 < above.y - line.y < 1.15 * relative_leading * line.size
    return is_alike and is_heading and is_close and not _opens_item(line) and not _is_finished(above)


def _continues(paragraph: list[PrintedLine], line: PrintedLine, nearby: list[PrintedLine], leading: Leading) -> bool:
    """Tell whether a line goes on with the paragraph so far. `nearby` is the lines around it."""
    above = paragraph[-1]
    is_finished = _is_finished(above)
    if _is_row(above) or _is_row(line) or _is_narrow(above) or not _is_set_alike(paragraph, line):
        return False
    # The step is 0 on a new page, and less than that in a new column.
    step = above.y - line.y if above.page == line.page else 0
    longest_step = 1.25 * leading.get(above.size, _DEFAULT_LEADING * above.size)
    if step > longest_step + (0 if is_finished else 0.3 * above.size):
        return False
    if _opens_item(line) and (is_finished or _opens_item(paragraph[0]) or line.text[0] == "•"):
        return False
    if is_finished:
        is_indented = _is_indented_under(paragraph, line) if step > 0 else _is_indented_in_column(line, nearby)
        if is_indented:
            return False
    return _is_full(paragraph, line, nearby)


def _is_set_alike(paragraph: list[PrintedLine], line: PrintedLine) -> bool:
    """Tell whether a line has the size and the weight of the paragraph so far. Weight may change in mid-sentence."""
    above = paragraph[-1]
    is_finished = _is_finished(above)
    tolerance = _STRICT_SIZE_TOLERANCE if is_finished and above.is_rtl == line.is_rtl else _SIZE_TOLERANCE
    if abs(above.size - line.size) > tolerance * above.size:
        return False
    is_bold_heading = above.is_bold and len(paragraph) == 1
    return above.is_bold == line.is_bold or not (is_finished or is_bold_heading)


def _is_full(paragraph: list[PrintedLine], line: PrintedLine, nearby: list[PrintedLine]) -> bool:
    """Tell whether the paragraph's last line was ended by the margin, which the lines nearby show, before `line`."""
    above = paragraph[-1]
    size = above.size
    column = [other for other in nearby if other.overlaps(above) and abs(other.size - size) <= _SIZE_TOLERANCE * size]
    ends = [-other.left if above.is_rtl else other.right for other in column]
    margin = max(ends)
    room = margin - above.end
    is_larger_heading = len(paragraph) == 1 and size > LARGER * line.size
    if is_larger_heading and (room > 2 * size or len(column) == 1):
        return False

    def is_shared(end: float) -> bool:
        """Tell whether three lines end here, as in justified text."""
        return sum(abs(other - end) < 0.1 * size for other in ends) >= 3

    if is_shared(above.end):
        return True
    first_word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    if not _is_finished(above):
        return room < 1.3 * first_word + 3 * size
    return room < size / 2 if is_shared(margin) else room < 1.3 * first_word + size / 2


def _is_indented_under(paragraph: list[PrintedLine], line: PrintedLine) -> bool:
    """Tell whether a line starts elsewhere than the next line of the paragraph above it would."""
    above = paragraph[-1]
    if above.is_rtl != line.is_rtl:
        return True
    if len(paragraph) > 1:
        return abs(line.start - above.start) > line.size / 2
    # A paragraph's first line may be indented itself, and an item's other lines hang under its text.
    return line.start - above.start > line.size / 2 and not _BULLET.match(above.text)


def _is_indented_in_column(line: PrintedLine, nearby: list[PrintedLine]) -> bool:
    """Tell whether the first line of a page or a column starts further in than the lines under it."""
    margin = min(other.start for other in nearby if other.overlaps(line) and other.is_rtl == line.is_rtl)
    return line.start - margin > line.size / 2
