"""Spelling folded for matching, many texts at a time, through a table that fills as characters are met."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from persum_tools.core.arrays import Ints, bounds_of
from persum_tools.persian.characters import HALF_SPACES, STANDARD_LETTERS, TATWEEL

_END, _SPACE = ord("\n"), ord(" ")

SAME_LETTERS = {
    **STANDARD_LETTERS,
    "ة": "ه",
    "ٱ": "ا",
    "٫": ".",
    ".": ".",
    TATWEEL: "",
    **dict.fromkeys("٬،,", ","),
    **dict.fromkeys("\u200e\u200f", "/"),
    **dict.fromkeys(HALF_SPACES, " "),
}
HAMZA_SEATS = {
    "مسیول": "مسوول",
    "مسول": "مسوول",
    "مسیله": "مساله",
    "مسیلت": "مسالت",
    "هییت": "هیات",
    "جریت": "جرات",
    "نشیت": "نشات",
    "ریوف": "رووف",
    "ریوس": "رووس",
    "شیونات": "شوونات",
    "اء": "ا",
}
"""Words whose hamza is written on more than one seat, as folding leaves them: «مسئول» and «مسؤول»."""
VERSION = 2
"""Of the folding, which model files record, since their words are folded."""
_UNSEEN, _DROPPED, _SEVERAL = 0, 1, 2
_COMMA, _POINT, _DIRECTION_MARK, _ZERO, _FIRST_ARABIC = map(ord, ",./0ء")
_table = np.zeros(0x110000, np.uint32)


def fold(texts: Sequence[str]) -> str:
    """The texts in one spelling, each ending in a line break, with a space for whatever is no part of a word."""
    return fold_hamzas(str(folded_codes(texts).data, "utf-32-le"))


def fold_hamzas(folded: str) -> str:
    for written, standard in HAMZA_SEATS.items():
        folded = folded.replace(written, standard)
    return folded


def folded_codes(texts: Sequence[str]) -> Ints:
    """The same, as code points and before `fold_hamzas`."""
    codes, bounds = _look_up(texts)
    if len(ligatures := np.flatnonzero(codes == _SEVERAL)):
        texts = list(texts)
        for index in set((bounds.searchsorted(ligatures, "right") - 1).tolist()):
            texts[index] = "".join(
                [_fold_character(own) if _table[ord(own)] == _SEVERAL else own for own in texts[index]]
            )
        codes, bounds = _look_up(texts)
    codes[bounds[1:] - 1] = _END
    codes = _without_dropped(codes)
    if len(marks := np.flatnonzero(codes == _DIRECTION_MARK)):  # between two letters, one stands for a half-space
        runs = np.flatnonzero(codes[marks - 1] != _DIRECTION_MARK), np.flatnonzero(codes[marks + 1] != _DIRECTION_MARK)
        firsts, lasts = marks[runs[0]], marks[runs[1]]
        codes[marks] = _DROPPED
        codes[firsts[(codes[firsts - 1] >= _FIRST_ARABIC) & (codes[lasts + 1] >= _FIRST_ARABIC)]] = _SPACE
        codes = _without_dropped(codes)
    return _join_numbers(codes)


def _without_dropped(codes: Ints) -> Ints:
    return codes[codes != _DROPPED] if codes.min(initial=_END) == _DROPPED else codes


def _join_numbers(codes: Ints) -> Ints:
    """Marks that part thousands go, and a decimal point stays. Any other parts words. One point alone is decimal."""
    marks = np.flatnonzero((codes == _POINT) | (codes == _COMMA))
    is_digit = codes.take(marks[:, None] + np.arange(-4, 5), mode="wrap") - _ZERO < 10  # unsigned, so one test
    before, after, is_point = is_digit[:, :4], is_digit[:, 5:], codes[marks] == _POINT
    parts_thousands = before[:, -1] & ~before.all(axis=1) & after[:, :3].all(axis=1) & ~after[:, 3]
    points = parts_thousands & is_point
    in_a_row = points[:-1] & points[1:] & (np.diff(marks) == len(".000"))
    parts_thousands &= ~is_point
    parts_thousands[1:] |= in_a_row
    parts_thousands[:-1] |= in_a_row
    codes[marks[~(is_point & before[:, -1] & after[:, 0])]] = _SPACE
    codes[marks[parts_thousands]] = _DROPPED
    return _without_dropped(codes) if parts_thousands.any() else codes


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
    if part in SAME_LETTERS:
        return SAME_LETTERS[part]
    category = unicodedata.category(part)
    if category in ("Mn", "Me", "Cf"):
        return ""
    if category == "Nd":
        return str(unicodedata.digit(part))
    return part if category[0] in "LNM" else " "
