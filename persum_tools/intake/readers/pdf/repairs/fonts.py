"""Corrections to what a PDF states about its glyphs, from what their font knows about them.

For each code that a page draws, a font's ToUnicode table states the text. Chrome's engine states U+0000 for joined
letters, and some programs state one digit for another. The font file within the PDF often knows better. If the table
says that code 17 is "1", and the font file draws its "0" with that glyph, the table is rewritten to say "0".
"""

import io
import logging
import unicodedata
from collections.abc import Iterator
from typing import Any

import pikepdf
from fontTools.ttLib import TTFont

from persum_tools.intake.readers.pdf.repairs.streams import as_list, look_up

# The text of each code. A code has one byte in a simple font, and two in a composite one.
Table = dict[bytes, str]

# What Chrome's engine states for a glyph that it has no character for.
_NO_TEXT = "\0"

# The encodings of simple fonts in which the digits have their ASCII codes.
_ASCII_ENCODINGS = ("/WinAnsiEncoding", "/MacRomanEncoding", "/StandardEncoding")

# A table holds at most this many codes in one range.
_LONGEST_RANGE = 2**16

# fontTools would report harmless oddities of cut-down fonts on stderr.
logging.getLogger("fontTools").addHandler(logging.NullHandler())


def correct_font(font: Any) -> bool:
    """Correct the font's ToUnicode table, and tell whether that changed it.

    A glyph that is stated as U+0000, and that the font does not know either, is left with no entry. It then counts as
    unmapped, and `strays` looks for its letter.
    """
    stated = _read_table(font.ToUnicode)
    if not any(text == _NO_TEXT or text.isdecimal() for text in stated.values()):
        return False
    known = _known_texts(font, stated)
    corrected: Table = {}
    for code, text in stated.items():
        own = known.get(code, "")
        is_wrong_digit = own and (own.isdecimal() or text.isdecimal()) and _plain(own) != _plain(text)
        if text == _NO_TEXT or is_wrong_digit:
            text = own
        if text:
            corrected[code] = text
    if corrected == stated:
        return False
    font.ToUnicode.write(_write_table(corrected))
    return True


def _read_table(stream: Any) -> Table:
    """Read a ToUnicode table, which lists single codes and ranges of codes."""
    table: Table = {}
    try:
        instructions = pikepdf.parse_content_stream(stream, "endbfchar endbfrange beginbfchar beginbfrange")
        for instruction in instructions:
            operands = list(instruction.operands)
            if str(instruction.operator) == "endbfchar":
                for code, text in zip(operands[::2], operands[1::2], strict=True):
                    table[bytes(code)] = _decode(text)
            elif str(instruction.operator) == "endbfrange":
                for first, last, texts in zip(operands[::3], operands[1::3], operands[2::3], strict=True):
                    table.update(_read_range(bytes(first), bytes(last), texts))
    except (pikepdf.PdfError, TypeError, ValueError, OverflowError):  # an odd table is left for PDFium to make out
        return {}
    return table


def _read_range(first: bytes, last: bytes, texts: Any) -> Iterator[tuple[bytes, str]]:
    """Give each code of a range with its text. `texts` lists them all, or is the first, from which they count up."""
    numbers = range(int.from_bytes(first), int.from_bytes(last) + 1)[:_LONGEST_RANGE]
    codes = [number.to_bytes(len(first)) for number in numbers]
    if isinstance(texts, pikepdf.Array):
        return zip(codes, map(_decode, as_list(texts)), strict=False)
    start = _decode(texts)
    return ((code, start[:-1] + chr(ord(start[-1:]) + step)) for step, code in enumerate(codes))


def _decode(text: Any) -> str:
    return bytes(text).rjust(2, b"\0").decode("utf-16-be", "surrogatepass")


def _write_table(table: Table) -> bytes:
    rows = (
        f"1 beginbfchar <{code.hex()}> <{text.encode('utf-16-be', 'surrogatepass').hex()}> endbfchar"
        for code, text in table.items()
    )
    return "\n".join(["begincmap", *rows, "endcmap"]).encode()


