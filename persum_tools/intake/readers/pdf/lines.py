"""Glyphs become lines: put in order by their places, with the spaces and half-spaces that show between them.

The solid glyphs, which are all but spaces and vowel marks, are cut into lines wherever the file's drawing jumps up or
down, and each line is sorted from left to right. What stands between two neighbours depends on their gap. In type of 10
points, 30 points are a tab between two cells and 3 are a space. No gap at all is a half-space, if the letter on the
right could join the other and does not reach it.
"""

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

# How raised digits are written in a line's text, from 0 to 9.
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

# Type is smaller than other type if the ratio of their sizes is below this.
SMALLER = 0.93

# Type is larger than other type if the ratio of their sizes is above this.
LARGER = 1.06

# A jump up or down of more than this starts a new line. Like the distances below, it is a share of the font size.
_NEW_LINE = 0.6

# A wider gap than this parts two cells of a table.
_CELL_GAP = 2.0

# A gap of this width is a space in any line, and even between two digits.
_USUAL_GAP = 0.2

# A wider gap than this parts two words.
_WORD_GAP = 0.14

# A distance below this is none.
_HAIR = 0.025

# A small glyph that stands higher than this above its line is a superscript.
_RAISED = 0.2

# The name of a bold font.
_BOLD = re.compile(r"bold|black|heavy|demi|bd\b|[a-z]bx\d|titr", re.IGNORECASE)


def _table(characters: str) -> Mask:
    """Make a table that tells for any code whether it is one of these characters."""
    table = np.zeros(0x110000, bool)
    table[list(map(ord, characters))] = True
    return table


_ARABIC_BLOCK = "".join(map(chr, range(0x600, 0x700)))

# The Persian letters, and the stand-ins for those that are not known yet.
_IS_LETTER = _table("".join(filter(str.isalpha, _ARABIC_BLOCK)))
_IS_LETTER[STAND_INS.start : STAND_INS.stop] = True

_IS_VOWEL_MARK = _table("".join(filter(unicodedata.combining, _ARABIC_BLOCK)))

# The letters that join the one after them.
_JOINS_NEXT = _table("بپتثجچحخسشصضطظعغفقکكگلمنهیيىئ")

# The letters whose upper stroke reaches over their neighbour on the right, and so hides the gap between them.
_OVERHANGS = _table("کكگآ")

_IS_DIGIT = _table("0123456789" + "".join(filter(str.isdigit, _ARABIC_BLOCK)))

_IS_SPACE = _table(f" \t\r\n\xa0\u2002\u2003\u2009\u200a\u202f\u200b{ZWNJ}")

_IS_INVISIBLE = _table(f"{INVISIBLES}\u200d")


@dataclass(slots=True, eq=False)
class PrintedLine:
    # From left to right, until `direction` has put it in reading order. A tab stands for a wide gap.
    text: str
    # Counted from 0.
    page: int
    left: float
    right: float
    # The height of its baseline.
    y: float
    size: float
    is_bold: bool
    is_rtl: bool = False

    @property
    def start(self) -> float:
        """Where the line starts, on a scale that grows in the direction of reading."""
        return -self.right if self.is_rtl else self.left

    @property
    def end(self) -> float:
        """Where the line ends, on the same scale as `start`."""
        return -self.left if self.is_rtl else self.right

    def overlaps(self, other: "PrintedLine") -> bool:
        """Tell whether two lines stand in one column of one page."""
        return self.page == other.page and self.left <= other.right and other.left <= self.right


