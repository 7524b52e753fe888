"""Glyphs whose letters the file does not state, found out from the words they stand in.

XeTeX gives no character for some forms of ی, ک and گ, and PDFium gives a ligature's letters in either order. Each such
glyph stands in the text as a private character, until the whole text is there to tell which letters it is. If one glyph
stands at the ? in «?تاب», «?ار» and «?شور», then ک makes three known words of them, and no other letter does as well.
"""

import dataclasses
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from math import log
from typing import Any, NamedTuple
from unicodedata import category

import numpy as np

from persum_tools.core.arrays import Ints
from persum_tools.intake.readers.pdf.characters import font_name
from persum_tools.intake.readers.pdf.glyphs import UNREADABLE, Glyphs, Mask
from persum_tools.persian.characters import LETTERS, PERSIAN_DIGITS, SUFFIXES, TATWEEL, VERB_PREFIXES
from persum_tools.persian.folding import fold
from persum_tools.vectors.corpus_model import load_model

# The private codes that stand for glyphs until their letters are known.
STAND_INS = range(0xF0000, 0xFFFFE)

# The same, as the inside of a regular expression's class.
STAND_IN = f"{chr(STAND_INS[0])}-{chr(STAND_INS[-1])}"

# What stands in a line for a gap that may or may not be a space.
NARROW_GAP = "\u2009"

# What stands in a word for the glyph whose readings are being tried.
_BLANK = "\0"

# What an unmapped glyph may be, each with how likely it is beforehand.
_READINGS = dict.fromkeys("یکگ", 1.3) | dict.fromkeys([*"اآبپتثجچحخدذرزژسشصضطظعغفقلمنوهئ", "لا", "لله"], 1.0)

# A reading is taken if it makes at least this share of the glyph's words known.
_KNOWN = 0.4

# Below this share of known words, a glyph as high as گ is taken for that letter.
_SURE = 0.8

# How many of a glyph's words are tried.
_EVIDENCE = 50

# The forms of alef, which joins nothing after it, and so can only end a ligature.
_ALEFS = "اآأإ"

# The Unicode categories that no word has beside a Persian letter.
_NEVER_IN_WORDS = ("Cc", "Cn", "Sk", "Lm", "Mn")

# The usual characters for glyphs that have two codes.
_USUAL_CODES = {**str.maketrans("٠١٢٣٤٥٦٧٨٩", PERSIAN_DIGITS), **str.maketrans("ى‐‑", "ی--")}

# The private ligatures of the font Libertine, which LibreOffice and TeX use.
_LIBERTINE = {0xE039: "ft", 0xE03A: "ck", 0xE03B: "ch", 0xE03C: "tt", 0xE049: "Th"}

_WORD = re.compile(f"[{LETTERS}{STAND_IN}]+")

_LETTER = re.compile(f"[{LETTERS}]")

_STAND_IN = re.compile(f"[{STAND_IN}]")

_WORD_END = re.compile(f"[{LETTERS}]+$")

# A narrow gap, with the letters that follow it.
_NARROW_GAP = re.compile(f"{NARROW_GAP}(?=([{LETTERS}]*))")

# What a font's name has besides its family, as in "ABCDEF+Niloofar-Bold".
_NOT_FAMILY = re.compile(r"^[A-Z]{6}\+|[-,].*")


class _Stray(NamedTuple):
    """A glyph whose letter is in doubt. The styles of one family number their glyphs alike."""

    family: str
    code: int
    # It has a letter's code, but may be the stroke that stretches a justified word.
    is_flat: bool


@cache
def vocabulary() -> dict[str, float]:
    """Give the shipped words, folded, each with a weight that grows with how common it is."""
    words = load_model().words
    weights = {word: 4 + log(count) for word, count in zip(words.words, words.values.tolist(), strict=True)}
    # The model lists affixes only joined to their words.
    return weights | dict.fromkeys((*VERB_PREFIXES, *SUFFIXES), max(weights.values()))


