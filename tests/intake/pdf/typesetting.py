"""Small PDFs set glyph by glyph in DejaVu Sans, whose fonts may say what the test wants of each glyph."""

import ctypes
import io
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

import matplotlib
import pypdfium2
import pypdfium2.raw as pdfium
from matplotlib.ft2font import FT2Font, LoadFlags

FONT = Path(matplotlib.get_data_path()) / "fonts" / "ttf" / "DejaVuSans.ttf"
FACE = FT2Font(str(FONT))
FORMS = {
    (parts[0], "".join(chr(int(part, 16)) for part in parts[1:])): chr(code)
    for code in (*range(0xFB50, 0xFC00), *range(0xFE80, 0xFEFD))
    if (parts := unicodedata.decomposition(chr(code)).split())
}
RIGHT = 540


class Text(NamedTuple):
    """A line of Persian, which starts at `x` on the right."""

    text: str
    y: float
    size: float = 12
    x: float = RIGHT


def shaped(text):
    """Its glyphs from left to right, each as a character."""
    units, glyphs = re.findall("لا|[0-9۰-۹A-Za-z]+|.", text), []
    for before, unit, after in zip(["", *units], units, [*units[1:], ""], strict=False):
        joins_before = (("<initial>", before) in FORMS or before == "ـ") and ("<final>", unit) in FORMS
        joins_after = ("<initial>", unit) in FORMS and (("<final>", after) in FORMS or after == "ـ")
        form = [["<isolated>", "<initial>"], ["<final>", "<medial>"]][joins_before][joins_after]
        glyphs.append(FORMS.get((form, unit), unit.translate(str.maketrans("()", ")("))))
    return "".join(reversed(glyphs)).replace("\u200c", "")


def typeset(*pages, says=None, backwards=False):
    """`says` maps a glyph to what the font calls it, or to None for nothing. A page that is None is a picture."""
    pdf = pypdfium2.PdfDocument.new()
    used = sorted({glyph for page in pages for line in page or [] for glyph in shaped(line.text)} | {" "})
    codes = {glyph: 0x3B1 + number for number, glyph in enumerate(used)}
    font = load_font(pdf, codes, {glyph: unicodedata.normalize("NFKC", glyph) for glyph in used} | (says or {}))
    for lines in pages:
        page = pdf.new_page(595, 842)
        for line in lines or []:
            for word, x in places(line)[:: -1 if backwards else 1]:
                text = pdfium.FPDFPageObj_CreateTextObj(pdf, font, line.size)
                pdfium.FPDFText_SetCharcodes(text, (ctypes.c_uint32 * len(word))(*map(codes.get, word)), len(word))
                pdfium.FPDFPageObj_Transform(text, 1, 0, 0, 1, x, line.y)
                pdfium.FPDFPage_InsertObject(page, text)
        if lines is None:
            image = pypdfium2.PdfImage.new(pdf)
            image.set_bitmap(pypdfium2.PdfBitmap.new_native(8, 8, pdfium.FPDFBitmap_BGR))
            image.set_matrix(pypdfium2.PdfMatrix().scale(595, 842))
            page.insert_obj(image)
        page.gen_content()
    pdf.save(content := io.BytesIO())
    return content.getvalue()


def places(line):
    """Each word's glyphs, and where its left end is."""
    FACE.set_size(FACE.units_per_EM, 72)

    def width(glyphs):
        advances = (FACE.load_char(ord(glyph), LoadFlags.NO_HINTING).linearHoriAdvance for glyph in glyphs)
        return sum(advances) / 65536 / FACE.units_per_EM * line.size

    glyphs = shaped(line.text)
    return [(word[0], line.x - width(glyphs[word.start() :])) for word in re.finditer(r"\S+", glyphs)]


def load_font(pdf, codes, names):
    rows = [f"<{codes[glyph]:04X}> <{name.encode('utf-16-be').hex()}>" for glyph in codes if (name := names[glyph])]
    table = f"begincmap {len(rows)} beginbfchar {' '.join(rows)} endbfchar endcmap".encode()
    numbers = bytes(2 * min(codes.values())) + b"".join(FACE.get_char_index(ord(glyph)).to_bytes(2) for glyph in codes)
    content, numbers = ((ctypes.c_uint8 * len(own)).from_buffer_copy(own) for own in (FONT.read_bytes(), numbers))
    return pdfium.FPDFText_LoadCidType2Font(pdf, content, len(content), table, numbers, len(numbers))
