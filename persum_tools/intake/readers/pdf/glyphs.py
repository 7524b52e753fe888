"""A page's characters with their places, as arrays. pdfium's own text has lost what the order of Persian depends on."""

import ctypes
import itertools
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from persum_tools.core.arrays import Floats, Ints

Mask = NDArray[np.bool_]

_LINE_END_HYPHEN = 2
_UPRIGHT = 0.1
"""How far from a right angle text may run, in right angles. Watermarks run across."""


@dataclass(frozen=True)
class Glyphs:
    """One row a character. Lengths are in points, with x along the text and y upwards."""

    index: Ints
    """Its place in pdfium's text page."""
    code: Ints
    is_unmapped: Mask
    """The font does not say which character it is, and `code` is only the glyph's number."""
    is_guessed: Mask
    """A space that pdfium supposes, where the file has none."""
    size: Floats
    x: Floats
    y: Floats
    right: Floats
    """Where the next character would start, or the end of the ink if that is further."""
    ink: Floats
    """Left, bottom, right and top."""

    def __len__(self) -> int:
        return len(self.index)

    def __getitem__(self, rows: Ints | Mask) -> "Glyphs":
        places = np.flatnonzero(rows) if rows.dtype == bool else rows
        return Glyphs(*(column.take(places, axis=0) for column in vars(self).values()))


def read_glyphs(page: Any) -> list[Glyphs]:
    """The characters of a text page, by the direction they run in, and turned upright. The commonest is first."""
    count = page.count_chars()
    every = np.arange(count)
    cell, origin, ink = np.zeros((count, 4), np.float32), np.zeros((count, 2)), np.zeros((count, 4))
    code = _ask(pdfium.FPDFText_GetUnicode, page, every).astype(np.int64)
    _ask(pdfium.FPDFText_GetLooseCharBox, page, every, cell)
    _ask(pdfium.FPDFText_GetCharOrigin, page, every, *origin.T)
    _ask(pdfium.FPDFText_GetCharBox, page, every, ink[:, 0], ink[:, 2], ink[:, 1], ink[:, 3])
    is_unmapped = (code != ord(" ")) & (code >> 8 != 6)
    is_unmapped[is_unmapped] = _ask(pdfium.FPDFText_HasUnicodeMapError, page, every[is_unmapped]) == 1
    is_guessed = (code <= ord(" ")) & (cell[:, 1] == cell[:, 3]) & (cell[:, 0] == cell[:, 2])
    code[(code == _LINE_END_HYPHEN) & ~is_unmapped] = ord("\xad")
    runs = np.where(is_guessed, 0, _ask(pdfium.FPDFText_GetTextObject, page, every))
    _, firsts, run = np.unique(runs, return_index=True, return_inverse=True)
    matrix = np.zeros((len(firsts), 6), np.float32)
    _ask(pdfium.FPDFText_GetMatrix, page, firsts, matrix)
    matrix = matrix[run]
    size = np.abs(_ask(pdfium.FPDFText_GetFontSize, page, firsts))[run] * np.hypot(matrix[:, 0], matrix[:, 1])
    angle = np.arctan2(matrix[:, 1], matrix[:, 0]) / (np.pi / 2)
    turns = angle.round().astype(int) % 4
    is_drawn = ~is_guessed & (np.abs(angle - angle.round()) < _UPRIGHT) & (size > 0)
    found = []
    for turn in set(turns[is_drawn].tolist()):
        x, y = _turned(origin, turn).T
        own_ink, right = _turned_boxes(ink, turn), _turned_boxes(cell, turn)[:, 2]
        glyphs = Glyphs(every, code, is_unmapped, is_guessed, size, x, y, right, own_ink)
        _mend_replacements(glyphs, (np.abs(cell - ink[:, (0, 3, 2, 1)]) < 0.001).all(axis=1) & (code > ord(" ")))
        found.append(glyphs[(is_drawn & (turns == turn)) | (is_guessed & (code == ord(" ")))])
    return sorted(found, key=len, reverse=True)


def _mend_replacements(glyphs: Glyphs, is_replacement: Mask) -> None:
    """Browsers state each glyph's text beside it. pdfium then cuts its ink into a slice a character, with no margins."""
    rows = np.flatnonzero(is_replacement)
    is_first = np.diff(glyphs.x[rows], prepend=np.nan) != 0
    starts, glyph = np.flatnonzero(is_first), is_first.cumsum() - 1
    left = glyphs.ink[rows, 0] = np.minimum.reduceat(glyphs.ink[rows, 0], starts)[glyph]
    right = glyphs.ink[rows, 2] = np.maximum.reduceat(glyphs.ink[rows, 2], starts)[glyph]
    glyphs.right[rows] = right + np.maximum(left - glyphs.x[rows], 0)


def font_of(page: Any, index: int) -> Any:
    return pdfium.FPDFTextObj_GetFont(pdfium.FPDFText_GetTextObject(page, index))


def font_name(page: Any, index: int) -> str:
    name = ctypes.create_string_buffer(256)
    pdfium.FPDFText_GetFontInfo(page, index, name, len(name), None)
    return name.value.decode("latin-1")


def _ask(function: Any, page: Any, indices: Ints, *outputs: NDArray[Any]) -> Floats:
    """Call a pdfium function on these characters, with the address of a row of each output.

    Passing bare addresses through `map`, in place of pypdfium2's wrappers, saves most of the time of reading a PDF.
    """
    result = function.restype if function.restype in (ctypes.c_int, ctypes.c_uint, ctypes.c_double) else ctypes.c_size_t
    call = _on_addresses(ctypes.cast(function, ctypes.c_void_p).value, result, len(outputs))
    rows = [itertools.count(output.ctypes.data, output.strides[0]) for output in outputs]
    pages = itertools.repeat(ctypes.addressof(page.raw.contents))
    return np.fromiter(map(call, pages, indices.tolist(), *rows), float, len(indices))


@cache
def _on_addresses(function: int, result: Any, outputs: int) -> Callable[..., float]:
    return ctypes.PYFUNCTYPE(result, ctypes.c_void_p, ctypes.c_int, *[ctypes.c_void_p] * outputs)(function)


def _turned(points: NDArray[Any], turns: int) -> Floats:
    for _ in range(turns):
        points = points[:, ::-1] * (1, -1)
    return points


def _turned_boxes(boxes: NDArray[Any], turns: int) -> Floats:
    one, other = _turned(boxes[:, :2], turns), _turned(boxes[:, 2:], turns)
    return np.hstack([np.minimum(one, other), np.maximum(one, other)])
