"""Dates as news carries them: Jalali or Gregorian, in any digits."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from typing import TypeVar

from persum_tools.persian.calendars import FIRST_GREGORIAN_YEAR, MONTHS, tehran
from persum_tools.persian.characters import ascii_digits, persian_digits, plain_word

__all__ = ["MONTHS", "date_of", "find_date", "has_time_of_day", "in_date_order", "in_jalali", "parse_date", "tehran"]

T = TypeVar("T")

# The commonest form, which is read without loading date_parts.py.
_ISO = re.compile(r"(?:19|20)\d\d-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?(?:Z|[-+]\d\d:\d\d)?)?", re.ASCII)
# Seconds, or thousandths and finer. Twelve or fourteen digits are not this, but a date and a time run together.
_UNIX_TIME = re.compile(r"(?P<whole>\d{9,10}|1\d{12}(?:\d{3}){0,2})(?:\.\d+)?")
# How many digits a Unix time has in seconds.
_DIGITS_OF_SECONDS = 10
# The most characters that a date may have.
_LONGEST = 200
# A date in this year or later is taken for a mistake.
_FIRST_IMPOSSIBLE_YEAR = 3000


def date_of(fields: Mapping[str, object]) -> datetime | None:
    """Return the moment in the `date` of a record's fields, or None if it is missing or unreadable."""
    return parse_date(fields["date"]) if fields.get("date") else None


def in_date_order(items: Sequence[T], fields_of: Callable[[T], Mapping[str, object]]) -> list[T]:
    """Return the items oldest first if the fields of every one have a date, and otherwise as they came."""
    dated = []
    for item in items:
        moment = date_of(fields_of(item))
        if moment is None:
            return list(items)
        dated.append((moment, item))
    dated.sort(key=lambda pair: pair[0])
    return [item for _, item in dated]


def parse_date(value: object) -> datetime | None:
    """Return the moment that a value gives, or None if it is unreadable or ambiguous, as 01/02/2024 is.

    A date that names no zone is in Tehran's time.
    """
    try:
        moment = _read(str(value))
    except (ValueError, OverflowError, OSError):
        return None
    return moment if FIRST_GREGORIAN_YEAR < moment.year < _FIRST_IMPOSSIBLE_YEAR else None


def find_date(line: str) -> str | None:
    """Return the date in a line such as «کد خبر: ۱۲۳ | ۱۲ دی ۱۴۰۵ - ۰۹:۳۰», as text for `parse_date`, or None."""
    from persum_tools.persian.date_parts import date_in

    found = date_in(_plain(line))
    return found if found and parse_date(found) else None


def in_jalali(moment: datetime) -> str:
    """Return a moment as it is written in Tehran, such as «۱۲ دی ۱۴۰۵، ساعت ۷:۱۵»."""
    import jdatetime

    local = moment.astimezone(tehran())
    day = jdatetime.date.fromgregorian(date=local.date())
    clock = f"، ساعت {local.hour}:{local.minute:02}" if has_time_of_day(moment) else ""
    return persian_digits(f"{day.day} {MONTHS[day.month - 1]} {day.year}{clock}")


def has_time_of_day(moment: datetime) -> bool:
    """Return whether a moment is more than a day. A date that was written without a time is held as midnight."""
    return (moment.hour, moment.minute, moment.second) != (0, 0, 0)


def _plain(text: str) -> str:
    return ascii_digits(plain_word(unicodedata.normalize("NFKC", text))).strip()


def _read(text: str) -> datetime:
    if _ISO.fullmatch(text):
        moment = datetime.fromisoformat(text)
        return moment if moment.tzinfo else moment.replace(tzinfo=tehran())
    text = _plain(text)
    if len(text) > _LONGEST:
        raise ValueError("too long for a date")
    if found := _UNIX_TIME.fullmatch(text):
        units_per_second = 10 ** max(0, len(found["whole"]) - _DIGITS_OF_SECONDS)
        return datetime.fromtimestamp(float(text) / units_per_second, UTC)

    from persum_tools.persian.date_parts import read_date

    return read_date(text)
