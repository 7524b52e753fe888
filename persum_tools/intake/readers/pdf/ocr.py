"""The hidden text that Tesseract lays over a scan, with Persian in mirrored type.

Its sizes and widths are guesses, and its words overlap. So each line is set anew: a line with the words "ab" and "cde"
is cut into six slots of equal width, one for each letter and one for the space.
"""

import re
from dataclasses import replace

import numpy as np

from persum_tools.intake.readers.pdf.glyphs import Glyphs, Mask

# With a larger share of mirrored glyphs than this, a page's text is from OCR.
_MIRRORED_SHARE = 0.1

# A jump up or down of more than this share of the font size starts a new line.
_NEW_LINE = 0.6

# A number or a Latin word.
_LEFT_TO_RIGHT = re.compile(r"[\dA-Za-z]+(?:[.,:/٫٬،][\dA-Za-z]+)*")


def is_recognized(glyphs: Glyphs) -> bool:
    """Tell whether these glyphs are Tesseract's."""
    return len(glyphs) > 0 and bool(glyphs.is_mirrored.mean() > _MIRRORED_SHARE)


def even_out(glyphs: Glyphs) -> Glyphs:
    """Set the glyphs in one size and evenly along their lines, with an empty slot for each space."""
    # From here on, `run` numbers the words.
    is_space = glyphs.code <= ord(" ")
    opens_run = np.diff(glyphs.run, prepend=-1) != 0
    glyphs = replace(glyphs, run=(is_space | opens_run).cumsum())[~is_space]
    size = np.median(glyphs.size)
    line = np.append(0, (np.abs(np.diff(glyphs.y)) > _NEW_LINE * size).cumsum())
    word_middle = (np.bincount(glyphs.run, glyphs.x) / np.bincount(glyphs.run).clip(1))[glyphs.run]
    glyphs = glyphs[np.lexsort((glyphs.x, word_middle, line))]

    opens_word = np.diff(glyphs.run, prepend=-1) != 0
    line_starts = np.flatnonzero(np.diff(line, prepend=-1))
    slot = np.arange(len(glyphs)) + opens_word.cumsum()
    slot -= slot[line_starts][line]
    line_left = np.minimum.reduceat(glyphs.x, line_starts)[line]
    line_right = np.maximum.reduceat(glyphs.right, line_starts)[line]
    width = (line_right - line_left) / (np.maximum.reduceat(slot, line_starts)[line] + 1)
    x = line_left + slot * width

    _turn_numbers(glyphs, opens_word)
    ink = np.column_stack([x, glyphs.y, x + width, glyphs.y + size])
    return replace(glyphs, index=np.sort(glyphs.index), size=np.full(len(x), size), x=x, right=x + width, ink=ink)


def _turn_numbers(glyphs: Glyphs, opens_word: Mask) -> None:
    """Reverse the digits of each number in a mirrored word, in place. Mirroring has put them from right to left."""
    for word in np.split(np.arange(len(glyphs)), np.flatnonzero(opens_word)[1:]):
        if glyphs.is_mirrored[word[0]]:
            shown = _LEFT_TO_RIGHT.sub(lambda found: found[0][::-1], "".join(map(chr, glyphs.code[word])))
            glyphs.code[word] = list(map(ord, shown))
