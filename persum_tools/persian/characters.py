"""The characters that Persian text is typed with, and their standard forms."""

import re

ZWNJ = "\u200c"
LETTERS = "ء-غف-ي\u0671-\u06d3\u06d5"
"""Arabic-script letters, as the inside of a regular expression's class."""
LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
FINAL_MARKS = ".!?؟…"
CLOSERS = "»\"'”’)]"
PERSIAN_DIGITS = "۰۱۲۳۴۵۶۷۸۹"
TATWEEL = "\u0640"
VOWEL_MARKS = "\u064c\u064d\u064e\u064f\u0650\u0651\u0652"
INVISIBLES = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u2060\ufeff"
"""Direction marks and other characters that show nothing and separate nothing."""
HALF_SPACES = ZWNJ + "\u200b\xad"
"""Word's optional hyphen and the zero-width space are both typed for the half-space."""
STANDARD_LETTERS = {"ي": "ی", "ى": "ی", "ك": "ک", "ڪ": "ک", "ە": "ه", "ھ": "ه", "ہ": "ه", "ے": "ی"}

VERB_PREFIXES = ("می", "نمی", "برمی", "برنمی", "درمی", "درنمی", "بازمی", "بازنمی", "فرامی", "وامی")
PLURAL_ENDINGS = ("", "ی", "یی", "یم", "یت", "یش", "یمان", "یتان", "یشان")
SUFFIXES = (*(f"ها{ending}" for ending in PLURAL_ENDINGS), "تر", "تری", "ترین", "ترها", "ترینها")
SUFFIXES_AFTER_VOWEL = ("ای", "ام", "ات", "اش", "ایم", "اید", "اند")
"""Suffixes only after heh or yeh; elsewhere they are words, or letters of an acronym."""
VERB_ENDINGS = frozenset("ست رد ند ود شد اد فت شت هد ید يد یم يم سد بد مد دم تم رم نم ده ته خت".split())
"""The last two letters of nine sentences in ten, and of no abbreviation."""
POSSESSIVES = ("مان", "تان", "شان")

_SPELLING = str.maketrans({**STANDARD_LETTERS, **dict.fromkeys(VOWEL_MARKS + INVISIBLES + TATWEEL)})
_TO_PERSIAN_DIGITS = str.maketrans("0123456789٠١٢٣٤٥٦٧٨٩", PERSIAN_DIGITS * 2)


def plain_word(word: str) -> str:
    """A word or two in standard letters, to look up in a list. Too slow for whole texts."""
    return word.translate(_SPELLING)


def ascii_digits(text: str) -> str:
    return text if text.isascii() else re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def persian_digits(value: object) -> str:
    return str(value).translate(_TO_PERSIAN_DIGITS)


def tolerant(pattern: str) -> str:
    """Let a regular expression match Arabic yeh and kaf. Those letters must not stand in a class."""
    return pattern.replace("ی", "[یيى]").replace("ک", "[کك]").replace("آ", "(?:آ|ا\u0653?)")
