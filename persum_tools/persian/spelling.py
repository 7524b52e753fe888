"""Standard Persian spelling, for people to read. Matching uses `folding`, which goes further."""

import html
import re
import unicodedata
from functools import lru_cache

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

_REFERENCE = re.compile(r"&#(?:[0-9]{1,7}|[xX][0-9a-fA-F]{1,6});")
_ADDRESS = re.compile(r"((?:https?://|ftp://|www\.)[^\s«»<>]+|(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+)")
_NOT_USUAL = f"[^\n -~«»،؛؟ء-غف-وپچژکگی\u064b{PERSIAN_DIGITS}{ZWNJ}]"
# Every pattern opens with a literal or a plain class, which lets `re` skip ahead several times as fast.
_UNUSUAL = re.compile(f"{_NOT_USUAL}{_NOT_USUAL}*")
_REPLACEMENTS = {
    **STANDARD_LETTERS,
    **dict.fromkeys(VOWEL_MARKS + INVISIBLES + TATWEEL, ""),
    **dict.fromkeys(HALF_SPACES, ZWNJ),
    **dict.fromkeys(LINE_BREAKS, "\n"),
    "ۀ": "هٔ",
}
_TYPED_FOR_HALF_SPACE = frozenset("¬\u200e\u200f")
"""Word's optional hyphen as it is pasted, and the direction marks."""
_BETWEEN_LETTERS = f"(?<=[{LETTERS}\u064b-\u0654])[¬\u200e\u200f]+(?=[{LETTERS}])"
_ASCII_NUMBER = re.compile(r"[0-9][0-9A-Za-z]*+(?:[-./:_][0-9A-Za-z]++)*+")
_LATIN_BEFORE = re.compile(r"[A-Za-z][-./_ ]?$")
_JOINER_RUN = re.compile(f"{ZWNJ}[{ZWNJ}\u200d]+")
_STRAY_HALF_SPACE = re.compile(f"{ZWNJ}(?:(?<![\\w\u064b-\u0655\u0670\u200d»)]{ZWNJ})|(?!\\w))")
_END = "(?![\\w\u064b-\u0654])"
_AFTER_PREFIX = "|".join(f"(?<=\\b{prefix} )" for prefix in VERB_PREFIXES)
_SUFFIX = f"(?=(?:{'|'.join(SUFFIXES)}){_END})(?<=[{LETTERS}] )(?<! و )(?!تر و (?:تازه|تمیز|خشک))"
_SUFFIX_AFTER_HEH = f"(?=(?:ی|{'|'.join(SUFFIXES_AFTER_VOWEL)}){_END}(?!\\.\\w))(?<=[{LETTERS}]ه )(?<!\\b[بکچن]ه )"
_SPACES_FOR_HALF_SPACES = {
    re.compile(f"می (?:{_AFTER_PREFIX})(?<!ماه می )(?<!\\d می )(?=[{LETTERS}]+[دمتیه]{_END})"): f"می{ZWNJ}",
    **{re.compile(f" {start}(?<={_SUFFIX}..)"): ZWNJ + start for start in ("ها", "تر")},
    **{re.compile(f"ه {start}(?<={_SUFFIX_AFTER_HEH}.)"): f"ه{ZWNJ}{start}" for start in "ای"},
}
_SPACES = re.compile("   *")
_BLANK_LINES = re.compile("\n\n\n+")


def normalize(text: str) -> str:
    """Persian letters and digits, half-spaces where they belong, and one line per paragraph."""
    text = unwrap(text).replace("\r\n", "\n")
    while True:
        while "&#" in text and _REFERENCE.search(text):
            text = _REFERENCE.sub(lambda found: html.unescape(found[0]), text)
        has_addresses = "://" in text or "www." in text or "@" in text
        parts = _ADDRESS.split(text) if has_addresses else [text]
        parts[::2] = map(_respell, parts[::2])
        tidy = _BLANK_LINES.sub("\n\n", "".join(parts).replace(" \n", "\n").replace("\n ", "\n")).strip()
        # Rarely, respelling makes lines look wrapped or reshapes an address, and another pass is due.
        revised = unwrap(tidy)
        if revised == (text if has_addresses or "&#" in tidy else tidy):
            return revised
        text = revised


def _respell(text: str) -> str:
    text = text.replace("ي", "ی").replace("ك", "ک")  # too many to mend one by one
    text, unusual = _UNUSUAL.subn(_standard_run, text)
    text = _SPACES.sub(" ", _STRAY_HALF_SPACE.sub("", _JOINER_RUN.sub(ZWNJ, text)))
    if unusual:
        text = unicodedata.normalize("NFC", text.replace("ی\u0654", "ئ"))
    text = _ASCII_NUMBER.sub(_persian_number, text)
    for pattern, mended in _SPACES_FOR_HALF_SPACES.items():
        text = pattern.sub(mended, text)
    return text


def _standard_run(found: re.Match[str]) -> str:
    if found[0] == TATWEEL and found.string[found.start() - 1 : found.end() + 1] == f" {TATWEEL} ":
        return "–"  # typed for a dash
    run = found[0]
    if not _TYPED_FOR_HALF_SPACE.isdisjoint(run):
        before, after = (
            found.string[max(0, found.start() - 1) : found.start()],
            found.string[found.end() : found.end() + 1],
        )
        run = re.sub(_BETWEEN_LETTERS, ZWNJ, f"{before or ' '}{run}{after or ' '}")[1:-1]
    return "".join(map(_standard_character, run))


@lru_cache(maxsize=4096)
def _standard_character(character: str) -> str:
    if character in _REPLACEMENTS:
        return _REPLACEMENTS[character]
    if "\ufb50" <= character <= "\ufdff" or "\ufe70" <= character <= "\ufefc":
        return "".join(_REPLACEMENTS.get(part, part) for part in unicodedata.normalize("NFKC", character))
    if character.isspace() or unicodedata.category(character) == "Cc":
        return " "
    return persian_digits(character)


def _persian_number(found: re.Match[str]) -> str:
    """Digits that belong to a Latin word, as in B12, 4G or F-16, stay as they are."""
    number, start = found[0], found.start()
    if number.lower() != number.upper() or _LATIN_BEFORE.search(found.string, max(0, start - 2), start):
        return number
    return persian_digits(number)
