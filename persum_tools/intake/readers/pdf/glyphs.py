"""A page's characters with their places, as arrays. PDFium's own text has lost what the order of Persian depends on.

A page whose text runs upwards is turned first, so that all later steps see x grow along a line, from left to right.
"""

import ctypes
import sys
from collections import Counter
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium
from numpy.typing import NDArray

from persum_tools.core.arrays import Floats, Ints
from persum_tools.intake.readers.pdf.characters import ask, measure

Mask = NDArray[np.bool_]

# What stands in the text for a glyph whose character cannot be found out.
UNREADABLE = "\ufffd"

# PDFium's code for a hyphen at the end of a line.
_LINE_END_HYPHEN = 2

# How far from a right angle text may run, in right angles. Watermarks run across the page.
_UPRIGHT = 0.1

# Two places that are closer than this, in points, are the same.
_SAME_PLACE = 0.001

_SPACE = ord(" ")


@dataclass(frozen=True)
class Glyphs:
    """Characters, one to a row of each array. Lengths are in points, with x along the text and y upwards."""

    # Its place in PDFium's text page.
    index: Ints
    # The same for characters that the file draws in one go.
    run: Ints
    code: Ints
    # The font does not say which character it is, and `code` is only the glyph's number.
    is_unmapped: Mask
    # A space that PDFium supposes, where the file has none.
    is_guessed: Mask
    is_mirrored: Mask
    size: Floats
    # Where it starts on the baseline.
    x: Floats
    y: Floats
    # Where the next character would start, or the end of the ink if that is further.
    right: Floats
    # The left, bottom, right and top of what it draws.
    ink: Floats

    def __len__(self) -> int:
        return len(self.index)

    def __getitem__(self, rows: Ints | Mask) -> "Glyphs":
        places = np.flatnonzero(rows) if rows.dtype == bool else rows
        return Glyphs(*(column.take(places, axis=0) for column in vars(self).values()))

    def ink_at_unit_size(self) -> Floats:
        """Give each glyph's ink as it would be at the origin, in type of size 1."""
        origins = np.column_stack([self.x, self.y, self.x, self.y])
        boxes: Floats = (self.ink - origins) / self.size.clip(0.01)[:, None]
        return boxes


class _Places(NamedTuple):
    """Where each character stands on the page. A box is a row of left, bottom, right and top."""

    origin: Floats
    ink: Floats
    # The ink with the font's margins around it.
    cell: Floats
    # The file states its text beside the glyph, as browsers do for joined letters. PDFium then gives no margins.
    is_replacement: Mask


def read_glyphs(text_page: Any, page_box: tuple[float, float, float, float]) -> dict[int, Glyphs]:
    """Give the characters that show within the page's box, by the number of quarter turns that set them upright.

    The turn that most characters need comes first.
    """
    index = np.arange(text_page.count_chars())
    code, is_unmapped = _read_codes(text_page, index)
    places = _read_places(text_page, index, code)
    is_guessed = (code <= _SPACE) & (places.cell[:, :2] == places.cell[:, 2:]).all(axis=1)
    code[(code == 0) & ~is_guessed & ~is_unmapped] = ord(UNREADABLE)

    # The characters of one text object share their matrix and their size, so PDFium is asked only about the first.
    text_objects = np.where(is_guessed, 0, ask(pdfium.FPDFText_GetTextObject, text_page, index))
    _, firsts, run = np.unique(text_objects, return_index=True, return_inverse=True)
    matrix = measure(pdfium.FPDFText_GetMatrix, text_page, firsts, pdfium.FS_MATRIX)[run]
    _move_out_of_forms(places, matrix, text_page)
    a, b, c, d = matrix[:, :4].T
    stated_size = ask(pdfium.FPDFText_GetFontSize, text_page, firsts)[run]
    size = np.abs(stated_size * (a * d - b * c)) / np.hypot(a, b).clip(1e-9)

    is_mirrored = (a < 0) & (d > 0) & ~is_guessed
    matrix[is_mirrored, :2] *= -1
    places.origin[is_mirrored, 0] = places.ink[is_mirrored, 0]
    right_angles = np.arctan2(matrix[:, 1], matrix[:, 0]) / (np.pi / 2)
    turns_needed = right_angles.round().astype(int) % 4
    is_straight = np.abs(right_angles - right_angles.round()) < _UPRIGHT
    is_on_page = ((places.cell[:, 2:] >= page_box[:2]) & (places.cell[:, :2] <= page_box[2:])).all(axis=1)
    is_shown = ~is_guessed & is_straight & is_on_page & (size > 0)

    found = {}
    for turns, _count in Counter(turns_needed[is_shown].tolist()).most_common():
        x, y = _turned(places.origin, turns).T
        ink, right = _turned_boxes(places.ink, turns), _turned_boxes(places.cell, turns)[:, 2]
        glyphs = Glyphs(index, run, code, is_unmapped, is_guessed, is_mirrored, size, x, y, right, ink)
        _mend_replacements(glyphs, places.is_replacement)
        found[turns] = glyphs[(is_shown & (turns_needed == turns)) | (is_guessed & (code == _SPACE))]
    return found


