"""Standard Persian spelling, for people to read. Matching uses `folding`, which goes further.

Arabic letters and Western digits become Persian ones, vowel marks and invisible characters go, and a space becomes
a half-space between a word and its affix. So «كتاب ها را 3 بار مي خواند» becomes «کتاب‌ها را ۳ بار می‌خواند». Web and
mail addresses are left as they are.

Most patterns here open with a literal or a plain class, and look back afterwards for what must come before it.
That lets `re` skip ahead several times as fast.
"""

import html
import re
import unicodedata
from functools import lru_cache

from persum_tools.core.patterns import lazy
from persum_tools.persian.characters import (
    HALF_SPACES,
    INVISIBLES,
    LETTERS,
    LINE_BREAKS,
    PERSIAN_DIGITS,
    STANDARD_LETTERS,
    SUFFIXES,
    SUFFIXES_AFTER_VOWEL,
    TATWEEL,
    VERB_PREFIXES,
    VOWEL_MARKS,
    ZWNJ,
    persian_digits,
)
from persum_tools.persian.lines import unwrap

# A character given by its number, as HTML has it.
_REFERENCE = lazy(r"&#(?:[0-9]{1,7}|[xX][0-9a-fA-F]{1,6});")
# A web or mail address. It is one group, so that splitting by it keeps the addresses, at the odd places.
_ADDRESS = lazy(r"((?:https?://|ftp://|www\.)[^\s«»<>]+|(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+)")

# Any character that standard Persian text does not consist of.
_UNUSUAL = f"[^\n -~«»،؛؟ء-غف-وپچژکگی\u064b{PERSIAN_DIGITS}{ZWNJ}]"
_UNUSUAL_RUN = lazy(f"{_UNUSUAL}{_UNUSUAL}*")
_REPLACEMENTS = {
    **STANDARD_LETTERS,
    **dict.fromkeys(VOWEL_MARKS + INVISIBLES + TATWEEL, ""),
    **dict.fromkeys(HALF_SPACES, ZWNJ),
    **dict.fromkeys(LINE_BREAKS, "\n"),
    "ۀ": "هٔ",
}
# Word's optional hyphen as it is pasted, and the direction marks. Between two letters, they stand for a half-space.
_TYPED_FOR_HALF_SPACE = "¬\u200e\u200f"
_TYPED_BETWEEN_LETTERS = lazy(f"(?<=[{LETTERS}\u064b-\u0654])[{_TYPED_FOR_HALF_SPACE}]+(?=[{LETTERS}])")

# ASCII digits, with any Latin letters and further parts that are attached to them.
_ASCII_NUMBER = lazy(r"[0-9][0-9A-Za-z]*+(?:[-./:_][0-9A-Za-z]++)*+")
# The end of a Latin word, within the two characters before a number.
_LATIN_BEFORE = lazy(r"[A-Za-z][-./_ ]?$")

# A half-space with more joiners or non-joiners after it.
_JOINER_RUN = lazy(f"{ZWNJ}[{ZWNJ}\u200d]+")
# A half-space that lacks a word before it or after it.
_STRAY_HALF_SPACE = lazy(f"{ZWNJ}(?:(?<![\\w\u064b-\u0655\u0670\u200d»)]{ZWNJ})|(?!\\w))")
_SPACES = lazy("   *")
_BLANK_LINES = lazy("\n\n\n+")

_WORD_END = "(?![\\w\u064b-\u0654])"
# The place after a verb prefix and its space.
_AFTER_PREFIX = "|".join(f"(?<=\\b{prefix} )" for prefix in VERB_PREFIXES)
# The month of May is spelled like the prefix, but follows «ماه» or a number.
_NOT_AFTER_MAY = "(?<!ماه می )(?<!\\d می )"
# The place before a word that ends as a verb does.
_BEFORE_VERB = f"(?=[{LETTERS}]+[دمتیه]{_WORD_END})"
# The place between a word's space and its suffix. «تر» is also the word for wet, as in «تر و تازه».
_BEFORE_SUFFIX = f"(?=(?:{'|'.join(SUFFIXES)}){_WORD_END})(?<=[{LETTERS}] )(?<! و )(?!تر و (?:تازه|تمیز|خشک))"
# The same for the suffixes of a word in heh. «به», «که», «چه» and «نه» take none.
_BEFORE_SUFFIX_OF_HEH = (
    f"(?=(?:ی|{'|'.join(SUFFIXES_AFTER_VOWEL)}){_WORD_END}(?!\\.\\w))(?<=[{LETTERS}]ه )(?<!\\b[بکچن]ه )"
)
# Each pattern for a space that should be a half-space, with what replaces its match.
_SPACES_FOR_HALF_SPACES = [
    (lazy(f"می (?:{_AFTER_PREFIX}){_NOT_AFTER_MAY}{_BEFORE_VERB}"), f"می{ZWNJ}"),
    (lazy(f" ها(?<={_BEFORE_SUFFIX}..)"), f"{ZWNJ}ها"),
    (lazy(f" تر(?<={_BEFORE_SUFFIX}..)"), f"{ZWNJ}تر"),
    (lazy(f"ه ا(?<={_BEFORE_SUFFIX_OF_HEH}.)"), f"ه{ZWNJ}ا"),
    (lazy(f"ه ی(?<={_BEFORE_SUFFIX_OF_HEH}.)"), f"ه{ZWNJ}ی"),
]


