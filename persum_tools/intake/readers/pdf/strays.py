"""Glyphs whose letters the file does not state, found out from the words they stand in.

XeTeX gives no character for some forms of ی, ک and گ, and pdfium gives a ligature's letters in either order. Each such
glyph stands in the text as a private character, until the whole text is there to tell which letters it is.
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

from persum_tools.intake.readers.pdf.characters import font_name
from persum_tools.intake.readers.pdf.glyphs import UNREADABLE, Glyphs, Mask
from persum_tools.persian.characters import LETTERS, PERSIAN_DIGITS, SUFFIXES, TATWEEL, VERB_PREFIXES
from persum_tools.persian.folding import fold
from persum_tools.vectors.corpus_model import load_model

STAND_INS = range(0xF0000, 0xFFFFE)
STAND_IN = f"{chr(STAND_INS[0])}-{chr(STAND_INS[-1])}"
"""The inside of a regular expression's class."""
NARROW_GAP = "\u2009"

_READINGS = dict.fromkeys("یکگ", 1.3) | dict.fromkeys([*"اآبپتثجچحخدذرزژسشصضطظعغفقلمنوهئ", "لا", "لله"], 1.0)
"""Each with how likely it is beforehand."""
_KNOWN = 0.4
_WORD = re.compile(f"[{LETTERS}{STAND_IN}]+")
_LETTER = re.compile(f"[{LETTERS}]")
_WORD_END = re.compile(f"[{LETTERS}]+$")
_NARROW_GAP = re.compile(f"{NARROW_GAP}(?=([{LETTERS}]*))")
_STAND_IN = re.compile(f"[{STAND_IN}]")
_STYLE = re.compile(r"^[A-Z]{6}\+|[-,].*")
_PLAIN = {
    **{ord(one): other for one, other in zip("٠١٢٣٤٥٦٧٨٩ى‐‑", PERSIAN_DIGITS + "ی--", strict=True)},
    0xE039: "ft",
    0xE03A: "ck",
    0xE03B: "ch",
    0xE03C: "tt",
    0xE049: "Th",
}
"""The usual codes for glyphs that have two, and the private ligatures of LibreOffice's and TeX's font Libertine."""
_NEVER_IN_WORDS = ("Cc", "Cn", "Sk", "Lm", "Mn")
_EVIDENCE = 50
"""How many of a glyph's words are tried."""


class _Stray(NamedTuple):
    family: str
    code: int
    is_flat: bool
    """It has a letter's code, but may be the stroke that stretches a justified word."""


@cache
def vocabulary() -> dict[str, float]:
    """The shipped words, folded, each with a weight that grows with how common it is."""
    words = load_model().words
    weights = {word: 4 + log(count) for word, count in zip(words.words, words.values.tolist(), strict=True)}
    return weights | dict.fromkeys((*VERB_PREFIXES, *SUFFIXES), max(weights.values()))  # it lists them only joined


class Strays:
    def __init__(self) -> None:
        self._stand_ins: dict[_Stray | str, int] = {}
        self._heights: dict[int, float] = {}
        """By code. They tell «سگ» from «سک», which the vocabulary cannot."""

    def replace(self, glyphs: Glyphs, page: Any) -> Glyphs:
        """Give each stray glyph and each Persian ligature one row, whose code is its stand-in."""
        code = glyphs.code.copy()
        is_letter = (code >= ord("ء")) & (code <= ord("ی")) & ((code <= ord("ي")) | (code >= ord("ٱ")))
        # pdfium forgets that a glyph is unmapped if its number, taken as a character, has no direction of its own.
        is_unmapped = glyphs.is_unmapped.copy()
        beside_letter = np.roll(is_letter, 1) | np.roll(is_letter, -1)
        odd = np.flatnonzero(beside_letter & (code > 0x7F) & (code >> 8 != 6) & (code < 0xE000))
        is_unmapped[odd] |= np.isin([category(chr(own)) for own in code[odd].tolist()], _NEVER_IN_WORDS)
        is_flat = _is_flat(glyphs)
        is_flat &= np.roll(is_letter | is_flat, 1) | np.roll(is_letter | is_flat, -1)
        code[is_flat & ~is_letter] = ord(TATWEEL)
        is_unmapped &= ~is_flat
        is_kept = ~_is_vowel_mark(glyphs, is_unmapped)
        for row in np.flatnonzero((is_unmapped & is_kept) | (is_flat & is_letter)).tolist():
            family = _STYLE.sub("", font_name(page, int(glyphs.index[row])))
            code[row] = self._stand_in(_Stray(family, int(code[row]), bool(is_flat[row])))
        rows = np.flatnonzero(is_unmapped | (code == ord("ک")) | (code == ord("گ")))
        heights = (glyphs.ink[rows, 3] - glyphs.y[rows]) / glyphs.size[rows]
        self._heights.update(zip(code[rows].tolist(), heights.tolist(), strict=True))
        shares_place = is_letter[1:] & is_letter[:-1] & (np.diff(glyphs.x) == 0) & (np.diff(glyphs.y) == 0)
        for first, last in np.flatnonzero(np.diff(shares_place, prepend=False, append=False)).reshape(-1, 2).tolist():
            code[first] = self._stand_in("".join(map(chr, glyphs.code[first : last + 1])))
            is_kept[first + 1 : last + 1] = False
        return dataclasses.replace(glyphs, code=code)[is_kept]

    def _stand_in(self, glyph: _Stray | str) -> int:
        return self._stand_ins.setdefault(glyph, STAND_INS[len(self._stand_ins) % len(STAND_INS)])

    def readings(self, texts: Iterable[str]) -> dict[int, str]:
        """A table for `str.translate`. A glyph that no reading makes known words of is UNREADABLE."""
        words: defaultdict[int, list[str]] = defaultdict(list)
        beside_letters: Counter[int] = Counter()
        for word, count in Counter(_WORD.findall(" ".join(texts))).most_common():
            for own in map(ord, set(_STAND_IN.findall(word))):
                words[own].append(word)
                beside_letters[own] += count if _LETTER.search(word) else -count
        table = {own: _first_guess(glyph) for glyph, own in self._stand_ins.items()}
        # A word with two strays counts only once one of them is known, hence the second round.
        for glyph, own in [*self._stand_ins.items()] * 2:
            others = table | {own: "\0"}
            evidence = [word.translate(others) for word in words[own][:_EVIDENCE] if len(word) > 1]
            evidence = [word for word in evidence if UNREADABLE not in word]
            if isinstance(glyph, str):
                table[own] = _read_ligature(glyph, evidence)
            elif glyph.is_flat:
                inside = [word for word in evidence if word[0] != "\0"]
                table[own] = _best_reading({chr(glyph.code): 1.5, TATWEEL: 1}, inside)[0]
            elif evidence and beside_letters[own] > 0:  # else it may be a digit
                reading, known = _best_reading(_READINGS, evidence)
                table[own] = reading if known >= _KNOWN else UNREADABLE
                if (reading == "ک" or known < 2 * _KNOWN) and self._is_as_high_as_gaf(own):
                    table[own] = "گ"
        return table | _PLAIN

    def _is_as_high_as_gaf(self, stand_in: int) -> bool:
        kaf, gaf, own = (self._heights.get(code, 0) for code in (ord("ک"), ord("گ"), stand_in))
        return 0 < kaf < gaf and abs(own - gaf) < (gaf - kaf) / 4