def _known_texts(font: Any, stated: Table) -> Table:
    """Give the text of the codes that the font itself knows, if it can be believed.

    A font that was cut down for one PDF may give its glyphs any characters, so it must agree with most of what is
    stated.
    """
    known = _by_font_file(font, stated) if font.get("/Subtype") == "/Type0" else _by_encoding(font)
    compared = [code for code in known if stated.get(code, _NO_TEXT) != _NO_TEXT]
    agreeing = [code for code in compared if _plain(known[code]) == _plain(stated[code])]
    return known if 2 * len(agreeing) >= len(compared) else {}


def _plain(text: str) -> str:
    """Give the text without the differences between a letter's joined forms, or between the scripts of a digit."""
    letters = unicodedata.normalize("NFKC", text)
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in letters)


def _by_encoding(font: Any) -> Table:
    """Give the ASCII characters of a simple font that has one of the standard encodings, unchanged."""
    encoding = font.get("/Encoding")
    if not isinstance(encoding, pikepdf.Name) or encoding not in _ASCII_ENCODINGS:
        return {}
    return {bytes([code]): chr(code) for code in range(ord(" "), ord("~") + 1)}


def _by_font_file(font: Any, stated: Table) -> Table:
    """Give the text that a composite font's TrueType file has for each of the stated codes."""
    descendant = next(iter(as_list(font.get("/DescendantFonts"))), None)
    file = look_up(descendant, "/FontDescriptor", "/FontFile2")
    if not isinstance(file, pikepdf.Stream) or font.get("/Encoding") != "/Identity-H":
        return {}
    glyph_table = look_up(descendant, "/CIDToGIDMap")
    try:
        texts = _glyph_texts(TTFont(io.BytesIO(file.read_bytes())))
        glyph_numbers = glyph_table.read_bytes() if isinstance(glyph_table, pikepdf.Stream) else None
    except Exception:  # fontTools fails in many ways on a font that lacks a table, which then tells nothing
        return {}
    known: Table = {}
    for code in stated:
        glyph = int.from_bytes(code)
        if glyph_numbers is not None:
            glyph = int.from_bytes(glyph_numbers[2 * glyph : 2 * glyph + 2])
        if glyph in texts:
            known[code] = texts[glyph]
    return known


def _glyph_texts(file: Any) -> dict[int, str]:
    """Give the text of each glyph number: its own character, or the letters that the font replaces with the glyph."""
    characters = sorted(file.getBestCmap().items(), reverse=True)  # of a glyph's characters, the lowest wins
    texts = {
        glyph: unicodedata.normalize("NFKC", chr(code))
        for code, glyph in characters
        if unicodedata.category(chr(code)) not in ("Co", "Cc")
    }
    substitutions = list(_substitutions(file))
    # A ligature is made of joined forms, which are known only after the first round.
    for _round in range(2):
        for replaced, glyph in substitutions:
            if glyph not in texts and all(part in texts for part in replaced):
                texts[glyph] = "".join(texts[part] for part in replaced)
    return {file.getGlyphID(glyph): text for glyph, text in texts.items()}


def _substitutions(file: Any) -> Iterator[tuple[list[str], str]]:
    """Give the font's joined forms and ligatures: the glyphs that each replaces, and its own name."""
    lookups = file["GSUB"].table.LookupList if "GSUB" in file else None
    for lookup in lookups.Lookup if lookups else ():
        for subtable in lookup.SubTable:
            rules = getattr(subtable, "ExtSubTable", subtable)
            for replaced, glyph in getattr(rules, "mapping", {}).items():
                if isinstance(glyph, str):
                    yield [replaced], glyph
            for first, ligatures in getattr(rules, "ligatures", {}).items():
                for ligature in ligatures:
                    yield [first, *ligature.Component], ligature.LigGlyph