class Strays:
    """The glyphs in doubt of one PDF. Call `replace` for every page, and then `readings` once."""

    def __init__(self) -> None:
        # The stand-in of each stray glyph, and of each ligature's letters as PDFium gives them.
        self._stand_ins: dict[_Stray | str, int] = {}
        # By code, how high a glyph reaches. That tells «سگ» from «سک», which the vocabulary cannot.
        self._heights: dict[int, float] = {}

    def replace(self, glyphs: Glyphs, text_page: Any) -> Glyphs:
        """Give the glyphs with a stand-in's code for each stray, and with one such row for each Persian ligature."""
        code = glyphs.code.copy()
        is_letter = ((code >= ord("ء")) & (code <= ord("ي"))) | ((code >= ord("ٱ")) & (code <= ord("ی")))
        is_flat = _is_flat(glyphs)
        is_flat &= _has_neighbour(is_letter | is_flat)
        is_unmapped = (glyphs.is_unmapped | _is_out_of_place(code, is_letter)) & ~is_flat
        code[is_flat & ~is_letter] = ord(TATWEEL)
        is_kept = ~_is_vowel_mark(glyphs, is_unmapped)

        for row in np.flatnonzero((is_unmapped & is_kept) | (is_flat & is_letter)).tolist():
            family = _NOT_FAMILY.sub("", font_name(text_page, int(glyphs.index[row])))
            code[row] = self._stand_in(_Stray(family, int(code[row]), bool(is_flat[row])))
        measured = np.flatnonzero(is_unmapped | (code == ord("ک")) | (code == ord("گ")))
        heights = (glyphs.ink[measured, 3] - glyphs.y[measured]) / glyphs.size[measured]
        self._heights.update(zip(code[measured].tolist(), heights.tolist(), strict=True))

        for first, last in _ligatures(glyphs, is_letter):
            code[first] = self._stand_in("".join(map(chr, glyphs.code[first : last + 1])))
            is_kept[first + 1 : last + 1] = False
        return dataclasses.replace(glyphs, code=code)[is_kept]

    def readings(self, texts: Iterable[str]) -> dict[int, str]:
        """Give a table for `str.translate` with each stand-in's letters, by the words of these lines.

        A glyph that no reading makes known words of is UNREADABLE.
        """
        # For each stand-in, its words from the commonest on, and how much more often it stands among letters than not.
        words: defaultdict[int, list[str]] = defaultdict(list)
        among_letters: Counter[int] = Counter()
        for word, count in Counter(_WORD.findall(" ".join(texts))).most_common():
            for stand_in in map(ord, set(_STAND_IN.findall(word))):
                words[stand_in].append(word)
                among_letters[stand_in] += count if _LETTER.search(word) else -count

        table = {stand_in: _first_guess(glyph) for glyph, stand_in in self._stand_ins.items()}
        for _round in range(2):  # a word with two strays counts only once one of them is known
            for glyph, stand_in in self._stand_ins.items():
                with_blank = table | {stand_in: _BLANK}
                evidence = [word.translate(with_blank) for word in words[stand_in][:_EVIDENCE] if len(word) > 1]
                evidence = [word for word in evidence if UNREADABLE not in word]
                if isinstance(glyph, str):
                    table[stand_in] = _read_ligature(glyph, evidence)
                elif glyph.is_flat:
                    table[stand_in] = _read_flat(chr(glyph.code), evidence)
                elif evidence and among_letters[stand_in] > 0:  # else it may be a digit
                    table[stand_in] = self._read_unmapped(stand_in, evidence)
        return table | {code: chr(usual) for code, usual in _USUAL_CODES.items()} | _LIBERTINE

    def _stand_in(self, glyph: _Stray | str) -> int:
        return self._stand_ins.setdefault(glyph, STAND_INS[len(self._stand_ins) % len(STAND_INS)])

    def _read_unmapped(self, stand_in: int, words: list[str]) -> str:
        """Choose the letter for an unmapped glyph by its words, and where they leave doubt, by its height."""
        reading, known_share = _best_reading(_READINGS, words)
        kaf, gaf, own = (self._heights.get(code, 0) for code in (ord("ک"), ord("گ"), stand_in))
        is_as_high_as_gaf = 0 < kaf < gaf and abs(own - gaf) < (gaf - kaf) / 4
        if is_as_high_as_gaf and (reading == "ک" or known_share < _SURE):
            return "گ"
        return reading if known_share >= _KNOWN else UNREADABLE


def _has_neighbour(is_of_kind: Mask) -> Mask:
    """Tell for each glyph whether the one before or after it is of this kind."""
    return np.roll(is_of_kind, 1) | np.roll(is_of_kind, -1)


def _is_out_of_place(code: Ints, is_letter: Mask) -> Mask:
    """Find the characters beside Persian letters that no word has.

    PDFium forgets that a glyph is unmapped if its number, taken as a character, has no direction of its own.
    """
    is_arabic = (code >= 0x600) & (code <= 0x6FF)
    in_doubt = np.flatnonzero(_has_neighbour(is_letter) & (code > 0x7F) & (code < 0xE000) & ~is_arabic)
    found = np.zeros(len(code), bool)
    found[in_doubt] = [category(chr(own)) in _NEVER_IN_WORDS for own in code[in_doubt].tolist()]
    return found


