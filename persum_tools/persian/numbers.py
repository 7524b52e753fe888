"""The numbers that a text states, whether in digits of any set, in words, or in both, as in «۲ میلیون و پانصد هزار»."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from persum_tools.persian.characters import HALF_SPACES, LETTERS, ascii_digits, plain_word

_HALF = Decimal("0.5")
_MOST_READINGS = 3
_UNITS = "صفر یک دو سه چهار پنج شش هفت هشت نه ده یازده دوازده سیزده چهارده پانزده شانزده هفده هجده نوزده".split()
_TENS = "بیست سی چهل پنجاه شصت هفتاد هشتاد نود".split()
_HUNDREDS = "یکصد دویست سیصد چهارصد پانصد ششصد هفتصد هشتصد نهصد".split()
_COUNTS = {
    **{word: Decimal(value) for value, word in enumerate(_UNITS)},
    **{word: Decimal(10 * value) for value, word in enumerate(_TENS, 2)},
    **{word: Decimal(100 * value) for value, word in enumerate(_HUNDREDS, 1)},
    "هیجده": Decimal(18),
    "هیفده": Decimal(17),
    "نیم": _HALF,
}
_SCALES = {"صد": 100, "هزار": 10**3, "میلیون": 10**6, "ملیون": 10**6, "میلیارد": 10**9, "تریلیون": 10**12}
_ORDINALS = {"اول": "یک", "نخست": "یک", "سوم": "سه", "سیام": "سی"}
_NOT_NUMBERS = frozenset(("سهم", "سهمین", "سیم", "سیمین"))
_HAVE_OTHER_SENSES = frozenset(("یک", "نه", "نیم", "اول", "اولین", "نخست", "نخستین"))
"""Alone, these are mostly "a", "no", "half" and "at first"."""

_WORD, _SCALE = "|".join(sorted([*_COUNTS, *_SCALES], key=len, reverse=True)), "|".join(_SCALES)
_ENDING = "(?<=هزار|لیون|یارد)ی|درصدی?|ساله|ماهه|روزه|نفره?"
_GLUED = re.compile(rf"(?:({_WORD})?(و))?({_WORD})({_SCALE})?(?:{_ENDING})?")
"""A number word, alone or as people run it into its neighbours: «دوهزار», «بیستوپنج», «میلیونی», «سهساله»."""
_BEFORE_ORDINAL = re.compile(f"({_WORD})?(و)(.+م(?:ین)?)")
"""As in «بیست‌وسومین»."""
_NAMES = frozenset(
    [(day, "شنبه") for day in _UNITS[1:6]]
    + [(word, "ها") for word in ("ده", *_SCALES)]
    + [("سی", letter) for letter in "ان بی دی تی سی آی ای".split()]
    + [("بی", "سی"), ("ای", "سی"), ("در", "صد"), ("چهار", "محال"), ("یک", "دیگر"), ("دو", "باره")]
)
"""Pairs of words in which a number word is part of another word, such as a weekday's name."""
_RANGE_WORDS = ("تا", "الی", "یا", "و", "-", "–")
_TOKEN = re.compile(rf"\d{{1,24}}(?:[.,/٫٬،]\d{{1,24}}){{0,8}}|[{LETTERS}]+|[^ \t]")
_GROUPED = re.compile(r"([1-9]\d{0,2}(?P<mark>[.,/٫٬،])\d{3}(?:(?P=mark)\d{3})*)(?:(?!(?P=mark))[./٫](\d+))?")
_DECIMAL = re.compile(r"(\d+)([.,/٫])(\d+)")
_HALF_SPACE = re.compile(f"[{HALF_SPACES}\xa0]")


class Number(NamedTuple):
    readings: frozenset[Decimal]
    """Mostly one value; but «۱۲/۵۰۰» is 12,500 or 12.5, and in «۲ تا ۳ هزار» the 2 may be 2,000."""
    is_certain: bool
    """False for a word that is as often no number."""
    first: int
    last: int
    """Its place among the words."""


class _Part(NamedTuple):
    """A token, with its values if it is a count, or its scale if it is a word such as «هزار»."""

    text: str
    values: tuple[Decimal, ...] = ()
    scale: int = 0
    is_last: bool = False
    """An ordinal ends its number."""


_AND, _COMMA = _Part("و"), _Part("،")


def find_numbers(text: str) -> list[Number]:
    plain = _HALF_SPACE.sub(" ", plain_word(unicodedata.normalize("NFKC", text)))
    return numbers_among(_TOKEN.findall(plain))


def numbers_among(words: Sequence[str]) -> list[Number]:
    """For text that is already cut into words, in standard letters."""
    parts = [part for word in words for part in _parts(word)] + [_COMMA] * 2
    places = [place for place, word in enumerate(words) for _ in _parts(word)]
    numbers, end = [], 0
    for start, part in enumerate(parts):
        if start >= end and (part.values or part.scale):
            end = _end_of_number(parts, start)
            is_certain = end > start + 1 or _is_certain(parts[start - 1].text, part.text, parts[end].text)
            numbers.append(Number(_readings(parts, start, end), is_certain, places[start], places[end - 1]))
    return numbers


