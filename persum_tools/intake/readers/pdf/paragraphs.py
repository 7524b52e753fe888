"""Lines become paragraphs, across columns and pages."""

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

_BULLET = re.compile(rf"(?:[•●○◦▪■□◆❖➢➤►✓✔∙\ue000-\uf8ff]\s*(?![a-z])|[-‐–—*∗·{UNREADABLE}]\s|o\t)\s*")
_NUMBERED = re.compile(r"[(\[]?(?:\d{1,3}|الف|[بپتجد]) ?[-‐–.:)(\]](?!\d)")
_BROKEN_WORD = re.compile("[A-Za-z][\xad-][a-z]")
_COMPOUND = re.compile("[A-Za-z][\xad-]")
_STRETCH = re.compile(rf"(?<=[^\W\d]){TATWEEL}+(?=[^\W\d])")
_NEVER_TIDIED = re.compile(rf"[^\s\xad{TATWEEL}-]")
_NEARBY = 8
"""Lines on each side that show where the margin is."""
_NARROWEST_COLUMN = 11
"""In font sizes. Narrower lines are cells or labels."""


@dataclass(slots=True, eq=False)
class Paragraph:
    lines: list[PrintedLine]
    text: str
    page: int
    size: float
    is_bold: bool
    is_row: bool
    pages: tuple[PageStart, ...]


def _to_paragraph(lines: list[PrintedLine]) -> Paragraph:
    first = lines[0]
    bullet = _BULLET.match(first.text)
    pieces = [BULLET + first.text[bullet.end() :] if bullet else first.text]
    for line in lines[1:]:
        if _BROKEN_WORD.fullmatch(pieces[-1][-2:] + line.text[0]):
            pieces[-1] = pieces[-1][:-1] + line.text
        elif _COMPOUND.fullmatch(pieces[-1][-2:]):
            pieces[-1] += line.text
        else:
            pieces.append(line.text)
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


def tidy(text: str) -> str:
    return face_brackets(" ".join(_STRETCH.sub("", text).replace("\xad", "-").split()))


def join_lines(lines: list[PrintedLine], body_size: float) -> list[Paragraph]:
    leading = _usual_leading(lines)
    paragraphs: list[list[PrintedLine]] = []
    for place, line in enumerate(lines):
        nearby = lines[max(place - 1 - _NEARBY, 0) : place + _NEARBY]
        if place and (
            _continues(paragraphs[-1], line, nearby, leading)
            or _wraps_heading(lines[place - 1], line, body_size, leading)
        ):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return list(map(_to_paragraph, paragraphs))


def _usual_leading(lines: list[PrintedLine]) -> dict[float, float]:
    """For each font size, the commonest distance from a line that stops in mid-sentence to the next."""
    steps = Counter(
        (above.size, round(above.y - line.y))
        for above, line in pairwise(lines)
        if above.page == line.page and above.size == line.size and 0 < above.y - line.y < 3.2 * line.size
        if above.right - above.left > _NARROWEST_COLUMN * above.size and not _is_finished(above)
    )
    return dict(key for key, _count in reversed(steps.most_common()))


def _is_finished(line: PrintedLine) -> bool:
    return last_character(line.text.rstrip("(«[")) in {*FINAL_MARKS, ":"}


def _is_row(line: PrintedLine) -> bool:
    return "\t" in line.text[5:] or ". . . . ." in line.text


def _wraps_heading(above: PrintedLine, line: PrintedLine, body_size: float, leading: dict[float, float]) -> bool:
    is_alike = (above.page, above.size, above.is_bold) == (line.page, line.size, line.is_bold)
    is_close = (
        0 < above.y - line.y < 1.15 * max(1.6, leading.get(body_size, 0) / body_size) * line.size
        and not _NUMBERED.match(line.text)
        and not _BULLET.match(line.text)
    )
    return is_alike and is_close and line.is_bold and line.size > LARGER * body_size and not _is_finished(above)


def _continues(
    paragraph: list[PrintedLine], line: PrintedLine, nearby: list[PrintedLine], leading: dict[float, float]
) -> bool:
    above = paragraph[-1]
    size, is_finished = above.size, _is_finished(above)
    step = above.y - line.y if above.page == line.page else 0
    if abs(size - line.size) > (0.08 if above.is_rtl == line.is_rtl and is_finished else 0.18) * size:
        return False
    if step > 1.25 * leading.get(size, 1.6 * size) + (0 if is_finished else 0.3 * size):
        return False
    if _is_row(above) or _is_row(line) or above.right - above.left < _NARROWEST_COLUMN * size:
        return False
    if above.is_bold != line.is_bold and (is_finished or (above.is_bold and len(paragraph) == 1)):
        return False
    opens_item = _BULLET.match(line.text) or _NUMBERED.match(line.text)
    is_in_list = _BULLET.match(paragraph[0].text) or _NUMBERED.match(paragraph[0].text)
    if opens_item and (is_finished or is_in_list or line.text[0] == "•"):
        return False
    if is_finished and _is_indented(line, nearby, above if step > 0 else None, paragraph):
        return False
    column = [own for own in nearby if own.overlaps(above) and abs(own.size - size) <= 0.18 * size]
    ends = [-own.left if above.is_rtl else own.right for own in column]
    end, margin = above.end, max(ends)
    room = margin - end
    if len(paragraph) == 1 and size > LARGER * line.size and (room > 2 * size or len(column) == 1):
        return False
    is_justified = len([own for own in ends if abs(own - end) < 0.1 * size]) >= 3
    next_word = (line.right - line.left) * (len(line.text.split()[0]) + 1) / len(line.text)
    if is_finished and sum(margin - own < 0.1 * size for own in ends) >= 3:
        return is_justified or room < size / 2
    return is_justified or room < 1.3 * next_word + (0.5 if is_finished else 3) * size


def _is_indented(
    line: PrintedLine, nearby: list[PrintedLine], above: PrintedLine | None, paragraph: list[PrintedLine]
) -> bool:
    """Whether it starts elsewhere than the lines of its paragraph would."""
    if above is None:
        return (
            line.start - min(own.start for own in nearby if own.overlaps(line) and own.is_rtl == line.is_rtl)
            > line.size / 2
        )
    if above.is_rtl != line.is_rtl:
        return True
    if len(paragraph) > 1:
        return abs(line.start - above.start) > line.size / 2
    return line.start - above.start > line.size / 2 and not _BULLET.match(above.text)