def normalize(text: str) -> str:
    """Return the text with Persian letters and digits, half-spaces where they belong, and one line per paragraph.

    Normalizing the result changes nothing. Rarely that takes more than one pass: respelling can make lines look
    wrapped, reshape an address, or complete a numbered character.
    """
    text = unwrap(text).replace("\r\n", "\n")
    while True:
        text = _without_references(text)
        has_addresses = "://" in text or "www." in text or "@" in text
        respelled = _respell_between_addresses(text) if has_addresses else _respell(text)
        tidy = _tidy_lines(respelled)
        unwrapped = unwrap(tidy)
        # In the doubtful cases, only a whole pass that changes nothing shows that the text is settled.
        is_doubtful = has_addresses or "&#" in tidy
        if unwrapped == (text if is_doubtful else tidy):
            return unwrapped
        text = unwrapped


def _without_references(text: str) -> str:
    while "&#" in text and _REFERENCE.search(text):
        text = _REFERENCE.sub(lambda found: html.unescape(found[0]), text)
    return text


def _tidy_lines(text: str) -> str:
    """Return the text with no space at either end of a line, and at most one blank line in a row."""
    return _BLANK_LINES.sub("\n\n", text.replace(" \n", "\n").replace("\n ", "\n")).strip()


def _respell_between_addresses(text: str) -> str:
    parts = _ADDRESS.split(text)
    parts[::2] = map(_respell, parts[::2])
    return "".join(parts)


def _respell(text: str) -> str:
    text = text.replace("ي", "ی").replace("ك", "ک")  # these are too many to mend one by one
    text, unusual_runs = _UNUSUAL_RUN.subn(_standard_run, text)
    text = _JOINER_RUN.sub(ZWNJ, text)
    text = _STRAY_HALF_SPACE.sub("", text)
    text = _SPACES.sub(" ", text)
    if unusual_runs:  # a loose hamza or madda joins its letter
        text = unicodedata.normalize("NFC", text.replace("ی\u0654", "ئ"))
    text = _ASCII_NUMBER.sub(_persian_number, text)
    for pattern, mended in _SPACES_FOR_HALF_SPACES:
        text = pattern.sub(mended, text)
    return text


def _standard_run(found: re.Match[str]) -> str:
    """Return the standard form of a run of unusual characters, which may depend on its two neighbours."""
    run, text = found[0], found.string
    start, end = found.span()
    before, after = text[start - 1 : start], text[end : end + 1]
    if run == TATWEEL and before == after == " ":
        return "–"  # it was typed for a dash
    if any(mark in run for mark in _TYPED_FOR_HALF_SPACE):
        with_neighbours = f"{before or ' '}{run}{after or ' '}"
        run = _TYPED_BETWEEN_LETTERS.sub(ZWNJ, with_neighbours)[1:-1]
    return "".join(map(_standard_character, run))


@lru_cache(maxsize=4096)
def _standard_character(character: str) -> str:
    if character in _REPLACEMENTS:
        return _REPLACEMENTS[character]
    is_presentation_form = "\ufb50" <= character <= "\ufdff" or "\ufe70" <= character <= "\ufefc"
    if is_presentation_form:
        return "".join(_REPLACEMENTS.get(part, part) for part in unicodedata.normalize("NFKC", character))
    if character.isspace() or unicodedata.category(character) == "Cc":
        return " "
    return persian_digits(character)


def _persian_number(found: re.Match[str]) -> str:
    """Return a number in Persian digits, unless it belongs to a Latin word, as in B12, 4G or F-16."""
    number, start = found[0], found.start()
    has_letters = number.lower() != number.upper()
    if has_letters or _LATIN_BEFORE.search(found.string, max(0, start - 2), start):
        return number
    return persian_digits(number)