def _is_flat(glyphs: Glyphs) -> Mask:
    """Find the glyphs that are a stroke along the baseline from edge to edge, and are not said to be a dash.

    Word and LibreOffice give the stroke that stretches a word any code at all.
    """
    left, bottom, _, top = glyphs.ink_at_unit_size().T
    is_on_baseline = (top - bottom > 0.025) & (top < 0.17) & (bottom > -0.1)
    fills_width = (left < 0.005) & (glyphs.right - glyphs.ink[:, 2] < 0.01)
    is_dash = np.isin(glyphs.code, list(map(ord, f"_-‐–—{TATWEEL}"))) & ~glyphs.is_unmapped
    found: Mask = is_on_baseline & fills_width & ~is_dash
    return found


def _is_vowel_mark(glyphs: Glyphs, is_unmapped: Mask) -> Mask:
    """Find the small unmapped glyphs that stand above or below a neighbour, which the text can do without."""
    middle = glyphs.ink[:, ::2].mean(axis=1)
    found = np.zeros(len(glyphs), bool)
    small = np.flatnonzero(is_unmapped & (glyphs.ink[:, 3] - glyphs.ink[:, 1] < 0.33 * glyphs.size))
    for step in (-2, -1, 1, 2):
        neighbour = (small + step) % len(glyphs)
        is_over = (glyphs.ink[neighbour, 0] < middle[small]) & (middle[small] < glyphs.ink[neighbour, 2])
        found[small] |= is_over & (glyphs.code[neighbour] != ord(" "))
    return found


def _ligatures(glyphs: Glyphs, is_letter: Mask) -> list[list[int]]:
    """Give the first and the last row of each run of letters that stand in one place."""
    shares_place = is_letter[1:] & is_letter[:-1] & (np.diff(glyphs.x) == 0) & (np.diff(glyphs.y) == 0)
    changes = np.flatnonzero(np.diff(shares_place, prepend=False, append=False))
    runs: list[list[int]] = changes.reshape(-1, 2).tolist()
    return runs


def _first_guess(glyph: _Stray | str) -> str:
    if isinstance(glyph, str):
        return glyph[::-1]
    return chr(glyph.code) if glyph.is_flat else UNREADABLE


def _read_ligature(letters: str, words: list[str]) -> str:
    """Put a ligature's letters in the order that makes known words."""
    if len(letters) == 2 and letters[0] in _ALEFS:
        return letters[::-1]
    if len(letters) == 2 and letters[1] in _ALEFS:
        return letters
    reading, _ = _best_reading({letters[::-1]: 1, letters: 1}, words)
    return reading


def _read_flat(letter: str, words: list[str]) -> str:
    """Choose between the letter that a flat glyph is said to be and a stretching stroke, which opens no word."""
    reading, _ = _best_reading({letter: 1.5, TATWEEL: 1}, [word for word in words if word[0] != _BLANK])
    return reading


def _best_reading(readings: dict[str, float], words: list[str]) -> tuple[str, float]:
    """Choose what to put for the blank in these words, and give it with the share of them that it makes known.

    `readings` has each candidate with how likely it is beforehand.
    """

    def weights(reading: str) -> list[float]:
        folded = fold([word.replace(_BLANK, reading) for word in words]).splitlines()
        return [vocabulary().get(word, 0) for word in folded]

    best = max(readings, key=lambda reading: sum(weights(reading)) * readings[reading])
    return best, np.count_nonzero(weights(best)) / max(len(words), 1)


def mend_spaces(text: str) -> str:
    """Make each narrow gap in a line a space, unless it leaves a letter alone or parts a known word into non-words."""

    def mended(gap: re.Match[str]) -> str:
        word_end = _WORD_END.search(text, max(0, gap.start() - 30), gap.start())
        before, after = fold([word_end[0] if word_end else "", gap[1]]).split("\n")[:2]
        if not (before and after):
            return " "
        leaves_letter = any(len(piece) == 1 and piece != "و" for piece in (before, after))
        are_both_words = before in vocabulary() and after in vocabulary()
        parts_word = before + after in vocabulary() and not are_both_words
        return "" if leaves_letter or parts_word else " "

    return _NARROW_GAP.sub(mended, text)
