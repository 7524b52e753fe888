"""Folding spelling for matching, so that the ways to type a word become one.

Letters take their standard forms and lose their marks, digits become ASCII, and whatever is no part of a word becomes
a space. So «كتاب‌ها: ۱٬۲۰۰» folds to «کتاب ها  1200». Many texts are folded at once as one array of code points, through
a table that fills as characters are met.

Model files hold folded words. Any change to what this module gives needs a new VERSION, and a way to read older files.
"""

import unicodedata
from collections.abc import Sequence

import numpy as np

from persum_tools.core.arrays import Ints, bounds_of
from persum_tools.persian.characters import HALF_SPACES, STANDARD_LETTERS, TATWEEL

# The version of the folding, which model files record.
VERSION = 2

# What characters fold to where Unicode's categories do not say. Points and commas stay until numbers have been joined.
# A direction mark stands as "/" until it is known whether it lies between two letters.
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

# Words whose hamza is written on more than one seat, as in «مسئول» and «مسؤول», in the forms that the table leaves.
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

_END = ord("\n")
_SPACE = ord(" ")
_COMMA = ord(",")
_POINT = ord(".")
_DIRECTION_MARK = ord("/")
_ZERO = ord("0")
_FIRST_ARABIC_LETTER = ord("ء")
_CODE_POINTS = 0x110000

# The table's entry for a character that has not been met yet.
_UNSEEN = 0
# The entry for a character that folds to nothing.
_DROPPED = 1
# The entry for a character that folds to several, as the ligature «ﻻ» does.
_SEVERAL = 2
# For each code point, the code point that it folds to, or one of the three entries above.
_table = np.zeros(_CODE_POINTS, np.uint32)

# The places around a point or comma that tell whether it parts thousands: four on either side.
_AROUND_MARK = np.arange(-4, 5)


def fold(texts: Sequence[str]) -> str:
    """Return the folded texts as one string, in which each ends in a line break."""
    return spell(folded_codes(texts))


def folded_codes(texts: Sequence[str]) -> Ints:
    """Return the folded texts as code points, each ending in a line break. `spell` finishes the folding."""
    codes, bounds = _look_up(texts)
    ligatures = np.flatnonzero(codes == _SEVERAL)
    if len(ligatures):
        texts = list(texts)
        for number in set((bounds.searchsorted(ligatures, "right") - 1).tolist()):
            texts[number] = _without_ligatures(texts[number])
        codes, bounds = _look_up(texts)
    codes[bounds[1:] - 1] = _END
    return _join_numbers(_settle_direction_marks(_without_dropped(codes)))


def spell(codes: Ints) -> str:
    """Return folded code points as a string, with the seats of hamza folded too."""
    return fold_hamzas(str(codes.data, "utf-32-le"))


def fold_hamzas(folded: str) -> str:
    for written, standard in HAMZA_SEATS.items():
        folded = folded.replace(written, standard)
    return folded


def count_characters(texts: Sequence[str], kinds: Sequence[str]) -> Ints:
    """Return a table of how many characters of each kind (the rows) each text (the columns) has.

    A kind is a string of its characters, and no character may be of two kinds.
    """
    kind_of = np.zeros(_CODE_POINTS, np.uint8)  # 0 is no kind
    for number, characters in enumerate(kinds, 1):
        kind_of[_code_points(characters)] = number
    found = kind_of.take(_code_points("".join(texts)))
    places = np.flatnonzero(found != 0)
    rows = found[places].astype(np.int64) - 1
    columns = bounds_of(texts).searchsorted(places, "right") - 1
    counts = np.bincount(rows * len(texts) + columns, minlength=len(kinds) * len(texts))
    return counts.reshape(len(kinds), len(texts))


def _without_ligatures(text: str) -> str:
    return "".join(
        _fold_character(character) if _table[ord(character)] == _SEVERAL else character for character in text
    )


