"""Glyphs become lines: put in order by their places, with the spaces and half-spaces that show between them."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

import numpy as np

from persum_tools.core.arrays import Floats, Ints
from persum_tools.intake.readers.pdf import ocr
from persum_tools.intake.readers.pdf.characters import font_name
from persum_tools.intake.readers.pdf.glyphs import Glyphs, Mask
from persum_tools.intake.readers.pdf.strays import NARROW_GAP, STAND_INS, Strays
from persum_tools.persian.characters import INVISIBLES, ZWNJ

SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
SMALLER, LARGER = 0.93, 1.06
"""Type stands out from other type beyond these ratios of size."""

# Distances, as shares of the font size.
_NEW_LINE = 0.6
_CELL_GAP = 2.0
_USUAL_GAP = 0.2
_WORD_GAP = 0.14
_HAIR = 0.025
_RAISED = 0.2

_BOLD = re.compile(r"bold|black|heavy|demi|bd\b|[a-z]bx\d|titr", re.IGNORECASE)


def _table(characters: str) -> Mask:
    table = np.zeros(0x110000, bool)
    table[list(map(ord, characters))] = True
    return table


_ARABIC = "".join(map(chr, range(0x600, 0x700)))
_IS_LETTER = _table("".join(filter(str.isalpha, _ARABIC)))
_IS_LETTER[STAND_INS.start : STAND_INS.stop] = True
_IS_MARK = _table("".join(filter(unicodedata.combining, _ARABIC)))
_JOINS_NEXT = _table("بپتثجچحخسشصضطظعغفقکكگلمنهیيىئ")
_OVERHANGS = _table("کكگآ")
_IS_DIGIT = _table("0123456789" + "".join(filter(str.isdigit, _ARABIC)))
_IS_SPACE = _table(f" \t\r\n\xa0\u2002\u2003\u2009\u200a\u202f\u200b{ZWNJ}")
_IS_UNSEEN = _table(f"{INVISIBLES}\u200d")


@dataclass(slots=True, eq=False)
class PrintedLine:
    text: str
    """From left to right, until `direction` has put it in reading order. A tab stands for a wide gap."""
    page: int
    left: float
    right: float
    y: float
    size: float
    is_bold: bool
    is_rtl: bool = False

    @property
    def start(self) -> float:
        """Like `end`, it grows in the direction of reading."""
        return -self.right if self.is_rtl else self.left

    @property
    def end(self) -> float:
        return -self.left if self.is_rtl else self.right

    def overlaps(self, other: "PrintedLine") -> bool:
        """Whether they stand in one column of one page."""
        return self.page == other.page and self.left <= other.right and other.left <= self.right


def read_lines(glyphs: Glyphs, page: Any, number: int, strays: Strays) -> list[PrintedLine]:
    """In the order the file draws them, which keeps columns apart."""
    glyphs = strays.replace(ocr.even_out(glyphs) if ocr.is_recognized(glyphs) else glyphs, page)
    glyphs = glyphs[~_IS_UNSEEN[glyphs.code]]
    is_space, is_mark = _IS_SPACE[glyphs.code], _IS_MARK[glyphs.code]
    solid = glyphs[~is_space & ~is_mark]
    if not len(solid):
        return []
    steps = _line_breaks(solid)
    line = np.append(0, steps.cumsum())
    drawn = solid.index
    solid = solid[np.lexsort((solid.x.round(2), line))]
    starts = np.append(0, np.flatnonzero(steps) + 1)
    size, y = _medians(solid.size, line, starts), _medians(solid.y, line, starts)

    def find(others: Glyphs, x: Floats) -> Ints:
        """The solid glyph that starts last before each x, on the line drawn around that time, or -1."""
        after = drawn.searchsorted(others.index)
        one, other = line[np.maximum(after - 1, 0)], line[np.minimum(after, len(line) - 1)]
        own = np.where(np.abs(y[one] - others.y) <= np.abs(y[other] - others.y), one, other)
        found = (line + 1j * solid.x.round(2)).searchsorted(own + 1j * x) - 1
        return np.where(line[found] == own, found, -1)

    spaces, marks = glyphs[is_space], glyphs[is_mark]
    between = _separators(solid, line, spaces, find(spaces, spaces.x - _HAIR * spaces.size))
    code = _characters(solid, (solid.size < 0.9 * size[line]) & (solid.y - y[line] > _RAISED * size[line]))
    bases = find(marks, marks.ink[:, ::2].mean(axis=1))
    code = np.insert(np.column_stack([code, between]).ravel(), 2 * bases[bases >= 0], marks.code[bases >= 0])
    halves = code[code > 0].astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")  # pdfium splits emoji in two
    texts = halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split("\n")
    ends = np.append(starts[1:], len(line)) - 1
    samples = solid.index[np.column_stack([starts, (starts + ends) // 2, ends])].tolist()
    lefts, rights = solid.x[starts].tolist(), np.maximum(solid.right[ends], solid.x[starts]).tolist()
    return [
        PrintedLine(
            text, number, left, right, own_y, own_size, all(_BOLD.search(font_name(page, index)) for index in sample)
        )
        for text, left, right, own_y, own_size, sample in zip(
            texts, lefts, rights, y.tolist(), size.round(1).tolist(), samples, strict=False
        )
        if text.strip() and own_size
    ]


def _line_breaks(solid: Glyphs) -> Mask:
    """Whether each glyph but the last ends a line. A high superscript does not, as the line goes on after it."""
    shifts = np.abs(np.diff(solid.y)) / np.maximum(solid.size[1:], solid.size[:-1])
    breaks: Mask = shifts > _NEW_LINE
    up, down = np.flatnonzero(breaks)[:-1], np.flatnonzero(breaks)[1:]
    is_script = (down - up <= 3) & (np.abs(solid.y[up] - solid.y[down + 1]) < 0.1) & (shifts[up] < 1)
    is_script &= solid.y[up + 1] > solid.y[up]
    breaks[up[is_script]] = breaks[down[is_script]] = False
    return breaks


def _medians(values: Floats, line: Ints, starts: Ints) -> Floats:
    middles: Floats = values[np.lexsort((values, line))][(starts + np.append(starts[1:], len(line))) // 2]
    return middles


def _separators(solid: Glyphs, line: Ints, spaces: Glyphs, left_of_space: Ints) -> Ints:
    """What stands to the right of each glyph: a line break, a tab, a space, a narrow gap, a half-space, or 0."""
    after = solid[np.roll(np.arange(len(solid)), -1)]
    is_last = np.append(np.diff(line) > 0, True)
    size = np.maximum(solid.size, after.size)
    gap = (after.x - solid.right) / size
    in_persian = _IS_LETTER[solid.code] & _IS_LETTER[after.code]

    typed = ~spaces.is_guessed & (left_of_space >= 0)
    width = np.full(len(solid), -np.inf)
    np.maximum.at(width, left_of_space[typed], after.x[left_of_space[typed]] - spaces.x[typed])
    is_empty_space = np.abs(width) < _HAIR * size  # TeX's half-space
    is_typed = np.isfinite(width) & ~is_empty_space
    is_guessed = np.abs(after.index - solid.index) == 2
    is_guessed &= np.isin((after.index + solid.index) // 2, spaces.index[spaces.is_guessed], kind="table")
    is_guessed &= (gap > 2 * _HAIR) | _OVERHANGS[solid.code]
    in_number = _IS_DIGIT[solid.code] & _IS_DIGIT[after.code]
    is_space = is_typed | is_guessed | (gap > np.where(in_number, _USUAL_GAP, _WORD_GAP))

    counted = is_space & ~is_last & (gap < 1)
    usual = (np.bincount(line, gap * counted) / np.bincount(line, counted).clip(1))[line]
    # A browser may hide the second half of a ligature, which leaves a gap beside a letter that reaches out to it.
    is_in_ligature = (solid.code >= STAND_INS.start) & _JOINS_NEXT[after.code] & (after.ink[:, 0] <= after.x)
    is_narrow = in_persian & is_space & ~is_typed & ((gap < np.minimum(0.8 * usual, _USUAL_GAP)) | is_in_ligature)

    # Word draws nothing for a half-space, but the letter before it has no stroke that reaches the next.
    is_apart = _JOINS_NEXT[after.code] & (after.ink[:, 0] - after.x > _HAIR * size)
    is_apart &= (after.ink[:, 0] - solid.ink[:, 2] > _HAIR * size) | _OVERHANGS[solid.code]
    kinds = [is_last, gap > _CELL_GAP, is_narrow, is_space, in_persian & (is_empty_space | is_apart)]
    return np.select(kinds, list(map(ord, f"\n\t{NARROW_GAP} {ZWNJ}")))


def _characters(solid: Glyphs, is_raised: Mask) -> Ints:
    code = solid.code.copy()
    raised = np.flatnonzero(is_raised & _IS_DIGIT[code])
    code[raised] = [ord(SUPERSCRIPTS[int(chr(digit))]) for digit in code[raised]]
    return code
