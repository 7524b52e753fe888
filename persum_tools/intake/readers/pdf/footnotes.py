"""Footnotes, taken out of the text so that they cut no sentence.

If a page's text says "The toll² rose" and small print below it says "2 By the police's count", the text becomes
"The toll rose", and the note is "By the police's count". Small print with no such mark stays in the text.
"""

import re
from collections import Counter

from persum_tools.intake.readers.pdf.lines import SMALLER, SUPERSCRIPTS, PrintedLine
from persum_tools.intake.readers.pdf.margins import Page
from persum_tools.persian.characters import LETTERS, PERSIAN_DIGITS
from persum_tools.persian.lines import ends_in_mark

# The number or the star that opens a note.
_NUMBER_FIRST = re.compile(rf"([{SUPERSCRIPTS}]{{1,3}}|\d{{1,3}}(?!\d)|[*∗†]+)[\s.)(–-]*")

# The number that ends a note. A Latin note in a Persian book may have it on the right.
_NUMBER_LAST = re.compile(f"([{SUPERSCRIPTS}]{{1,3}})$")

_PERSIAN_LETTER = re.compile(f"[{LETTERS}]")

# A raised number in the text, which may be a note's mark.
_MARK = re.compile(f" ?([{SUPERSCRIPTS}]+)")

# The endings that a power may follow.
_TAKES_POWER = (*"0123456789m", *PERSIAN_DIGITS, "متر")

_TO_ASCII_DIGITS = {**str.maketrans(SUPERSCRIPTS, "0123456789"), **str.maketrans(PERSIAN_DIGITS, "0123456789")}

# A note whose last line has more characters than this, and no final mark, goes on at the foot of the next page.
_FULL_LINE = 60


def take_footnotes(pages: list[Page], size: float) -> list[str]:
    """Take the notes and their marks out of pages whose body has this font size, and give the notes' texts."""
    notes: list[str] = []
    runs_on = False
    for page in pages:
        foot = _foot(page.lines, size)
        marks = Counter(_ascii(mark) for line in page.lines if line not in foot for mark in _MARK.findall(line.text))
        kept, note_numbers, last_note_line = [], set(), ""
        for line in page.lines:
            number = _note_number(line, marks) if line in foot else None
            if number:
                note_numbers.add(_ascii(number[1]))
                last_note_line = line.text[: number.start()] + line.text[number.end() :]
                notes.append(last_note_line)
            elif line in foot and (note_numbers or runs_on):
                last_note_line = line.text
                notes[-1] += " " + last_note_line
            else:
                kept.append(line)
        page.lines = kept
        runs_on = len(last_note_line) > _FULL_LINE and not ends_in_mark(last_note_line)
        if note_numbers:
            for line in kept:
                line.text = _without_marks(line.text, note_numbers, marks)
    return notes


def _ascii(number: str) -> str:
    return number.translate(_TO_ASCII_DIGITS)


def _foot(lines: list[PrintedLine], size: float) -> set[PrintedLine]:
    """Find the small lines that stand below all the text of their column, or else below all the page's text."""
    upwards = sorted((line for line in lines if line.size >= SMALLER * size), key=lambda line: line.y)
    foot = set()
    for line in lines:
        if upwards and line.size < SMALLER * size and line.y < upwards[-1].y:
            lowest_text = next((text for text in upwards if text.overlaps(line)), upwards[0])
            if line.y < lowest_text.y:
                foot.add(line)
    return foot


def _note_number(line: PrintedLine, marks: Counter[str]) -> re.Match[str] | None:
    """Find the number or the star with which a line starts a note. A plain number must be among the page's marks."""
    number = _NUMBER_FIRST.match(line.text)
    if not number and not _PERSIAN_LETTER.search(line.text):
        number = _NUMBER_LAST.search(line.text)
    if number and number[1].isdecimal() and _ascii(number[1]) not in marks:
        return None
    return number


def _without_marks(text: str, note_numbers: set[str], marks: Counter[str]) -> str:
    """Take the marks of these notes out of a line. A number that its page raises twice may be a power, and stay."""

    def replacement(mark: re.Match[str]) -> str:
        number = _ascii(mark[1])
        may_be_power = marks[number] > 1 and text[: mark.start()].endswith(_TAKES_POWER)
        if number not in note_numbers or may_be_power:
            return mark[0]
        return " " if text[mark.end() : mark.end() + 1].isalpha() else ""

    return _MARK.sub(replacement, text)