def _without_dropped(codes: Ints) -> Ints:
    has_dropped = codes.min(initial=_END) == _DROPPED
    return codes[codes != _DROPPED] if has_dropped else codes


def _settle_direction_marks(codes: Ints) -> Ints:
    """Drop the direction marks. A run of them between two Persian letters stands for a half-space."""
    marks = np.flatnonzero(codes == _DIRECTION_MARK)
    if not len(marks):
        return codes
    run_starts = marks[codes[marks - 1] != _DIRECTION_MARK]
    run_ends = marks[codes[marks + 1] != _DIRECTION_MARK]
    is_between_letters = (codes[run_starts - 1] >= _FIRST_ARABIC_LETTER) & (codes[run_ends + 1] >= _FIRST_ARABIC_LETTER)
    codes[marks] = _DROPPED
    codes[run_starts[is_between_letters]] = _SPACE
    return _without_dropped(codes)


def _join_numbers(codes: Ints) -> Ints:
    """Drop the marks that part thousands, keep decimal points, and make every other point or comma a space.

    So "1,200" becomes "1200" and "1.200.000" becomes "1200000", but "1.200" stays, and "1,2" becomes "1 2".
    """
    marks = np.flatnonzero((codes == _POINT) | (codes == _COMMA))
    is_digit = codes.take(marks[:, None] + _AROUND_MARK, mode="wrap") - _ZERO < 10  # unsigned, so one test will do
    before, after = is_digit[:, :4], is_digit[:, 5:]
    is_between_digits = before[:, -1] & after[:, 0]
    is_point = codes[marks] == _POINT
    codes[marks[~(is_point & is_between_digits)]] = _SPACE
    if not is_between_digits.any():
        return codes

    # Thousands have one to three digits before the mark, and just three after it.
    fits_thousands = is_between_digits & ~before.all(axis=1) & after[:, :3].all(axis=1) & ~after[:, 3]
    codes[marks[fits_thousands & ~is_point]] = _DROPPED
    # One such point alone is a decimal point. Two in a row part thousands.
    points = marks[fits_thousands & is_point]
    has_follower = points[1:] - points[:-1] == len(".000")
    codes[points[:-1][has_follower]] = _DROPPED
    codes[points[1:][has_follower]] = _DROPPED
    return _without_dropped(codes)


def _code_points(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _look_up(texts: Sequence[str]) -> tuple[Ints, Ints]:
    """Return the table's entry for each character, with a space after each text, and the bounds of the texts."""
    points = _code_points(" ".join([*texts, ""]))
    codes = _table.take(points)
    if codes.min(initial=_END) == _UNSEEN:
        for point in np.flatnonzero(np.bincount(points[codes == _UNSEEN])).tolist():
            _table[point] = _table_entry(chr(point))
        codes = _table.take(points)
    return codes, bounds_of(texts) + np.arange(len(texts) + 1)


def _table_entry(character: str) -> int:
    folded = _fold_character(character)
    if not folded:
        return _DROPPED
    return ord(folded) if len(folded) == 1 else _SEVERAL


def _fold_character(character: str) -> str:
    if character == "…":  # it is common, and as three stops it would send its whole text the way of ligatures
        return " "
    # Decomposing turns presentation forms into letters, and madda and hamza into marks.
    lower_case = unicodedata.normalize("NFKD", character).casefold()
    return "".join(map(_fold_part, unicodedata.normalize("NFKD", lower_case)))


def _fold_part(part: str) -> str:
    """Return what one character of a decomposition folds to."""
    if part in SAME_LETTERS:
        return SAME_LETTERS[part]
    category = unicodedata.category(part)
    if category in ("Mn", "Me", "Cf"):  # marks on a letter, and invisible characters
        return ""
    if category == "Nd":
        return str(unicodedata.digit(part))
    is_part_of_word = category[0] in "LNM"
    return part if is_part_of_word else " "
