"""The characters that Persian text is typed with, and their standard forms."""

import re

# The half-space, or zero-width non-joiner.
ZWNJ = "\u200c"
# What is typed for the half-space: itself, the zero-width space, and Word's optional hyphen.
HALF_SPACES = ZWNJ + "\u200b\xad"
# The letters of the Arabic script, as the inside of a regular expression's class.
LETTERS = "ء-غف-ي\u0671-\u06d3\u06d5"
LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
# The marks that can end a sentence.
FINAL_MARKS = ".!?؟…"
# The quotation marks and brackets that may follow such a mark.
CLOSERS = "»\"'”’)]"
PERSIAN_DIGITS = "۰۱۲۳۴۵۶۷۸۹"
# The stroke that only stretches a word.
TATWEEL = "\u0640"
# The short vowels and their like. The tanvin of «حتماً» is not among them, since it is part of the spelling.
VOWEL_MARKS = "\u064c\u064d\u064e\u064f\u0650\u0651\u0652"
# Direction marks and other characters that show nothing and separate nothing.
INVISIBLES = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\u2060\ufeff"
# The Persian letter for each that Arabic, Urdu and Kurdish keyboards give in its place.
STANDARD_LETTERS = {"ي": "ی", "ى": "ی", "ك": "ک", "ڪ": "ک", "ە": "ه", "ھ": "ه", "ہ": "ه", "ے": "ی"}

# The affixes below decide what a word is, and so what model files hold. They are not lists to extend freely.

# What may stand before a verb's «می», as in «برمی‌گردد».
PREVERBS = ("بر", "در", "باز", "فرا", "وا")
VERB_PREFIXES = ("می", "نمی", "برمی", "برنمی", "درمی", "درنمی", "بازمی", "بازنمی", "فرامی", "وامی")
# What may follow the plural's «ها».
PLURAL_ENDINGS = ("", "ی", "یی", "یم", "یت", "یش", "یمان", "یتان", "یشان")
# Plurals, comparatives and superlatives.
SUFFIXES = (*(f"ها{ending}" for ending in PLURAL_ENDINGS), "تر", "تری", "ترین", "ترها", "ترینها")
# These are suffixes only after heh or yeh. Elsewhere they are words, or letters of an acronym.
SUFFIXES_AFTER_VOWEL = ("ای", "ام", "ات", "اش", "ایم", "اید", "اند")
POSSESSIVES = ("مان", "تان", "شان")

# The last two letters of nine sentences in ten, and of no abbreviation.
VERB_ENDINGS = frozenset("ست رد ند ود شد اد فت شت هد ید يد یم يم سد بد مد دم تم رم نم ده ته خت".split())

_SPELLING = str.maketrans({**STANDARD_LETTERS, **dict.fromkeys(VOWEL_MARKS + INVISIBLES + TATWEEL)})
_TO_PERSIAN_DIGITS = str.maketrans("0123456789٠١٢٣٤٥٦٧٨٩", PERSIAN_DIGITS * 2)


def plain_word(word: str) -> str:
    """Return a word or two in standard letters and without marks, to look up in a list. It is too slow for texts."""
    return word.translate(_SPELLING)


def ascii_digits(text: str) -> str:
    return text if text.isascii() else re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def persian_digits(value: object) -> str:
    return str(value).translate(_TO_PERSIAN_DIGITS)


def tolerant(pattern: str) -> str:
    """Return a regular expression that also matches Arabic yeh and kaf, and «آ» with its madda loose or left out.

    Those three letters must not stand within a class in `pattern`.
    """
    return pattern.replace("ی", "[یيى]").replace("ک", "[کك]").replace("آ", "(?:آ|ا\u0653?)")