def _is_certain(before: str, word: str, after: str) -> bool:
    return word not in _HAVE_OTHER_SENSES and _NAMES.isdisjoint([(before, word), (word, after)])


def _readings(parts: list[_Part], start: int, end: int) -> frozenset[Decimal]:
    readings = {_value(parts[start:end], choice) for choice in range(_MOST_READINGS)}
    if parts[end].text in _RANGE_WORDS and parts[end + 1].values:
        readings |= {reading * _scale_from(parts, end + 2) for reading in readings if not parts[end - 1].scale}
    if parts[start - 1].text == "سال" and parts[start].text.isdigit():  # «سال ۹۸» is «سال ۱۳۹۸»
        readings |= {
            year + 1300 if year < 100 else year - 1300 for year in readings if year < 100 or 1300 < year < 1400
        }
    return frozenset(readings)


def _scale_from(parts: list[_Part], place: int) -> int:
    """The product of the scales that stand here, as «هزار میلیارد» does."""
    product = 1
    while parts[place].scale > product:
        product, place = product * parts[place].scale, place + 1
    return product


def _end_of_number(parts: list[_Part], start: int) -> int:
    """A number goes on with a scale, or with «و» and something smaller than what it has reached."""
    end = start + 1
    while not (last := parts[end - 1]).is_last:
        if parts[end].scale > last.scale:
            end += 1
        elif parts[end] == _AND and _continues(last, parts[end + 1], _scale_from(parts, end + 2)):
            end += 2
        else:
            break
    return end


def _continues(last: _Part, following: _Part, its_scale: int) -> bool:
    if not (following.values or following.scale):
        return False
    value = following.scale or following.values[0]
    if following.text == "نیم":
        return True
    if last.scale > 100:  # «۲ هزار و ۳ هزار» is two numbers, but «۲ هزار و ۳۰۰ میلیارد» is one
        return value < last.scale and its_scale != last.scale
    if last.text[0].isdigit() or following.text[0].isdigit():
        return False
    reached = last.scale or last.values[0]
    return (reached >= 100 and value < 100) or (reached >= 20 and value < 10)


def _value(parts: list[_Part], choice: int) -> Decimal:
    """A scale multiplies the term before it, and the smaller terms before that."""
    terms: list[Decimal] = []
    for place, part in enumerate(parts):
        if part.scale:
            is_counted = place > 0 and parts[place - 1] != _AND
            count = terms.pop() if is_counted else Decimal(1)
            while is_counted and terms and terms[-1] < part.scale:
                count += terms.pop()
            terms.append(count * part.scale)
        elif part.text == "نیم" and place > 1 and parts[place - 2].scale:  # «یک میلیون و نیم»
            terms.append(_HALF * parts[place - 2].scale)
        elif part.values:
            terms.append(part.values[choice % len(part.values)])
    return sum(terms, Decimal(0))


@lru_cache(maxsize=2**16)
def _parts(token: str) -> tuple[_Part, ...]:
    if token[0].isdecimal():
        return _digit_parts(ascii_digits(token))
    if token in _NOT_NUMBERS:
        return (_Part(token),)
    if found := _GLUED.fullmatch(token):
        return tuple(_word_part(word) for word in found.groups() if word)
    if (found := _BEFORE_ORDINAL.fullmatch(token)) and (rest := _parts(found[3]))[0].is_last:
        return (*(_word_part(word) for word in found.groups()[:2] if word), *rest)
    ordinal = token.removesuffix("ین")
    cardinal = _ORDINALS.get(ordinal, ordinal[:-1] if ordinal.endswith("م") else "")
    if cardinal in _COUNTS or cardinal in _SCALES:
        return (_word_part(cardinal)._replace(text=token, is_last=True),)
    return (_Part(token),)


def _word_part(word: str) -> _Part:
    return _Part(word, (_COUNTS[word],) if word in _COUNTS else (), _SCALES.get(word, 0))


def _digit_parts(token: str) -> tuple[_Part, ...]:
    """Digits with marks between them are thousands, a decimal, or else several numbers, as a date is."""
    values = []
    if found := _GROUPED.fullmatch(token):
        values.append(Decimal(re.sub(r"\D", "", found[1]) + "." + (found[3] or "0")))
    if (found := _DECIMAL.fullmatch(token)) and not (values and found[2] == ","):
        values.append(Decimal(f"{found[1]}.{found[3]}"))
        if found[2] == "/" and not found[3].startswith("0"):  # older text types 2.5 as 5/2, which showed as ۲/۵
            values.append(Decimal(f"{found[3]}.{found[1]}"))
    if values:
        return (_Part(token, tuple(values)),)
    numbers = [_Part(digits, (Decimal(digits),)) for digits in re.findall(r"\d+", token)]
    return tuple(part for number in numbers for part in (_COMMA, number))[1:]
