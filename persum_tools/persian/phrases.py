"""Words and phrases found across spelling, half-spaces, plural and ezafe.

A stemmer will not do here: it joins برجام with برجای, and سپاهان with سپاه. So each wanted word is inflected instead,
and the forms become one regular expression. The phrase «بانک مرکزی» thus finds «بانك‌هاي مركزي». It does not find
«بانک خون مرکزی», nor a sentence that ends in «بانک» before one that opens with «مرکزی».
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from persum_tools.persian.characters import PLURAL_ENDINGS, ZWNJ
from persum_tools.persian.folding import fold
from persum_tools.persian.terms import word_list

# This letter stands for the half-space, which folding would turn into a space.
_JOINT = "ǂ"
# This letter stands, as a word of its own, for the end of a sentence, which folding would lose.
_STOP = "ǁ"
_SENTENCE_END = re.compile(r"[.!؟?:؛](?=\s)|\n")
_GAP = f"[ {_JOINT}]"
# A comparative is another word: «ظریف‌تر» is no one's name.
_WORD_END = f"(?![^ {_JOINT}]|{_JOINT}تر)"
PLURALS = tuple(f"ها{ending}" for ending in (*PLURAL_ENDINGS, "ست"))
# These words only look like the plural of another.
NO_PLURALS = frozenset(
    "تنها تنهای تنهایی انتها انتهای اشتها اشتهای اژدها اژدهای منتها انتخابات اطلاعات ارتباطات تاسیسات مقامات "
    "مخابرات امکانات طالبان پارسیان بهاران ابادان سپاهان نگهبان".split()
)
# A noun of fewer letters with ان after it is too often a name or another word, as مهران, گرگان and درمان are.
LONG_NOUN = 5
# These short nouns do take ان.
SHORT_ANIMATES = frozenset(
    "زن مرد پسر دختر کودک جوان پدر مادر معلم پزشک مدیر وزیر رهبر سفیر داور شاعر زائر زایر مربی زخمی کشته شهید "
    "اسیر دشمن دوست متهم مجرم سارق مالک ساکن فعال محقق مدرس ناشر ناظر حامی مدعی نخبه درخت".split()
)


def searchable(texts: Sequence[str]) -> list[str]:
    """Return each text in the form that a phrase's patterns are matched against."""
    marked = [_SENTENCE_END.sub(f" {_STOP} ", text).replace(ZWNJ, _JOINT) for text in texts]
    return fold(marked).split("\n")[:-1]


class Phrase:
    """Some words in a row, as patterns for `searchable` text.

    `whole` finds the phrase itself. `words` are those of its words that carry meaning, and `parts` has a pattern for
    each of them.
    """

    def __init__(self, text: str) -> None:
        words = _words_of(text)
        self.whole = _pattern(words, crosses_stops=bool(_SENTENCE_END.search(text.strip())))
        self.words = [word for word in words if word not in word_list()] or words
        self.parts = [_pattern([word]) for word in self.words]


@lru_cache(maxsize=256)
def phrases(names: str) -> tuple[Phrase, ...]:
    """Return a phrase for each of the names that `|` separates. A name with no word is left out."""
    return tuple(Phrase(name) for name in names.split("|") if _words_of(name))


def forms(word: str) -> list[str]:
    """Return a folded word's singular, its ezafe and its plurals."""
    base = _singular(word)
    found = {word, base, *(base + plural for plural in PLURALS)}
    if word == base + "ات":  # the singular of مذاکرات has a heh, and that of اعتراضات has none
        found.add(base + "ه")
    if base[-1] in "اوه":
        found.add(base + "ی")
    if _takes_animate_plural(base) and _animate_plural(base) not in NO_PLURALS:
        found |= {_animate_plural(base), _animate_plural(base) + "ی"}
    if len(base) >= LONG_NOUN or (len(base) == LONG_NOUN - 1 and base[-1] == "ه"):
        found.add(base.removesuffix("ه") + "ات")
    return sorted(form for form in found if form in (word, base) or form not in NO_PLURALS)


def _takes_animate_plural(noun: str) -> bool:
    return len(noun) >= LONG_NOUN or noun in SHORT_ANIMATES


def _animate_plural(noun: str) -> str:
    """Return the plural in ان, as in معلمان, نمایندگان and دانشجویان."""
    if noun[-1] == "ه":
        return noun[:-1] + "گان"
    if noun[-1] in "او":
        return noun + "یان"
    return noun + "ان"


def _singular(word: str) -> str:
    """Return the word without its plural ending, or as it is if it has none."""
    if word in NO_PLURALS:
        return word
    for plural in PLURALS:
        if word.endswith(plural) and len(word) - len(plural) > 1:
            return word.removesuffix(plural)
    for ending, restored in (("گان", "ه"), ("ویان", "و"), ("ان", "")):
        base = word.removesuffix(ending) + restored
        if word.endswith(ending) and _takes_animate_plural(base):
            return base
    base = word.removesuffix("ات")
    return base if len(base) >= LONG_NOUN else word


def _words_of(text: str) -> list[str]:
    """Return the folded words, with a plural ending joined to its noun, and without an ezafe that stands apart."""
    words: list[str] = []
    for piece in fold([text]).split():
        if words and piece in PLURALS:
            words[-1] += piece
        elif not (words and piece == "ی"):
            words.append(piece)
    return words


def _pattern(words: list[str], *, crosses_stops: bool = False) -> re.Pattern[str]:
    """Compile a pattern for these whole words in a row, each in any of its forms.

    The pattern opens with the first letter, and only then looks behind for the start of a word. That lets the search
    skip ahead, which is several times as fast.
    """
    letter = re.escape(words[0][0])
    first_word = "|".join(_spelled(form)[len(letter) :] for form in forms(words[0]))
    written = f"{letter}(?<![^ {_JOINT}]{letter})(?:{first_word})"
    gap = f"[ {_JOINT}{_STOP}]" if crosses_stops else _GAP
    for word in words[1:]:
        any_form = "|".join(map(_spelled, forms(word)))
        written += f"{gap}*(?:ی{_GAP}+)?(?:{any_form})"
    return re.compile(written + _WORD_END)


def _spelled(form: str) -> str:
    """Write a pattern for one form. A half-space may stand anywhere in it, and a space before its plural ending."""
    for plural in PLURALS:
        if form[1:].endswith(plural):
            return _letters(form.removesuffix(plural)) + f"{_GAP}*" + _letters(plural)
    return _letters(form)


def _letters(word: str) -> str:
    return f"{_JOINT}?".join(map(re.escape, word))
