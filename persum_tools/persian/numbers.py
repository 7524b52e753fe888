"""The numbers that a text states, whether in digits of any set, in words, or in both.

The text is cut into parts: counts such as «۲» and «پانصد», scales such as «میلیون», and other words. A number runs on
while a larger scale follows, or «و» and something smaller. Each scale then multiplies what stands before it, so
«۲ میلیون و پانصد هزار» is 2 × 1,000,000 + 500 × 1,000. Where writers differ, a number has several readings.
"""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from persum_tools.persian.characters import HALF_SPACES, LETTERS, ascii_digits, plain_word
from persum_tools.persian.lexicon import entries

# The value of each word that counts, such as «بیست».
_COUNTS = {word: Decimal(value) for word, value in map(str.split, entries("number-counts"))}
# The value of each word that multiplies, such as «هزار».
_SCALES = {word: int(value) for word, value in map(str.split, entries("number-scales"))}
# Pairs of words in which a number word is part of another word, as in «سه شنبه».
_LOOKALIKES = frozenset(tuple(pair.split()) for pair in entries("number-lookalikes"))
# The ordinals that are not simply their count with «م».
_IRREGULAR_ORDINALS = {"اول": "یک", "نخست": "یک", "سوم": "سه", "سیام": "سی"}
# Words that only look like a count with «م».
_NOT_ORDINALS = frozenset(("سهم", "سهمین", "سیم", "سیمین"))
# Alone, these mostly mean "a", "no", "half" and "at first".
_HAVE_OTHER_SENSES = frozenset(("یک", "نه", "نیم", "اول", "اولین", "نخست", "نخستین"))
# What stands between the two ends of a range.
_RANGE_WORDS = ("تا", "الی", "یا", "و", "-", "–")
# The most values that one run of digits can have; see `_digit_parts`.
_MOST_READINGS = 3
# The Jalali century that a year of two digits is in.
_CENTURY = 1300

_NUMBER_WORD = "|".join(sorted([*_COUNTS, *_SCALES], key=len, reverse=True))
_SCALE_WORD = "|".join(_SCALES)
# What people attach to a number word, as in «میلیونی» and «سهساله».
_ENDING = "(?<=هزار|لیون|یارد)ی|درصدی?|ساله|ماهه|روزه|نفره?"
# A number word, alone or run into its neighbours, as in «دوهزار» and «بیستوپنج». Each group is one word.
_GLUED = re.compile(rf"(?:({_NUMBER_WORD})?(و))?({_NUMBER_WORD})({_SCALE_WORD})?(?:{_ENDING})?")
# An ordinal that is run into «و», as in «بیستوسومین».
_GLUED_ORDINAL = re.compile(f"(?P<count>{_NUMBER_WORD})?و(?P<ordinal>.+م(?:ین)?)")
# Digits with the marks between them, a word, or any other character.
_TOKEN = re.compile(rf"\d{{1,24}}(?:[.,/٫٬،]\d{{1,24}}){{0,8}}|[{LETTERS}]+|[^ \t]")
# Digits in groups of three with one kind of mark, and perhaps a fraction after another kind: "1,200.5".
_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<mark>[.,/٫٬،])\d{3}(?:(?P=mark)\d{3})*)(?:(?!(?P=mark))[./٫](?P<fraction>\d+))?"
)
_DECIMAL = re.compile(r"(?P<whole>\d+)(?P<mark>[.,/٫])(?P<fraction>\d+)")
_HALF_SPACE = re.compile(f"[{HALF_SPACES}\xa0]")


class Number(NamedTuple):
    """A number that a text states."""

    # Mostly one value. But «۱۲/۵۰۰» is 12,500 or 12.5, and in «۲ تا ۳ هزار» the 2 may be 2,000.
    readings: frozenset[Decimal]
    # False for a word that is as often no number.
    is_certain: bool
    # The place of its first word among the text's words.
    first: int
    # The place of its last word.
    last: int


class _Part(NamedTuple):
    """A word, or a piece of one that was run together."""

    text: str
    # Its possible values, if it is a count.
    values: tuple[Decimal, ...] = ()
    # Its value, if it is a scale.
    scale: int = 0
    # An ordinal ends its number.
    is_ordinal: bool = False


_AND = _Part("و")
_COMMA = _Part("،")


def find_numbers(text: str) -> list[Number]:
    """Return the numbers of a text, in order."""
    plain = _HALF_SPACE.sub(" ", plain_word(unicodedata.normalize("NFKC", text)))
    return numbers_among(_TOKEN.findall(plain))


def numbers_among(words: Sequence[str]) -> list[Number]:
    """Return the numbers of a text that is already cut into words, in standard letters."""
    parts = [part for word in words for part in _parts(word)]
    word_of_part = [place for place, word in enumerate(words) for _ in _parts(word)]
    parts += [_COMMA, _COMMA]  # so that looking past either end finds something that is no number
    numbers = []
    end = 0
    for start, part in enumerate(parts):
        if start < end or not (part.values or part.scale):
            continue
        end = _end_of_number(parts, start)
        is_certain = end > start + 1 or _is_surely_number(parts[start - 1].text, part.text, parts[end].text)
        numbers.append(Number(_readings(parts, start, end), is_certain, word_of_part[start], word_of_part[end - 1]))
    return numbers


def _is_surely_number(before: str, word: str, after: str) -> bool:
    return word not in _HAVE_OTHER_SENSES and _LOOKALIKES.isdisjoint([(before, word), (word, after)])


