"""What a sentence claims, as far as its words, figures and negation show, and when a later claim replaces it.

«سیل دو کشته داد» is the words سیل and کشته, with 2 as the number of the dead. «سیل چهل کشته داد» has the same words
and 40, and so corrects it. «جاده باز شد» ends in the opposite outcome to «جاده بسته شد», and so overtakes it.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from persum_tools.persian.folding import fold
from persum_tools.persian.numbers import numbers_among
from persum_tools.persian.terms import word_list
from persum_tools.persian.tokenizing import tokenize

# Numbers by what they count.
Figures = dict[str, set[Decimal]]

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
# A sentence that ends in a word of one side undoes one that ends in a word of the other. The words are folded.
_OPPOSITE_OUTCOMES = (
    ("بسته بست مسدود تعطیل پلمب", "باز بازگشایی گشوده دایر"),
    ("بازداشت دستگیر زندانی محکوم ربوده توقیف", "ازاد تبریه"),
    ("قطع مختل", "وصل برقرار"),
    ("تصویب تایید برگزار", "لغو باطل ابطال رد تعلیق"),
    ("اغاز شروع", "متوقف لغو تمام"),
    ("مفقود ناپدید گم", "پیدا"),
    ("منصوب ابقا", "برکنار عزل اخراج"),
)
# Persian ends a sentence with its predicate, so this many last words tell its outcome: «… تبرئه و آزاد شد».
_OUTCOME_WORDS = 3
# Two sentences say much the same if they share this part of the shorter one's words.
_MOSTLY = 0.6
# A negation counts only between sentences that share this part.
_NEARLY_ALL = 0.75
# A name that is put in another's place has at most this many words.
_NAME_WORDS = 2


class Claim(NamedTuple):
    # Its words, without stop words, numbers and negations.
    words: frozenset[str]
    figures: Figures
    is_negative: bool
    # Its last few words, of any kind.
    outcome: frozenset[str] = frozenset()
    # Whether it looks back at something in a clause such as «که بسته شده بود».
    recalls: bool = False

    @property
    def tolls(self) -> set[str]:
        """The kinds of casualties that it counts."""
        return self.figures.keys() & _CASUALTIES.keys()


def content_words(text: str) -> frozenset[str]:
    """Return a text's folded words, without the stop words that negate nothing."""
    stop_words = word_list()
    return frozenset(word for word in fold([text]).split() if word not in stop_words or _NEGATION.fullmatch(word))


def is_drawn_from(title: str, text: str) -> bool:
    """Tell whether a text has at least half of a title's words."""
    words = content_words(title)
    return 2 * len(words & content_words(text)) >= len(words)


def claims_of(sentences: Sequence[str]) -> list[Claim]:
    words = tokenize(sentences)
    negations = frozenset(filter(_NEGATION.fullmatch, words.vocabulary))
    ignored = word_list() | negations
    return [_claim(sentence, ignored, negations) for sentence in words.lists()]


def together(claims: Sequence[Claim]) -> Claim:
    """Join the claims of an article's sentences into one, which has all their words and figures."""
    figures: Figures = defaultdict(set)
    for claim in claims:
        for unit, values in claim.figures.items():
            figures[unit] |= values
    return Claim(frozenset().union(*(claim.words for claim in claims)), dict(figures), is_negative=False)


def changed_units(earlier: Claim, later: Claim, later_article: Claim) -> set[str]:
    """Return the things that both claims count, and for which the later article nowhere gives the earlier figure."""
    units = earlier.figures.keys() & later.figures.keys()
    return {unit for unit in units if earlier.figures[unit].isdisjoint(later_article.figures[unit])}


def corrects(earlier: Claim, later: Claim, later_article: Claim) -> bool:
    """Tell whether the later sentence says much the same with another figure, or denies the earlier one."""
    shared = len(earlier.words & later.words)
    shorter, longer = sorted((len(earlier.words), len(later.words)))
    if shared < 2:
        return False
    if shared >= _MOSTLY * shorter and changed_units(earlier, later, later_article):
        return True
    return earlier.is_negative != later.is_negative and shared >= _NEARLY_ALL * shorter and 2 * shared >= longer


def overtakes(earlier: Claim, later: Claim) -> bool:
    """Tell whether the later sentence reports a turn in the same matter, as a reopening does after a closure.

    It does if it ends in the opposite outcome, or if it recalls nearly all of the earlier sentence and ends otherwise.
    """
    matter = earlier.words - earlier.outcome
    shared = len(matter & later.words)
    shorter = min(len(matter), len(later.words - later.outcome))
    if not shared or later.is_negative != earlier.is_negative:
        return False
    if shared >= _MOSTLY * shorter and _are_opposite(earlier.outcome, later.outcome):
        return True
    ends_otherwise = bool((later.outcome & later.words) - earlier.words)
    return later.recalls and not earlier.recalls and ends_otherwise and shared >= max(3, _NEARLY_ALL * len(matter))


def rewords(earlier: Claim, later: Claim, later_article: Claim) -> bool:
    """Tell whether both are the same sentence but for a name or another word, which the later article has dropped."""
    dropped, added = earlier.words - later.words, later.words - earlier.words
    most = min(_NAME_WORDS, len(earlier.words & later.words))
    return 0 < len(dropped) <= most and 0 < len(added) <= most and not dropped <= later_article.words


def contradicts(earlier_title: str, later_title: str) -> bool:
    """Tell whether the later of two titles of one story corrects or overtakes the earlier."""
    if earlier_title == later_title:
        return False
    earlier, later = claims_of([earlier_title, later_title])
    has_new_toll = bool(earlier.tolls & changed_units(earlier, later, later))
    return has_new_toll or corrects(earlier, later, later) or overtakes(earlier, later)


def _are_opposite(one: frozenset[str], other: frozenset[str]) -> bool:
    only_one, only_other = one - other, other - one
    for sides in _OPPOSITE_OUTCOMES:
        left, right = map(str.split, sides)
        if only_one.intersection(left) and only_other.intersection(right):
            return True
        if only_one.intersection(right) and only_other.intersection(left):
            return True
    return False


def _claim(words: list[str], ignored: frozenset[str], negations: frozenset[str]) -> Claim:
    """Make the claim of a sentence from its folded words."""
    numbers = numbers_among(words)
    figures: Figures = defaultdict(set)
    for number, following in zip(numbers, [*numbers[1:], None], strict=False):
        end = following.first if following and following.is_certain else len(words)
        before, after = words[: number.first], words[number.last + 1 : end]
        toll = _toll(before, after) if after else None
        if toll:
            figures[toll] |= number.readings
        elif number.is_certain:
            unit = after[0].removesuffix("ی") if after else ""
            figures[unit] |= number.readings
    numerals = [word for number in numbers for word in words[number.first : number.last + 1]]
    inner_words = words[:-1]
    return Claim(
        frozenset(words).difference(ignored, numerals),
        dict(figures),
        is_negative=not negations.isdisjoint(words),
        outcome=frozenset(words[-_OUTCOME_WORDS:] if len(words) > _OUTCOME_WORDS else words[1:]),
        recalls="که" in inner_words and ("بود" in inner_words or "بودند" in inner_words),
    )


def _toll(before: list[str], after: list[str]) -> str | None:
    """Name the casualties that a number counts, given the words before and after it.

    It may count them as in «دو کشته», «دو نفر … کشته شدند» or «شمار کشته‌ها به دو نفر رسید».
    """
    if after[0] not in _PERSONS:
        return _TOLL_OF.get(after[0])
    nearest_first = after + before[::-1]
    return next((_TOLL_OF[word] for word in nearest_first if word in _TOLL_OF), None)
