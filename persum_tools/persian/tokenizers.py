"""The ways to cut text into words for scoring: PerSum's own, and those behind published Persian scores."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

from persum_tools.core.arrays import bounds_of
from persum_tools.core.errors import OptionError
from persum_tools.core.words import Numbering, Words
from persum_tools.persian.tokenizing import tokenize

# A function that cuts texts into words.
Cut = Callable[[Sequence[str]], Words]

# A run of the characters that pn-summary's scorer keeps.
_PN_SUMMARY_WORD = re.compile(
    "[a-z0-9+\u0621-\u063a\u0641-\u064b\u064d-\u0651\u0655\u0660-\u0669\u06f0-\u06f9پچژکگ\u06be\u06cc\u06d5]+"
)
# A run of letters, a run of digits, or one symbol, each with its marks. It is matched against the characters' kinds.
_XLSUM_WORD = re.compile("L[LM]*|N[NM]*|[SM]M*")
# How the names of Chinese characters begin. XL-Sum's scorer takes each for a word.
_IDEOGRAPHS = ("CJK UNIFIED", "CJK COMPATIBILITY IDEOGRAPH")


class Tokenizer(NamedTuple):
    name: str
    cut: Cut
    help: str = ""


def xlsum_words(text: str) -> list[str]:
    """Return a text's words as XL-Sum's scorer cuts them: half-spaces vanish, and no spelling is folded."""
    kept = [character for character in text.lower() if _xlsum_kind(character)]
    kinds = "".join(map(_xlsum_kind, kept))
    return ["".join(kept[found.start() : found.end()]) for found in _XLSUM_WORD.finditer(kinds)]


@cache
def _xlsum_kind(character: str) -> str:
    """Return L, N, M or S for a letter, number, mark or symbol; a space for a separator; and "" for what is dropped."""
    kind = unicodedata.category(character)[0]
    if character == "\ufffd" or (kind == "C" and character not in "\t\n\r"):
        return ""
    if kind in "CPZ" or (kind == "S" and character.isascii()):
        return " "
    return "S" if unicodedata.name(character, "").startswith(_IDEOGRAPHS) else kind


def pn_summary_words(text: str) -> list[str]:
    """Return a text's words as pn-summary's scorer cuts them. It loses a word that touches a plus sign."""
    return [word for word in _PN_SUMMARY_WORD.findall(text.lower()) if "+" not in word]


def own_tokenizer(words_of: Callable[[str], Iterable[object]]) -> Tokenizer:
    """Return a tokenizer for a caller's function. Its tokens may be numbers, as a subword tokenizer's are."""
    named = words_of if hasattr(words_of, "__qualname__") else type(words_of)
    return Tokenizer(f"own-{named.__qualname__}", partial(_cut_each, partial(_checked_words, words_of)))


def _checked_words(words_of: Callable[[str], Iterable[object]], text: str) -> list[str]:
    words = words_of(text)
    if isinstance(words, str) or hasattr(words, "keys") or not isinstance(words, Iterable):
        raise OptionError(f"the tokenizer returned a {type(words).__name__}; give one that returns a list of words")
    return list(map(str, words))


def _cut_each(words_of: Callable[[str], list[str]], texts: Sequence[str]) -> Words:
    numbering, words = Numbering(), list(map(words_of, texts))
    ids = numbering.number(chain.from_iterable(words))
    return Words(list(numbering), ids, bounds_of(words))


TOKENIZERS = {
    tokenizer.name: tokenizer
    for tokenizer in (
        Tokenizer("persian", tokenize, "spelling is folded"),
        Tokenizer("xlsum", partial(_cut_each, xlsum_words), "as XL-Sum's scorer"),
        Tokenizer("pn-summary", partial(_cut_each, pn_summary_words), "as pn-summary's"),
        Tokenizer("whitespace", partial(_cut_each, str.split), "nothing is folded"),
    )
}
