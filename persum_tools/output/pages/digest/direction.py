"""Which way text runs. Left alone, a Persian line shows C++ as ++C, and a telephone number's groups in reverse."""

import re

from persum_tools.persian.characters import LETTERS

_LATIN = "A-Za-zÀ-ɏ"
_WORD = rf"(?:(?<![\w.])[.#@](?=[{_LATIN}]))?[{_LATIN}][{_LATIN}0-9]*(?:\+\+|#|\+(?!\w))?"
_LEFT_TO_RIGHT = re.compile(
    rf"(https?://[!-~]*[\w/]"
    rf"|{_WORD}(?:[-./_:@&' ]?(?:{_WORD}|[0-9]+)| ?\([ -'*-~]+\))*+"
    r"|(?<![\w-])(?:(?:\+\d{1,3}|[0۰]\d{2,3})(?:[- ]\d{2,8})++"  # telephone numbers
    r"|\d++(?:-\d++){2,}"  # dates and codes, but not a range or a score, which Persian reads from the right
    r"|(?<![\d.] )[-+−]\d++(?:[.,٫]\d+)*%?))"
)
_LATIN_WORDS, _PERSIAN_WORDS = re.compile(f"[{_LATIN}]+"), re.compile(f"[{LETTERS}]+")


def direction(text: str) -> str:
    """By most of its words, where a browser would go by the first, which in Persian news is often a Latin name."""
    persian = len(_PERSIAN_WORDS.findall(text))
    return "ltr" if len(_LATIN_WORDS.findall(text)) > 3 * persian else "rtl"


def runs(text: str) -> list[tuple[str, bool]]:
    """The text in pieces, each with whether it must be set left to right on its own. Bare words need no help."""
    if direction(text) == "ltr":
        return [(text, True)]
    pieces = _LEFT_TO_RIGHT.split(text)
    return [(piece, bool(place % 2) and not piece.isalnum()) for place, piece in enumerate(pieces) if piece]
