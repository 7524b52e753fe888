"""A page's characters with their places, as arrays. pdfium's own text has lost what the order of Persian depends on."""

import ctypes
import sys
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from typing import Any

import numpy as np
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from persum_tools.core.arrays import Floats, Ints

Mask = NDArray[np.bool_]

_BATCH = 1024
_LINE_END_HYPHEN = 2
_UPRIGHT = 0.1
"""How far from a right angle text may run, in right angles. Watermarks run across."""


@dataclass(frozen=True)
class Glyphs:
    """One row a character. Lengths are in points, with x along the text and y upwards."""

    index: Ints
    """Its place in pdfium's text page."""
    run: Ints
    """The same for characters that the file draws in one go."""
    code: Ints
    is_unmapped: Mask
    """The font does not say which character it is, and `code` is only the glyph's number."""
    is_guessed: Mask
    """A space that pdfium supposes, where the file has none."""
    is_mirrored: Mask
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


def read_glyphs(page: Any) -> dict[int, Glyphs]:
    """The characters of a text page, by the quarter turns that set them upright. The commonest turn is first."""
    every = np.arange(page.count_chars())
    code = _ask(pdfium.FPDFText_GetUnicode, page, every).astype(np.int64).clip(0, sys.maxunicode)
    cell = _measure(pdfium.FPDFText_GetLooseCharBox, page, every, pdfium.FS_RECTF)
    origin = _measure(pdfium.FPDFText_GetCharOrigin, page, every, ctypes.c_double, 2)
    ink = _measure(pdfium.FPDFText_GetCharBox, page, every, ctypes.c_double, 4)[:, (0, 2, 1, 3)]
    is_unmapped = (code != ord(" ")) & (code >> 8 != ord("ا") >> 8)
    is_unmapped[is_unmapped] = _ask(pdfium.FPDFText_HasUnicodeMapError, page, every[is_unmapped]) == 1
    is_guessed = (code <= ord(" ")) & (cell[:, 1] == cell[:, 3]) & (cell[:, 0] == cell[:, 2])
    code[(code == _LINE_END_HYPHEN) & ~is_unmapped] = ord("\xad")
    runs = np.where(is_guessed, 0, _ask(pdfium.FPDFText_GetTextObject, page, every))
    _, firsts, run = np.unique(runs, return_index=True, return_inverse=True)
    matrix = _measure(pdfium.FPDFText_GetMatrix, page, firsts, pdfium.FS_MATRIX)[run]
    a, b, c, d = matrix[:, :4].T
    size = np.abs(_ask(pdfium.FPDFText_GetFontSize, page, firsts)[run] * (a * d - b * c)) / np.hypot(a, b).clip(1e-9)
    is_mirrored = (a < 0) & (d > 0) & ~is_guessed
    matrix[is_mirrored, :2] *= -1
    origin[is_mirrored, 0] = ink[is_mirrored, 0]
    angle = np.arctan2(matrix[:, 1], matrix[:, 0]) / (np.pi / 2)
    turns = angle.round().astype(int) % 4
    is_drawn = ~is_guessed & (np.abs(angle - angle.round()) < _UPRIGHT) & (size > 0)
    found = {}
    for turn, _count in Counter(turns[is_drawn].tolist()).most_common():
        x, y = _turned(origin, turn).T
        own_ink, right = _turned_boxes(ink, turn), _turned_boxes(cell, turn)[:, 2]
        glyphs = Glyphs(every, run, code, is_unmapped, is_guessed, is_mirrored, size, x, y, right, own_ink)
        _mend_replacements(glyphs, (np.abs(cell - ink[:, (0, 3, 2, 1)]) < 0.001).all(axis=1) & (code > ord(" ")))
        found[turn] = glyphs[(is_drawn & (turns == turn)) | (is_guessed & (code == ord(" ")))]
    return found


def foot_and_head(page: Any, turns: int) -> tuple[float, float]:
    """The y of a page's edges, once it is turned."""
    _, foot, _, head = _turned_boxes(np.array([page.get_bbox()]), turns)[0]
    return foot, head


def _mend_replacements(glyphs: Glyphs, is_replacement: Mask) -> None:
    """Browsers state each glyph's text beside it. pdfium then slices its ink among the characters, with no margins."""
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


# pypdfium2's wrappers check and convert each argument. Calling pdfium without them halves the time of a whole PDF.


def _ask(function: Any, page: Any, indices: Ints) -> Floats:
    """What a pdfium function returns for each of these characters."""
    answers = map(_unchecked(function), repeat(ctypes.byref(page.raw.contents)), indices.tolist())
    return np.fromiter(answers, float, len(indices))


def _measure(function: Any, page: Any, indices: Ints, kind: Any, count: int = 1) -> Floats:
    """What a pdfium function writes to its last `count` arguments, a row for each of these characters."""
    table, slots = _slots(kind, count)
    parts = []
    for start in range(0, len(indices), _BATCH):
        own = indices[start : start + _BATCH].tolist()
        table[:] = 0
        deque(map(_unchecked(function), repeat(ctypes.byref(page.raw.contents)), own, *slots), maxlen=0)
        parts.append(table[: len(own)].astype(float))
    return np.concatenate([table[:0], *parts], dtype=float)


def _unchecked(function: Any) -> Callable[..., float]:
    result = ctypes.c_size_t if hasattr(function.restype, "contents") else function.restype
    call = ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)
    call.argtypes = None  # type: ignore[assignment]
    return call


@cache
def _slots(kind: Any, count: int) -> tuple[NDArray[Any], list[list[Any]]]:
    """A table for pdfium to fill, and for each argument a pointer into each of its rows."""
    memory, width = (kind * (count * _BATCH))(), ctypes.sizeof(kind)
    slots = [[ctypes.byref(memory, (row * count + own) * width) for row in range(_BATCH)] for own in range(count)]
    return np.frombuffer(memory, np.float64 if kind is ctypes.c_double else np.float32).reshape(_BATCH, -1), slots


def _turned(points: NDArray[Any], turns: int) -> Floats:
    for _ in range(turns):
        points = points[:, ::-1] * (1, -1)
    return points


def _turned_boxes(boxes: NDArray[Any], turns: int) -> Floats:
    one, other = _turned(boxes[:, :2], turns), _turned(boxes[:, 2:], turns)
    return np.hstack([np.minimum(one, other), np.maximum(one, other)])
