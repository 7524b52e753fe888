"""Whether what a PDF says its text is can be believed. A wrong text is worse than none, so in doubt it is refused."""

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

# The remedy for a PDF whose text cannot be had.
OCR = "run OCR on it, as with `ocrmypdf -l fas --force-ocr`"

_REMEDY = f"use the document it was made from, or {OCR}"

# The digits in ASCII, in Arabic and in Persian.
_SCRIPTS = ("0123456789", "٠١٢٣٤٥٦٧٨٩", PERSIAN_DIGITS)

_DIGIT_CODES = [ord(digit) for script in _SCRIPTS for digit in script]

# Two boxes whose sides differ by less than this share of the font size are those of one shape.
_SAME_SHAPE = 0.006

# No digit but the Persian zero, which is a dot, is lower than this share of the font size.
_DOT = 0.3

# A word long enough not to be known by chance.
_PERSIAN_WORD = re.compile(f"[{LETTERS}]{{3,}}")

# Controls, private codes, and the accented letters that old Persian fonts are stored as.
_NO_TEXT = re.compile(f"[{UNREADABLE}\0-\x08\x0e-\x1f\x7f-\xaa\xac-\xba\xbc-\xff\ue000-\uf8ff]")

# A number, some of whose digits may be unreadable.
_NUMBER = re.compile(rf"(?<!\w)[\d{UNREADABLE}]{{2,}}(?!\w)")

# A Persian word, some of whose letters may be unreadable.
_ANY_WORD = re.compile(f"(?<!{UNREADABLE}){UNREADABLE}*+[{LETTERS}][{LETTERS}{UNREADABLE}]*")

# At most this share of a text's numbers may have an unreadable digit.
_BROKEN_NUMBERS = 0.02

# At most this share of its Persian words may have an unreadable letter.
_BROKEN_WORDS = 0.1

# From so many Persian words on, the share of them that must be known. News is at 0.97; a few wrong letters give 0.7.
_KNOWN_SHARES = {20: 0.6, 200: 0.75}


class DigitCheck:
    """Holds the outline of each digit against the font's own digits, for the fonts that `repairs` cannot correct."""

    def __init__(self) -> None:
        self._shapes_by_font: dict[str, Floats] = {}

    def check(self, glyphs: Glyphs, text_page: Any) -> None:
        """Raise a RecordError if one of these glyphs is said to be one digit and shows another."""
        digits = glyphs[np.isin(glyphs.code, _DIGIT_CODES) & ~glyphs.is_unmapped]
        shapes = digits.ink_at_unit_size()
        _, distinct = np.unique(np.column_stack([digits.code, shapes.round(2)]), axis=0, return_index=True)
        for row in distinct.tolist():
            index = int(digits.index[row])
            font = font_name(text_page, index)
            if font not in self._shapes_by_font:
                self._shapes_by_font[font] = _digit_shapes(font_of(text_page, index))
            if _shows_another(int(chr(digits.code[row])), shapes[row], self._shapes_by_font[font]):
                raise RecordError(
                    f"its digits cannot be trusted, as a font shows one digit and names another; {_REMEDY}"
                )


def _shows_another(digit: int, shape: Floats, font_shapes: Floats) -> bool:
    """Tell whether a glyph with this box, which is said to be this digit, has the shape of another in its font."""
    _left, bottom, _right, top = shape
    if digit != 0 and 0 < top - bottom < _DOT:
        return True
    # For each script and each digit, whether the glyph has its shape.
    matches = np.abs(font_shapes - shape).max(axis=2) < _SAME_SHAPE
    # A font with no table of characters gives one box for every digit.
    has_table = not matches.all(axis=1).any()
    # Fonts cut down for one PDF reuse the ASCII codes for any glyph, so only the other scripts prove a digit wrong.
    return bool(has_table and matches[1:].any() and not matches[:, digit].any())


def _digit_shapes(font: Any) -> Floats:
    """Give the box of each digit of each script at size 1, by the font file within the PDF, or NaN without one."""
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
    """Set a character at size 1 in a scratch document, and give the left, bottom, right and top of its ink."""
    text = pdfium.FPDFPageObj_CreateTextObj(scratch, font, 1)
    pdfium.FPDFText_SetText(text, (ctypes.c_ushort * 2)(ord(character), 0))
    box = [ctypes.c_float() for _ in range(4)]
    pdfium.FPDFPageObj_GetBounds(text, *box)
    pdfium.FPDFPageObj_Destroy(text)
    return [side.value for side in box]


def check_text(text: str) -> None:
    """Raise a RecordError if a PDF's whole text is garbled, or if many of its words or numbers are unreadable."""
    if _is_garbled(text) or _share_unreadable(_ANY_WORD, text) > _BROKEN_WORDS:
        raise RecordError(
            f"its text is full of unknown words, as its fonts do not say what their letters are; {_REMEDY}"
        )
    if _share_unreadable(_NUMBER, text) > _BROKEN_NUMBERS:
        raise RecordError(f"its digits cannot be trusted, as a font does not say what some of them are; {_REMEDY}")


def _share_unreadable(pattern: re.Pattern[str], text: str) -> float:
    """Give the share of a pattern's matches that have an unreadable glyph in them."""
    found = pattern.findall(text) if UNREADABLE in text else []
    return sum(UNREADABLE in match for match in found) / max(len(found), 1)


def _is_garbled(text: str) -> bool:
    """Tell whether a text has too few known Persian words, Latin letters with too few vowels, or many odd codes."""
    words = Counter(_PERSIAN_WORD.findall(fold([text])))
    known = sum(count for word, count in words.items() if word in vocabulary())
    needed_share = max((share for least, share in _KNOWN_SHARES.items() if words.total() >= least), default=0)
    latin = re.sub("[^a-z]+", "", text.lower())
    only_quotes_persian = len(latin) >= 20 * words.total()
    is_unknown_persian = known < needed_share * words.total() and not only_quotes_persian
    is_mostly_latin = len(latin) > max(200, len(text) / 3)
    lacks_vowels = is_mostly_latin and sum(map(latin.count, "aeiouy")) < 0.25 * len(latin)
    return is_unknown_persian or lacks_vowels or len(_NO_TEXT.findall(text)) > 0.2 * len(text)
