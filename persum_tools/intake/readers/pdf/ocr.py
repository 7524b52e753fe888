"""The hidden text that Tesseract lays over a scan, with Persian in mirrored type."""

import re
from dataclasses import replace

import numpy as np

from persum_tools.intake.readers.pdf.glyphs import Glyphs

_LEFT_TO_RIGHT = re.compile(r"[\dA-Za-z]+(?:[.,:/٫٬،][\dA-Za-z]+)*")


def is_recognized(glyphs: Glyphs) -> bool:
    return bool(glyphs.is_mirrored.mean() > 0.1)


def even_out(glyphs: Glyphs) -> Glyphs:
    """Its sizes and widths are guesses, and words overlap. Set them in one size, evenly along their lines."""
    is_space = glyphs.code <= ord(" ")
    glyphs = replace(glyphs, run=(is_space | (np.diff(glyphs.run, prepend=-1) != 0)).cumsum())[~is_space]
    size = np.median(glyphs.size)
    line = np.append(0, (np.abs(np.diff(glyphs.y)) > 0.6 * size).cumsum())
    middle = (np.bincount(glyphs.run, glyphs.x) / np.bincount(glyphs.run).clip(1))[glyphs.run]
    words = glyphs[np.lexsort((glyphs.x, middle, line))]
    is_new_word = np.diff(words.run, prepend=-1) != 0
    slot = np.arange(len(words)) + is_new_word.cumsum()
    starts = np.flatnonzero(np.diff(line, prepend=-1))
    slot -= slot[starts][line]
    left, right = np.minimum.reduceat(words.x, starts)[line], np.maximum.reduceat(words.right, starts)[line]
    width = (right - left) / (np.maximum.reduceat(slot, starts)[line] + 1)
    x = left + slot * width
    # Mirroring has put the digits of a number from right to left.
    for word in np.split(np.arange(len(words)), np.flatnonzero(is_new_word)[1:]):
        if words.is_mirrored[word[0]]:
            shown = _LEFT_TO_RIGHT.sub(lambda found: found[0][::-1], "".join(map(chr, words.code[word])))
            words.code[word] = list(map(ord, shown))
    ink = np.column_stack([x, words.y, x + width, words.y + size])
    return replace(words, index=np.sort(words.index), size=np.full(len(x), size), x=x, right=x + width, ink=ink)
