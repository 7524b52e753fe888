"""What a sentence claims, as far as its words, figures and negation show, and when two claims conflict."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from persum_tools.persian.numbers import numbers_among
from persum_tools.persian.terms import word_list
from persum_tools.persian.tokenizing import tokenize

Figures = dict[str, set[Decimal]]
"""Numbers by what they count."""

_CASUALTIES = {
    "dead": "کشته کشتهها کشتههای کشتگان قربانی قربانیان تلفات فوت فوتی مرگ جان باختگان جانباخته جانباختگان",
    "injured": "زخمی زخمیها زخمیهای زخمیان مصدوم مصدومان مصدومین مجروح مجروحان مجروحین",
    "missing": "مفقود مفقودان مفقودین مفقودی ناپدید",
}
_TOLL_OF = {word: toll for toll, words in _CASUALTIES.items() for word in words.split()}
_PERSONS = ("نفر", "تن")
_NEGATION = re.compile(
    r"نمی\w+|تکذیب|ن(?:یست|شد|شو|کرد|کن|بود|دار|داشت|خواه|داد|گرفت|رسید|یافت|یامد|پذیرفت|توان|باید)\w{0,4}"
)
_MOSTLY, _NEARLY_ALL = 0.6, 0.75
_NAME_WORDS = 2


class Claim(NamedTuple):
    words: frozenset[str]
    """Without stop words, numbers and negations."""
    figures: Figures
    is_negative: bool

    @property
    def tolls(self) -> set[str]:
        return self.figures.keys() & _CASUALTIES.keys()


def claims_of(sentences: Sequence[str]) -> list[Claim]:
    words = tokenize(sentences)
    negations = frozenset(filter(_NEGATION.fullmatch, words.vocabulary))
    empty = word_list() | negations
    return [_claim(own, empty, negations) for own in words.lists()]


def together(claims: Sequence[Claim]) -> Claim:
    """All that an article says."""
    figures: Figures = defaultdict(set)
    for claim in claims:
        for unit, values in claim.figures.items():
            figures[unit] |= values
    return Claim(frozenset().union(*(claim.words for claim in claims)), dict(figures), False)


def changed_units(earlier: Claim, later: Claim, later_article: Claim) -> set[str]:
    """What both count, where the later article nowhere gives the earlier figure."""
    units = earlier.figures.keys() & later.figures.keys()
    return {unit for unit in units if earlier.figures[unit].isdisjoint(later_article.figures[unit])}


def corrects(earlier: Claim, later: Claim, later_article: Claim) -> bool:
    """Whether the later sentence says much the same with another figure, or says the opposite."""
    shared, (shorter, longer) = len(earlier.words & later.words), sorted((len(earlier.words), len(later.words)))
    if shared < 2:
        return False
    if shared >= _MOSTLY * shorter and changed_units(earlier, later, later_article):
        return True
    return earlier.is_negative != later.is_negative and shared >= _NEARLY_ALL * shorter and 2 * shared >= longer


def rewords(earlier: Claim, later: Claim, later_article: Claim) -> bool:
    """Whether it is the same sentence but for a name or another word, which the later article has dropped."""
    gone, come = earlier.words - later.words, later.words - earlier.words
    most = min(_NAME_WORDS, len(earlier.words & later.words))
    return 0 < len(gone) <= most and 0 < len(come) <= most and not gone <= later_article.words


def contradicts(earlier: str, later: str) -> bool:
    """For two titles of one story."""
    if earlier == later:
        return False
    old, new = claims_of([earlier, later])
    return bool(old.tolls & changed_units(old, new, new)) or corrects(old, new, new)


def _claim(words: list[str], empty: frozenset[str], negations: frozenset[str]) -> Claim:
    numbers, figures = numbers_among(words), defaultdict[str, set[Decimal]](set)
    for number, following in zip(numbers, [*numbers[1:], None], strict=False):
        after = words[number.last + 1 : following.first if following and following.is_certain else None]
        unit = _toll(words[: number.first], after) if after else None
        if unit or number.is_certain:
            figures[unit or "".join(after[:1]).removesuffix("ی")] |= number.readings
    numerals = [word for number in numbers for word in words[number.first : number.last + 1]]
    return Claim(frozenset(words).difference(empty, numerals), dict(figures), not negations.isdisjoint(words))


def _toll(before: list[str], after: list[str]) -> str | None:
    """The casualties that a number counts: «دو کشته», «دو نفر … کشته شدند» or «شمار کشته‌ها به دو نفر رسید»."""
    if after[0] not in _PERSONS:
        return _TOLL_OF.get(after[0])
    return next(filter(None, map(_TOLL_OF.get, after + before[::-1])), None)
