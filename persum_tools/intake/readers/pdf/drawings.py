"""What a page draws that is not text, but bears on it: pictures, bullets, and lines that strike words out."""

import ctypes
from collections.abc import Iterator
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from persum_tools.core.arrays import Floats
from persum_tools.intake.blocks import BULLET
from persum_tools.intake.readers.pdf.glyphs import Glyphs
from persum_tools.intake.readers.pdf.lines import PrintedLine

# A page with more strokes than this may show letters that are drawn as outlines.
_MANY_STROKES = 2000

# A bullet is wider than this, in points.
_NARROWEST_BULLET = 2

# A bullet is narrower than this, in points.
_WIDEST_BULLET = 8

# A line that strikes text out is thinner than this, in points.
_THICKEST_STRIKE = 2.5

# Such a line runs at least this far above the baseline, as a share of the font size. An underline runs below it.
_LOWEST_STRIKE = 0.15

# It runs at most this far above the baseline.
_HIGHEST_STRIKE = 0.5

# Its ends are at most this far from those of its words. A table's rule or a chart's grid runs on past them.
_STRIKE_OVERHANG = 0.4

# A page with more thin lines than this shows a chart or a map.
_MOST_STRIKES = 200


def picture_share(page: Any) -> float:
    """Tell how much of the page images cover. Very many strokes count as all of it."""
    parts = list(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_PATH]))
    strokes = sum(pdfium.FPDFPath_CountSegments(part) for part in parts if part.type == pdfium.FPDF_PAGEOBJ_PATH)
    if strokes > _MANY_STROKES:
        return 1.0
    boxes = [(part.container or part).get_bounds() for part in parts if part.type == pdfium.FPDF_PAGEOBJ_IMAGE]
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return float(area / max(page.get_width() * page.get_height(), 1))


def shapes_of(page: Any) -> Floats:
    """Give the left, bottom, right and top of each line and shape that the page draws, one to a row."""
    parts = (pdfium.FPDFPage_GetObject(page.raw, index) for index in range(pdfium.FPDFPage_CountObjects(page.raw)))
    return np.array(list(_boxes(parts)), float).reshape(-1, 4)


def _boxes(parts: Iterator[Any]) -> Iterator[tuple[float, ...]]:
    """Give the boxes of the shapes among these page objects, and of those within the forms among them."""
    sides = [ctypes.c_float() for _ in range(4)]
    for part in parts:
        kind = pdfium.FPDFPageObj_GetType(part)
        if kind == pdfium.FPDF_PAGEOBJ_PATH and pdfium.FPDFPageObj_GetBounds(part, *sides):
            yield tuple(side.value for side in sides)
        elif kind == pdfium.FPDF_PAGEOBJ_FORM:
            matrix = pdfium.FS_MATRIX()
            pdfium.FPDFPageObj_GetMatrix(part, matrix)
            to_page = pypdfium2.PdfMatrix.from_raw(matrix)
            count = pdfium.FPDFFormObj_CountObjects(part)
            for box in _boxes(pdfium.FPDFFormObj_GetObject(part, index) for index in range(count)):
                yield to_page.on_rect(*box)


def add_bullets(lines: list[PrintedLine], shapes: Floats) -> None:
    """Put a bullet before each line that starts beside a small disc or square, since browsers draw bullets so."""
    width, height = (shapes[:, 2:] - shapes[:, :2]).T
    dots = shapes[(width > _NARROWEST_BULLET) & (width < _WIDEST_BULLET) & (np.abs(width - height) < 0.5)]
    if len(dots) > len(lines):  # a chart
        return
    centres = ((dots[:, :2] + dots[:, 2:]) / 2).tolist()
    for line in lines:
        level_with_it = (-x if line.is_rtl else x for x, y in centres if 0 < y - line.y < 0.7 * line.size)
        if any(0 < line.start - place < 2 * line.size for place in level_with_it):
            line.text = BULLET + line.text


def without_struck(glyphs: Glyphs, shapes: Floats) -> Glyphs:
    """Leave out the glyphs that a thin line crosses, if that line starts and ends where they do."""
    width, height = (shapes[:, 2:] - shapes[:, :2]).T
    strokes = shapes[(height < _THICKEST_STRIKE) & (width > 2 * height)]
    if not 0 < len(strokes) <= _MOST_STRIKES:
        return glyphs
    is_struck = np.zeros(len(glyphs), bool)
    middle = (glyphs.x + glyphs.right) / 2
    for left, bottom, right, top in strokes.tolist():
        above_baseline = (bottom + top) / 2 - glyphs.y
        is_level = (above_baseline > _LOWEST_STRIKE * glyphs.size) & (above_baseline < _HIGHEST_STRIKE * glyphs.size)
        is_crossed = is_level & (middle > left) & (middle < right) & ~glyphs.is_guessed
        if is_crossed.any():
            overhang = max(abs(glyphs.x[is_crossed].min() - left), abs(glyphs.right[is_crossed].max() - right))
            if overhang < _STRIKE_OVERHANG * glyphs.size[is_crossed].max():
                is_struck |= is_crossed
    return glyphs[~is_struck]
