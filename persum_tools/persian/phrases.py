"""Words and phrases found across spelling, half-spaces, plural and ezafe.

A stemmer will not do here: it joins برجام with برجای, and سپاهان with سپاه. So each wanted word is inflected instead.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from persum_tools.persian.characters import PLURAL_ENDINGS, ZWNJ
from persum_tools.persian.folding import fold
from persum_tools.persian.terms import word_list

_JOINT = "ǂ"
"""Stands for the half-space, which folding would make a space."""
_GAP = f"[ {_JOINT}]"
_WORD_END = f"(?![^ {_JOINT}]|{_JOINT}تر)"
"""A comparative is another word: «ظریف‌تر» is no one's name."""
_PLURALS = tuple(f"ها{ending}" for ending in (*PLURAL_ENDINGS, "ست"))
_NO_PLURALS = frozenset(
    "تنها تنهای تنهایی انتها انتهای اشتها اشتهای اژدها اژدهای منتها انتخابات اطلاعات ارتباطات تاسیسات مقامات "
    "مخابرات امکانات طالبان پارسیان بهاران ابادان سپاهان نگهبان".split()
)
"""Words that only look like the plural of another."""
_LONG_NOUN = 5
"""A shorter word with ان after it is too often a name or another word, as مهران, گرگان and درمان are."""
_SHORT_ANIMATES = frozenset(
    "زن مرد پسر دختر کودک جوان پدر مادر معلم پزشک مدیر وزیر رهبر سفیر داور شاعر زائر زایر مربی زخمی کشته شهید "
    "اسیر دشمن دوست متهم مجرم سارق مالک ساکن فعال محقق مدرس ناشر ناظر حامی مدعی نخبه درخت".split()
)


def searchable(texts: Sequence[str]) -> list[str]:
    """The texts in the form that patterns are matched against."""
    return fold([text.replace(ZWNJ, _JOINT) for text in texts]).split("\n")[:-1]


class Phrase:
    """Some words in a row. Its patterns are for `searchable` text."""

    def __init__(self, text: str) -> None:
        words = _words_of(text)
        self.whole = _pattern(words)
        self.words = [word for word in words if word not in word_list()] or words
        """Those that carry meaning."""
        self.parts = [_pattern([word]) for word in self.words]


@lru_cache(maxsize=64)
def phrases(names: str) -> tuple[Phrase, ...]:
    """One phrase for each name, where | separates names."""
    return tuple(Phrase(name) for name in names.split("|") if _words_of(name))


def forms(word: str) -> list[str]:
    """A folded word's singular, with its ezafe and its plurals."""
    base = _singular(word)
    found = {word, base, *(base + plural for plural in _PLURALS)}
    if word == base + "ات":  # the singular of مذاکرات has a heh, and that of اعتراضات has none
        found.add(base + "ه")
    if base[-1] in "اوه":
        found.add(base + "ی")
    if len(base) >= _LONG_NOUN or base in _SHORT_ANIMATES:
        animate = base[:-1] + "گان" if base[-1] == "ه" else base + "یان" if base[-1] in "او" else base + "ان"
        found |= {animate, animate + "ی"} if animate not in _NO_PLURALS else set()
    if len(base) >= _LONG_NOUN or (len(base) == _LONG_NOUN - 1 and base[-1] == "ه"):
        found.add(base.removesuffix("ه") + "ات")
    return sorted(form for form in found if form in (word, base) or form not in _NO_PLURALS)


def _singular(word: str) -> str:
    if word in _NO_PLURALS:
        return word
    for plural in _PLURALS:
        if word.endswith(plural) and len(word) - len(plural) > 1:
            return word.removesuffix(plural)
    for ending, restored in (("گان", "ه"), ("ویان", "و"), ("ان", "")):
        base = word.removesuffix(ending) + restored
        if word.endswith(ending) and (len(base) >= _LONG_NOUN or base in _SHORT_ANIMATES):
            return base
    return word.removesuffix("ات") if len(word.removesuffix("ات")) >= _LONG_NOUN else word


def _words_of(text: str) -> list[str]:
    """Folded words, with a plural ending joined to its noun, and an ezafe that stands apart dropped."""
    words: list[str] = []
    for piece in fold([text]).split():
        if words and piece in _PLURALS:
            words[-1] += piece
        elif not (words and piece == "ی"):
            words.append(piece)
    return words


def _pattern(words: list[str]) -> re.Pattern[str]:
    # Opening with a letter, and looking behind only then, lets the search skip ahead: it is several times as fast.
    first = re.escape(words[0][0])
    spelled = [
        "|".join(_spelled(form)[len(first) if place == 0 else 0 :] for form in forms(word))
        for place, word in enumerate(words)
    ]
    between = f"{_GAP}*(?:ی{_GAP}+)?"
    return re.compile(f"{first}(?<![^ {_JOINT}]{first})(?:{f'){between}(?:'.join(spelled)}){_WORD_END}")


def _spelled(form: str) -> str:
    """A half-space may stand anywhere in a word, and a space before its plural ending."""
    base = next((form.removesuffix(plural) for plural in _PLURALS if form[1:].endswith(plural)), form)
    letters = f"{_JOINT}?".join(map(re.escape, base))
    return letters if base == form else f"{letters}{_GAP}*{f'{_JOINT}?'.join(form[len(base) :])}"