class _Layout:
    """A page's solid glyphs, cut into lines. `glyphs` has them line by line, and each line from left to right."""

    def __init__(self, as_drawn: Glyphs) -> None:
        breaks = _line_breaks(as_drawn)
        self._drawing_order = as_drawn.index
        # The number of each glyph's line.
        self.line = np.append(0, breaks.cumsum())
        self.glyphs = as_drawn[np.lexsort((as_drawn.x.round(2), self.line))]
        # The rest has one value for each line: its first glyph, its last glyph, its font size and its baseline.
        self.firsts = np.append(0, np.flatnonzero(breaks) + 1)
        self.lasts = np.append(self.firsts[1:], len(self.line)) - 1
        self.size = self._medians(self.glyphs.size)
        self.y = self._medians(self.glyphs.y)

    def glyphs_left_of(self, others: Glyphs, x: Floats) -> Ints:
        """For each of these other glyphs, find the solid glyph that starts last before its x, or -1 if none does.

        Its line is that of the solid glyph drawn just before it or just after it, whichever is nearer in height.
        """
        following = self._drawing_order.searchsorted(others.index)
        earlier = self.line[np.maximum(following - 1, 0)]
        later = self.line[np.minimum(following, len(self.line) - 1)]
        line = np.where(np.abs(self.y[earlier] - others.y) <= np.abs(self.y[later] - others.y), earlier, later)
        # Complex numbers sort by their real part first, so this searches by line and then by x.
        found = (self.line + 1j * self.glyphs.x.round(2)).searchsorted(line + 1j * x) - 1
        return np.where(self.line[found] == line, found, -1)

    def _medians(self, values: Floats) -> Floats:
        """Give the median of each line's values."""
        medians: Floats = values[np.lexsort((values, self.line))][(self.firsts + self.lasts + 1) // 2]
        return medians


def read_lines(glyphs: Glyphs, text_page: Any, page_number: int, strays: Strays) -> list[PrintedLine]:
    """Give the lines that these glyphs make, in the order in which the file draws them, which keeps columns apart."""
    if ocr.is_recognized(glyphs):
        glyphs = ocr.even_out(glyphs)
    glyphs = strays.replace(glyphs, text_page)
    glyphs = glyphs[~_IS_INVISIBLE[glyphs.code]]
    is_space, is_mark = _IS_SPACE[glyphs.code], _IS_VOWEL_MARK[glyphs.code]
    if (is_space | is_mark).all():
        return []
    layout = _Layout(glyphs[~is_space & ~is_mark])
    solid = layout.glyphs
    texts = _texts(layout, spaces=glyphs[is_space], marks=glyphs[is_mark])
    lines = []
    for number, (first, last) in enumerate(zip(layout.firsts.tolist(), layout.lasts.tolist(), strict=True)):
        size = float(layout.size[number].round(1))
        if texts[number].strip() and size:
            samples = solid.index[[first, (first + last) // 2, last]].tolist()
            is_bold = all(_BOLD.search(font_name(text_page, index)) for index in samples)
            left = float(solid.x[first])
            right = max(float(solid.right[last]), left)
            lines.append(PrintedLine(texts[number], page_number, left, right, float(layout.y[number]), size, is_bold))
    return lines


def _line_breaks(solid: Glyphs) -> Mask:
    """Tell for each glyph but the last whether the next one that is drawn starts a new line.

    A high superscript starts none: that is a jump up, and after at most three glyphs a jump back to the same height.
    """
    jumps = np.abs(np.diff(solid.y)) / np.maximum(solid.size[1:], solid.size[:-1])
    breaks: Mask = jumps > _NEW_LINE
    away, back = np.flatnonzero(breaks)[:-1], np.flatnonzero(breaks)[1:]
    is_small_rise = (solid.y[away + 1] > solid.y[away]) & (jumps[away] < 1)
    soon_returns = (back - away <= 3) & (np.abs(solid.y[away] - solid.y[back + 1]) < 0.1)
    is_superscript = is_small_rise & soon_returns
    breaks[away[is_superscript]] = breaks[back[is_superscript]] = False
    return breaks


def _texts(layout: _Layout, spaces: Glyphs, marks: Glyphs) -> list[str]:
    """Give each line's text from left to right. A vowel mark comes before its letter, so after it once reversed."""
    codes = np.column_stack([_with_superscripts(layout), _separators(layout, spaces)]).ravel()
    letters = layout.glyphs_left_of(marks, marks.ink[:, ::2].mean(axis=1))
    codes = np.insert(codes, 2 * letters[letters >= 0], marks.code[letters >= 0])
    text = codes[codes > 0].astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    # PDFium gives an emoji as its two halves in UTF-16, which this joins.
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").split("\n")


def _with_superscripts(layout: _Layout) -> Ints:
    """Give the solid glyphs' codes, with a superscript's for each digit that is small and raised."""
    solid, line_size = layout.glyphs, layout.size[layout.line]
    is_raised = (solid.size < 0.9 * line_size) & (solid.y - layout.y[layout.line] > _RAISED * line_size)
    codes = solid.code.copy()
    raised = np.flatnonzero(is_raised & _IS_DIGIT[codes])
    codes[raised] = [ord(SUPERSCRIPTS[int(chr(digit))]) for digit in codes[raised]]
    return codes


def _separators(layout: _Layout, spaces: Glyphs) -> Ints:
    """Give what stands to the right of each solid glyph: a line break, a tab, a narrow gap, a space or a half-space.

    It is 0 where nothing does. A narrow gap may be a space, which `strays.mend_spaces` decides by the words.
    """
    left = layout.glyphs
    right = left[np.roll(np.arange(len(left)), -1)]
    ends_line = np.append(np.diff(layout.line) > 0, True)
    size = np.maximum(left.size, right.size)
    gap = (right.x - left.right) / size
    is_in_persian = _IS_LETTER[left.code] & _IS_LETTER[right.code]
    is_in_number = _IS_DIGIT[left.code] & _IS_DIGIT[right.code]

    typed_width = _typed_space_widths(layout, right, spaces[~spaces.is_guessed])
    is_empty_space = np.abs(typed_width) < _HAIR * size  # TeX's half-space
    is_typed = np.isfinite(typed_width) & ~is_empty_space
    is_guessed = _has_guessed_space(left, right, spaces) & ((gap > 2 * _HAIR) | _OVERHANGS[left.code])
    is_space = is_typed | is_guessed | (gap > np.where(is_in_number, _USUAL_GAP, _WORD_GAP))

    is_word_space = is_space & ~ends_line & (gap < 1)
    usual_gap = np.bincount(layout.line, gap * is_word_space) / np.bincount(layout.line, is_word_space).clip(1)
    is_tight = gap < np.minimum(0.8 * usual_gap[layout.line], _USUAL_GAP)
    # A browser may hide the second half of a ligature, which leaves a gap beside a letter that reaches out to it.
    is_in_ligature = (left.code >= STAND_INS.start) & _JOINS_NEXT[right.code] & (right.ink[:, 0] <= right.x)
    is_narrow = is_in_persian & is_space & ~is_typed & (is_tight | is_in_ligature)

    # Word draws nothing for a half-space, but the letter before it has no stroke that reaches the next.
    is_unjoined = _JOINS_NEXT[right.code] & (right.ink[:, 0] - right.x > _HAIR * size)
    is_unjoined &= (right.ink[:, 0] - left.ink[:, 2] > _HAIR * size) | _OVERHANGS[left.code]

    # Where several hold, the earliest wins.
    cases = {
        "\n": ends_line,
        "\t": gap > _CELL_GAP,
        NARROW_GAP: is_narrow,
        " ": is_space,
        ZWNJ: is_in_persian & (is_empty_space | is_unjoined),
    }
    return np.select(list(cases.values()), list(map(ord, cases)))


def _typed_space_widths(layout: _Layout, right: Glyphs, spaces: Glyphs) -> Floats:
    """Give the width of the space that the file draws after each solid glyph, or minus infinity where it draws none.

    `right` is each solid glyph's neighbour on the right.
    """
    owners = layout.glyphs_left_of(spaces, spaces.x - _HAIR * spaces.size)
    is_owned = owners >= 0
    widths = np.full(len(right), -np.inf)
    np.maximum.at(widths, owners[is_owned], right.x[owners[is_owned]] - spaces.x[is_owned])
    return widths


def _has_guessed_space(left: Glyphs, right: Glyphs, spaces: Glyphs) -> Mask:
    """Tell for each pair of neighbours whether PDFium has put a space of its own between them, and nothing else."""
    are_two_apart = np.abs(right.index - left.index) == 2
    between = (right.index + left.index) // 2
    found: Mask = are_two_apart & np.isin(between, spaces.index[spaces.is_guessed], kind="table")
    return found
