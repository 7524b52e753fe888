"""Footnotes, taken out of the text so that they cut no sentence."""

import re
from collections import Counter

from persum_tools.intake.readers.pdf.lines import SMALLER, SUPERSCRIPTS, PrintedLine
from persum_tools.intake.readers.pdf.margins import Page
from persum_tools.persian.characters import LETTERS, PERSIAN_DIGITS
from persum_tools.persian.lines import ends_in_mark

_NUMBER_FIRST = re.compile(rf"([{SUPERSCRIPTS}]{{1,3}}|\d{{1,3}}(?!\d)|[*∗†]+)[\s.)(–-]*")
_NUMBER_LAST = re.compile(f"([{SUPERSCRIPTS}]{{1,3}})$")
"""A Latin note in a Persian book may have its number on the right."""
_PERSIAN = re.compile(f"[{LETTERS}]")
_MARK = re.compile(f" ?([{SUPERSCRIPTS}]+)")
_TO_DIGITS = str.maketrans(SUPERSCRIPTS + PERSIAN_DIGITS, "0123456789" * 2)
_FULL_LINE = 60


def take_footnotes(pages: list[Page], size: float) -> list[str]:
    """The numbered small print at the foot of each column. Its marks leave the text too."""
    notes: list[str] = []
    runs_on = False
    for page in pages:
        foot = _foot(page.lines, size)
        text = [line for line in page.lines if id(line) not in foot]
        marks = Counter(mark.translate(_TO_DIGITS) for line in text for mark in _MARK.findall(line.text))
        kept, numbers, last = [], set(), ""
        for line in page.lines:
            found = _number(line, marks) if id(line) in foot else None
            if found:
                numbers.add(found[1].translate(_TO_DIGITS))
                notes.append(last := line.text[: found.start()] + line.text[found.end() :])
            elif id(line) in foot and (numbers or runs_on):
                notes[-1] += " " + (last := line.text)
            else:
                kept.append(line)
        page.lines, runs_on = kept, len(last) > _FULL_LINE and not ends_in_mark(last)
        for line in kept if numbers else []:
            line.text = _unmarked(line.text, numbers, marks)
    return notes


def _foot(lines: list[PrintedLine], size: float) -> set[int]:
    """The ids of the small lines that have text above them and none below."""
    text = sorted((line for line in lines if line.size >= SMALLER * size), key=lambda line: line.y)
    small = (line for line in lines if line.size < SMALLER * size and text and line.y < text[-1].y)
    return {id(line) for line in small if line.y < next((own.y for own in text if own.overlaps(line)), text[0].y)}


def _number(line: PrintedLine, marks: Counter[str]) -> re.Match[str] | None:
    found = _NUMBER_FIRST.match(line.text) or (None if _PERSIAN.search(line.text) else _NUMBER_LAST.search(line.text))
    return found if found and (not found[1].isdecimal() or found[1].translate(_TO_DIGITS) in marks) else None


def _unmarked(text: str, numbers: set[str], marks: Counter[str]) -> str:
    def replacement(mark: re.Match[str]) -> str:
        number = mark[1].translate(_TO_DIGITS)
        may_be_power = marks[number] > 1 and text[: mark.start()].endswith((*"0123456789m", *PERSIAN_DIGITS, "متر"))
        if number not in numbers or may_be_power:
            return mark[0]
        return " " if text[mark.end() : mark.end() + 1].isalpha() else ""

    return _MARK.sub(replacement, text)