def _readings(parts: list[_Part], start: int, end: int) -> frozenset[Decimal]:
    """Return each value that the number in `parts[start:end]` may have, given the parts around it."""
    readings = {_value(parts[start:end], choice) for choice in range(_MOST_READINGS)}
    opens_range = parts[end].text in _RANGE_WORDS and parts[end + 1].values
    if opens_range and not parts[end - 1].scale:
        shared_scale = _scale_from(parts, end + 2)
        readings |= {reading * shared_scale for reading in readings}
    is_year = parts[start - 1].text == "سال" and parts[start].text.isdigit()
    if is_year:
        readings |= {_other_form_of_year(year) for year in readings}
    return frozenset(readings)


def _other_form_of_year(year: Decimal) -> Decimal:
    """Return 1398 for 98, and 98 for 1398. A year that has no other form comes back as it is."""
    if year < 100:
        return year + _CENTURY
    return year - _CENTURY if _CENTURY < year < _CENTURY + 100 else year


def _scale_from(parts: list[_Part], place: int) -> int:
    """Return the product of the rising scales that start at this place, as in «هزار میلیارد», or 1 if none does."""
    product = 1
    while parts[place].scale > product:
        product *= parts[place].scale
        place += 1
    return product


def _end_of_number(parts: list[_Part], start: int) -> int:
    """Return the place after the last part of the number that opens at `start`."""
    end = start + 1
    while not parts[end - 1].is_ordinal:
        last = parts[end - 1]
        if parts[end].scale > last.scale:
            end += 1
        elif parts[end] == _AND and _continues(last, parts[end + 1], _scale_from(parts, end + 2)):
            end += 2
        else:
            break
    return end


def _continues(last: _Part, following: _Part, its_scale: int) -> bool:
    """Return whether the part that follows «و» belongs to the number whose last part so far is `last`.

    `its_scale` is what multiplies the following part. The part belongs if it fills a lower place than the number has
    reached, as in «بیست و پنج» but not «پنج و شش».
    """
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
    """Return the value of a number's parts. `choice` picks one reading of each count that has several.

    The number is a sum of terms. A scale multiplies the term before it, and the smaller terms before that.
    """
    terms: list[Decimal] = []
    for place, part in enumerate(parts):
        if part.scale:
            is_counted = place > 0 and parts[place - 1] != _AND
            count = terms.pop() if is_counted else Decimal(1)
            while is_counted and terms and terms[-1] < part.scale:
                count += terms.pop()
            terms.append(count * part.scale)
        elif part.text == "نیم" and place > 1 and parts[place - 2].scale:  # «یک میلیون و نیم»
            terms.append(_COUNTS["نیم"] * parts[place - 2].scale)
        elif part.values:
            terms.append(part.values[choice % len(part.values)])
    return sum(terms, Decimal(0))


@lru_cache(maxsize=2**16)
def _parts(token: str) -> tuple[_Part, ...]:
    """Return the parts of one token: several if number words were run together in it, and otherwise one."""
    if token[0].isdecimal():
        return _digit_parts(ascii_digits(token))
    if token in _NOT_ORDINALS:
        return (_Part(token),)
    if glued := _GLUED.fullmatch(token):
        return tuple(_word_part(word) for word in glued.groups() if word)
    if glued := _GLUED_ORDINAL.fullmatch(token):
        ordinal_parts = _parts(glued["ordinal"])
        if ordinal_parts[0].is_ordinal:
            count_parts = [_word_part(glued["count"])] if glued["count"] else []
            return (*count_parts, _AND, *ordinal_parts)
    cardinal = _cardinal_of(token)
    if cardinal in _COUNTS or cardinal in _SCALES:
        return (_word_part(cardinal)._replace(text=token, is_ordinal=True),)
    return (_Part(token),)


def _cardinal_of(token: str) -> str:
    """Return the word that a token would be the ordinal of, such as «پنج» for «پنجمین», or else an empty string."""
    ordinal = token.removesuffix("ین")
    if ordinal in _IRREGULAR_ORDINALS:
        return _IRREGULAR_ORDINALS[ordinal]
    return ordinal[:-1] if ordinal.endswith("م") else ""


def _word_part(word: str) -> _Part:
    values = (_COUNTS[word],) if word in _COUNTS else ()
    return _Part(word, values, _SCALES.get(word, 0))


def _digit_parts(token: str) -> tuple[_Part, ...]:
    """Return the parts of digits with marks between them.

    They are one count if the marks can part thousands or a fraction. Otherwise they are several, as a date is.
    """
    values = []
    grouped, decimal = _GROUPED.fullmatch(token), _DECIMAL.fullmatch(token)
    if grouped:
        whole = grouped["whole"].replace(grouped["mark"], "")
        values.append(Decimal(f"{whole}.{grouped['fraction'] or 0}"))
    if decimal and not (grouped and decimal["mark"] == ","):
        whole, fraction = decimal["whole"], decimal["fraction"]
        values.append(Decimal(f"{whole}.{fraction}"))
        if decimal["mark"] == "/" and not fraction.startswith("0"):  # older text types 2.5 as 5/2, which showed as ۲/۵
            values.append(Decimal(f"{fraction}.{whole}"))
    if values:
        return (_Part(token, tuple(values)),)
    parts = []
    for digits in re.findall(r"\d+", token):
        parts += [_Part(digits, (Decimal(digits),)), _COMMA]
    return tuple(parts[:-1])
