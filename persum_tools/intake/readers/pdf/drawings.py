"""What a page draws that is not text, where it bears on the text."""

import ctypes
from typing import Any

import pypdfium2.raw as pdfium

from persum_tools.intake.blocks import BULLET
from persum_tools.intake.readers.pdf.lines import PrintedLine

_MANY_STROKES = 2000
_BULLET_WIDTHS = (2, 8)


def picture_share(page: Any) -> float:
    """How much of the page images cover. Very many strokes may be letters drawn as outlines, and count as all."""
    parts = list(page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE, pdfium.FPDF_PAGEOBJ_PATH]))
    boxes = [(part.container or part).get_bounds() for part in parts if part.type == pdfium.FPDF_PAGEOBJ_IMAGE]
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    strokes = sum(pdfium.FPDFPath_CountSegments(part) for part in parts if part.type == pdfium.FPDF_PAGEOBJ_PATH)
    return 1.0 if strokes > _MANY_STROKES else float(area / max(page.get_width() * page.get_height(), 1))


def add_bullets(lines: list[PrintedLine], page: Any) -> None:
    """Browsers draw a list's bullets as shapes."""
    dots = _dots(page)
    for line in lines if len(dots) <= len(lines) else []:  # more of them are a chart
        beside = (-x if line.is_rtl else x for x, y in dots if 0 < y - line.y < 0.7 * line.size)
        if any(0 < line.start - place < 2 * line.size for place in beside):
            line.text = BULLET + line.text


def _dots(page: Any) -> list[tuple[float, float]]:
    """The centres of the page's small discs and squares."""
    dots, sides = [], [ctypes.c_float() for _ in range(4)]
    for index in range(pdfium.FPDFPage_CountObjects(page.raw)):
        part = pdfium.FPDFPage_GetObject(page.raw, index)
        if pdfium.FPDFPageObj_GetType(part) == pdfium.FPDF_PAGEOBJ_PATH and pdfium.FPDFPageObj_GetBounds(part, *sides):
            left, bottom, right, top = (side.value for side in sides)
            if _BULLET_WIDTHS[0] < right - left < _BULLET_WIDTHS[1] and abs((right - left) - (top - bottom)) < 0.5:
                dots.append(((left + right) / 2, (bottom + top) / 2))
    return dots
