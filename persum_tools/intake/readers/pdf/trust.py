"""Whether what a PDF says its text is can be believed."""

import ctypes
import re
from collections import Counter
from typing import Any

import numpy as np
import pypdfium2
import pypdfium2.raw as pdfium

from persum_tools.core.arrays import Floats
from persum_tools.core.errors import RecordError
from persum_tools.intake.readers.pdf.characters import font_name, font_of
from persum_tools.intake.readers.pdf.glyphs import UNREADABLE, Glyphs
from persum_tools.intake.readers.pdf.strays import vocabulary
from persum_tools.persian.characters import LETTERS, PERSIAN_DIGITS
from persum_tools.persian.folding import fold

OCR = "run OCR on it, as with `ocrmypdf -l fas --force-ocr`"
_REMEDY = f"use the document it was made from, or {OCR}"
_WRONG_DIGITS = f"its digits cannot be trusted, as a font shows one digit and names another; {_REMEDY}"

_SCRIPTS = ("0123456789", "٠١٢٣٤٥٦٧٨٩", PERSIAN_DIGITS)
_DIGITS = [ord(digit) for script in _SCRIPTS for digit in script]
_SAME_SHAPE = 0.006
_DOT = 0.3
"""No digit but the Persian zero is lower, as a share of the font size."""

_PERSIAN_WORD = re.compile(f"[{LETTERS}]{{3,}}")
_NO_TEXT = re.compile(f"[{UNREADABLE}\0-\x08\x0e-\x1f\x7f-\xaa\xac-\xba\xbc-\xff\ue000-\uf8ff]")
"""Controls, private codes, and the accented letters that old Persian fonts are stored as."""
_NUMBER = re.compile(rf"(?<!\w)[\d{UNREADABLE}]{{2,}}(?!\w)")
_KNOWN_SHARES = {20: 0.6, 200: 0.75}
"""From so many words on, the share of them that must be known. News is at 0.97, and a few wrong letters give 0.7."""


class DigitCheck:
    """Word can show ۱۰۰ and say 011. The outline of each digit is held against the font's own table of digits."""

    def __init__(self) -> None:
        self._shapes: dict[str, Floats] = {}

    def check(self, glyphs: Glyphs, page: Any) -> None:
        digits = glyphs[np.isin(glyphs.code, _DIGITS) & ~glyphs.is_unmapped]
        shapes = (digits.ink - np.column_stack([digits.x, digits.y] * 2)) / digits.size[:, None]
        _, firsts = np.unique(np.column_stack([digits.code, shapes.round(2)]), axis=0, return_index=True)
        for row in firsts.tolist():
            index, digit, shape = int(digits.index[row]), int(chr(digits.code[row])), shapes[row]
            if (name := font_name(page, index)) not in self._shapes:
                self._shapes[name] = _digit_shapes(font_of(page, index))
            matches = np.abs(self._shapes[name] - shape).max(axis=2) < _SAME_SHAPE
            # A font with no table gives one box for every digit. Fonts cut down for one PDF reuse the ASCII codes
            # for any glyph, so only the other scripts can show that a digit is wrong.
            is_another = matches[1:].any() and not matches.all(axis=1).any() and not matches[:, digit].any()
            if is_another or (digit and 0 < shape[3] - shape[1] < _DOT):
                raise RecordError(_WRONG_DIGITS)


def _digit_shapes(font: Any) -> Floats:
    """By script and digit, the box of its outline at size 1, from the font file within the PDF."""
    shapes = np.full((len(_SCRIPTS), 10, 4), np.nan)
    length = ctypes.c_size_t()
    if pdfium.FPDFFont_GetIsEmbedded(font) != 1 or not pdfium.FPDFFont_GetFontData(font, None, 0, length):
        return shapes
    content = (ctypes.c_uint8 * length.value)()
    pdfium.FPDFFont_GetFontData(font, content, length, length)
    with pypdfium2.PdfDocument.new() as scratch:
        if loaded := pdfium.FPDFText_LoadFont(scratch, content, length.value, pdfium.FPDF_FONT_TRUETYPE, True):
            shapes = np.array([[_box(scratch, loaded, digit) for digit in script] for script in _SCRIPTS])
            pdfium.FPDFFont_Close(loaded)
    return shapes


def _box(scratch: Any, font: Any, character: str) -> list[float]:
    text = pdfium.FPDFPageObj_CreateTextObj(scratch, font, 1)
    pdfium.FPDFText_SetText(text, (ctypes.c_ushort * 2)(ord(character), 0))
    box = [ctypes.c_float() for _ in range(4)]
    pdfium.FPDFPageObj_GetBounds(text, *box)
    pdfium.FPDFPageObj_Destroy(text)
    return [side.value for side in box]


def check_text(text: str) -> None:
    numbers = _NUMBER.findall(text) if UNREADABLE in text else []
    if _is_garbled(text):
        raise RecordError(
            f"its text is full of unknown words, as its fonts do not say what their letters are; {_REMEDY}"
        )
    if sum(UNREADABLE in number for number in numbers) > 0.02 * len(numbers):
        raise RecordError(f"its digits cannot be trusted, as a font does not say what some of them are; {_REMEDY}")


def _is_garbled(text: str) -> bool:
    words = Counter(_PERSIAN_WORD.findall(fold([text])))
    known = sum(count for word, count in words.items() if word in vocabulary())
    latin = re.sub("[^a-z]+", "", text.lower())
    needed = max((share for least, share in _KNOWN_SHARES.items() if words.total() >= least), default=0)
    is_unknown = known < needed * words.total() and len(latin) < 20 * words.total()  # not a few quotations in English
    lacks_vowels = len(latin) > max(200, len(text) / 3) and sum(map(latin.count, "aeiouy")) < 0.25 * len(latin)
    return is_unknown or lacks_vowels or len(_NO_TEXT.findall(text)) > 0.2 * len(text)
