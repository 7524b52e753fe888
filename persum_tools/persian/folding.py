"""Spelling folded for matching, many texts at a time, through a table that fills as characters are met."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from persum_tools.core.arrays import Ints, bounds_of
from persum_tools.persian.characters import HALF_SPACES, STANDARD_LETTERS, TATWEEL

_END, _SPACE = ord("\n"), ord(" ")

_SAME = {**STANDARD_LETTERS, "ة": "ه", "ٱ": "ا", "٫": ".", ".": ".", TATWEEL: "", **dict.fromkeys(HALF_SPACES, " ")}
_UNSEEN, _DROPPED, _SEVERAL = 0, 1, 2
_POINT, _ZERO = ord("."), ord("0")
_table = np.zeros(0x110000, np.uint32)


def fold(texts: Sequence[str]) -> str:
    """The texts in one spelling, each ending in a line break, with a space for whatever is no part of a word."""
    return str(folded_codes(texts).data, "utf-32-le")


def folded_codes(texts: Sequence[str]) -> Ints:
    """The same, as code points."""
    codes, bounds = _look_up(texts)
    if len(ligatures := np.flatnonzero(codes == _SEVERAL)):
        texts = list(texts)
        for index in set((bounds.searchsorted(ligatures, "right") - 1).tolist()):
            texts[index] = "".join(map(_fold_character, texts[index]))
        codes, bounds = _look_up(texts)
    codes[bounds[1:] - 1] = _END
    if codes.min(initial=_END) == _DROPPED:
        codes = codes[codes != _DROPPED]
    points = np.flatnonzero(codes == _POINT)
    is_decimal = (codes[points - 1] - _ZERO < 10) & (codes[points + 1] - _ZERO < 10)  # unsigned, so one test each
    codes[points[~is_decimal]] = _SPACE
    return codes


def count_characters(texts: Sequence[str], kinds: Sequence[str]) -> Ints:
    """How many characters of each kind each text has, one row per kind."""
    kind_of = np.zeros(0x110000, np.uint8)
    for number, characters in enumerate(kinds, 1):
        kind_of[_code_points(characters)] = number
    found = kind_of.take(_code_points("".join(texts)))
    places = np.flatnonzero(found != 0)
    cells = (found[places] - np.int64(1)) * len(texts) + bounds_of(texts).searchsorted(places, "right") - 1
    return np.bincount(cells, minlength=len(kinds) * len(texts)).reshape(len(kinds), len(texts))


def _code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _look_up(texts: Sequence[str]) -> tuple[Ints, Ints]:
    """Each character's table entry, with a space after each text, and where each text starts."""
    points = _code_points(" ".join([*texts, ""]))
    codes = _table.take(points)
    if not codes.all():
        for point in np.flatnonzero(np.bincount(points[codes == _UNSEEN])).tolist():
            folded = _fold_character(chr(point))
            _table[point] = ord(folded) if len(folded) == 1 else _SEVERAL if folded else _DROPPED
        codes = _table.take(points)
    return codes, bounds_of(texts) + np.arange(len(texts) + 1)


def _fold_character(character: str) -> str:
    if character == "…":  # common, and as three stops it would send its whole text the slow way
        return " "
    # Decomposing first turns presentation forms into letters, and madda and hamza into marks.
    return "".join(map(_fold_part, unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())))


def _fold_part(part: str) -> str:
    if part in _SAME:
        return _SAME[part]
    category = unicodedata.category(part)
    if category in ("Mn", "Me", "Cf"):
        return ""
    if category == "Nd":
        return str(unicodedata.digit(part))
    return part if category[0] in "LNM" else " "