def _first_guess(glyph: _Stray | str) -> str:
    if isinstance(glyph, str):
        return glyph[::-1]
    return chr(glyph.code) if glyph.is_flat else UNREADABLE


def _is_flat(glyphs: Glyphs) -> Mask:
    """Ink along the baseline from edge to edge. Word and LibreOffice give a stretching stroke any code at all."""
    left, bottom, _, top = (glyphs.ink - np.column_stack([glyphs.x, glyphs.y] * 2)).T / glyphs.size.clip(0.01)
    is_low = (top - bottom > 0.025) & (top < 0.17) & (bottom > -0.1)
    is_line = np.isin(glyphs.code, list(map(ord, f"_-‐–—{TATWEEL}"))) & ~glyphs.is_unmapped
    found: Mask = is_low & (left < 0.005) & (glyphs.right - glyphs.ink[:, 2] < 0.01) & ~is_line
    return found


def _is_vowel_mark(glyphs: Glyphs, is_unmapped: Mask) -> Mask:
    """A small unmapped glyph above or below its neighbour, which the text can do without."""
    middle = glyphs.ink[:, ::2].mean(axis=1)
    found = np.zeros(len(glyphs), bool)
    small = np.flatnonzero(is_unmapped & (glyphs.ink[:, 3] - glyphs.ink[:, 1] < 0.33 * glyphs.size))
    for step in (-2, -1, 1, 2):
        near = (small + step) % len(glyphs)
        is_over = (glyphs.ink[near, 0] < middle[small]) & (middle[small] < glyphs.ink[near, 2])
        found[small] |= is_over & (glyphs.code[near] != ord(" "))
    return found


def _read_ligature(letters: str, words: list[str]) -> str:
    if len(letters) == 2 and letters[0] in "اآأإ":  # an alef joins nothing after it
        return letters[::-1]
    if len(letters) == 2 and letters[1] in "اآأإ":
        return letters
    return _best_reading({letters[::-1]: 1, letters: 1}, words)[0]


def _best_reading(readings: dict[str, float], words: list[str]) -> tuple[str, float]:
    """What to put for the null character in these words, and the share of them that it makes known."""

    def weights(reading: str) -> list[float]:
        folded = fold([word.replace("\0", reading) for word in words]).splitlines()
        return [vocabulary().get(word, 0) for word in folded]

    best = max(readings, key=lambda reading: sum(weights(reading)) * readings[reading])
    return best, np.count_nonzero(weights(best)) / max(len(words), 1)


def mend_spaces(text: str) -> str:
    """A narrow gap is no space if it leaves a letter alone, or parts a known word into pieces that are none."""

    def mended(found: re.Match[str]) -> str:
        before = _WORD_END.search(text, max(0, found.start() - 30), found.start())
        one, other = fold([before[0] if before else "", found[1]]).split("\n")[:2]
        is_letter = [len(word) == 1 and word != "و" for word in (one, other)]
        are_words = one in vocabulary() and other in vocabulary()
        return "" if one and other and (any(is_letter) or (one + other in vocabulary() and not are_words)) else " "

    return _NARROW_GAP.sub(mended, text)