def foot_and_head(page: Any, turns: int) -> tuple[float, float]:
    """Give the y of a page's lower and upper edge, once it is turned."""
    _, foot, _, head = _turned_boxes(np.array([page.get_bbox()]), turns)[0]
    return foot, head


def _read_codes(text_page: Any, index: Ints) -> tuple[Ints, Mask]:
    """Give each character's code, and whether its font leaves it unmapped."""
    code = ask(pdfium.FPDFText_GetUnicode, text_page, index).astype(np.int64).clip(0, sys.maxunicode)
    is_arabic = (code >= 0x600) & (code <= 0x6FF)
    in_doubt = index[(code != _SPACE) & ~is_arabic]
    is_unmapped = np.zeros(len(code), bool)
    is_unmapped[in_doubt] = ask(pdfium.FPDFText_HasUnicodeMapError, text_page, in_doubt) == 1
    code[(code == _LINE_END_HYPHEN) & ~is_unmapped] = ord("\xad")
    return code, is_unmapped


def _read_places(text_page: Any, index: Ints, code: Ints) -> _Places:
    origin = measure(pdfium.FPDFText_GetCharOrigin, text_page, index, ctypes.c_double, 2)
    # PDFium gives the sides of each kind of box in an order of its own.
    ink = measure(pdfium.FPDFText_GetCharBox, text_page, index, ctypes.c_double, 4)[:, (0, 2, 1, 3)]
    cell = measure(pdfium.FPDFText_GetLooseCharBox, text_page, index, pdfium.FS_RECTF)[:, (0, 3, 2, 1)]
    has_no_margins = (np.abs(cell - ink) < _SAME_PLACE).all(axis=1)
    return _Places(origin, ink, cell, has_no_margins & (code > _SPACE))


def _move_out_of_forms(places: _Places, matrix: Floats, text_page: Any) -> None:
    """Move replacement characters from their places within a form to their places on the page.

    Tools that shrink or impose pages put each in a form. PDFium applies the form's matrix to the places of all other
    characters, and to the `matrix` that it gives for every character, whose last two numbers are its run's origin.
    """
    is_off_its_run = (np.abs(places.origin - matrix[:, 4:]) > _SAME_PLACE).any(axis=1)
    for row in np.flatnonzero(places.is_replacement & is_off_its_run).tolist():
        within_form = pdfium.FS_MATRIX()
        pdfium.FPDFPageObj_GetMatrix(pdfium.FPDFText_GetTextObject(text_page, row), within_form)
        own = pypdfium2.PdfMatrix.from_raw(within_form)
        is_unmoved = np.abs(places.origin[row] - (own.e, own.f)).max() < _SAME_PLACE
        if is_unmoved and own.a * own.d != own.b * own.c:
            form = np.linalg.solve(_square(np.array(own.get())), _square(matrix[row]))
            to_page = pypdfium2.PdfMatrix(*form[:, :2].ravel())
            places.origin[row] = matrix[row, 4:]
            places.ink[row] = places.cell[row] = to_page.on_rect(*places.ink[row])


def _square(matrix: Floats) -> Floats:
    """Write the six numbers of a PDF matrix as the three rows and columns that they stand for."""
    return np.column_stack([matrix.reshape(3, 2), (0, 0, 1)])


def _mend_replacements(glyphs: Glyphs, is_replacement: Mask) -> None:
    """Give each replacement character its whole glyph's ink, which PDFium slices among a ligature's characters.

    Its right margin is taken to be as wide as its left one.
    """
    rows = np.flatnonzero(is_replacement)
    opens_glyph = np.diff(glyphs.x[rows], prepend=np.nan) != 0
    starts, glyph_of_row = np.flatnonzero(opens_glyph), opens_glyph.cumsum() - 1
    left = np.minimum.reduceat(glyphs.ink[rows, 0], starts)[glyph_of_row]
    right = np.maximum.reduceat(glyphs.ink[rows, 2], starts)[glyph_of_row]
    glyphs.ink[rows, 0], glyphs.ink[rows, 2] = left, right
    glyphs.right[rows] = right + np.maximum(left - glyphs.x[rows], 0)


def _turned(points: NDArray[Any], turns: int) -> Floats:
    """Turn points clockwise around the origin, by so many right angles."""
    for _ in range(turns):
        points = points[:, ::-1] * (1, -1)
    return points


def _turned_boxes(boxes: NDArray[Any], turns: int) -> Floats:
    corner, opposite = _turned(boxes[:, :2], turns), _turned(boxes[:, 2:], turns)
    return np.hstack([np.minimum(corner, opposite), np.maximum(corner, opposite)])
