"""Dates as news carries them: Jalali or Gregorian, in any digits."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime, timedelta, timezone
from typing import TypeVar

from persum_tools.persian.characters import ascii_digits, persian_digits, plain_word

T = TypeVar("T")
TEHRAN = timezone(timedelta(hours=3, minutes=30))

_MONTHS = "فروردین اردیبهشت خرداد تیر مرداد شهریور مهر آبان آذر دی بهمن اسفند".split()
_GREGORIAN_MONTHS = "ژانویه فوریه مارس آوریل مه|می ژوئن ژوئیه|جولای اوت|آگوست سپتامبر اکتبر نوامبر دسامبر".split()
_MONTH_NUMBERS = {
    name: number
    for months in (_MONTHS, _GREGORIAN_MONTHS)
    for number, names in enumerate(months, 1)
    for name in names.split("|")
}
_YEAR_FIRST = re.compile(r"(?<!\d)(\d{4})([-/.]?)(\d\d?)\2(\d\d?)(?!\d)")
_YEAR_LAST = re.compile(r"(?<!\d)(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?!\d)")
_NAMED = re.compile(rf"(\d\d?)\W*ا?({'|'.join(_MONTH_NUMBERS)})\W*(?:ماه)?\W*([12]\d\d\d)")
_TIME = re.compile(r"(?<![\d:+])(\d\d?):(\d\d)(?::(\d\d))?")
_FIRST_GREGORIAN_YEAR = 1700
_EARLIEST_TIMESTAMP = 10**8


def date_of(fields: Mapping[str, object]) -> datetime | None:
    return parse_date(fields["date"]) if fields.get("date") else None


def in_date_order(items: Sequence[T], fields_of: Callable[[T], Mapping[str, object]]) -> list[T]:
    """Oldest first if every item has a date, and otherwise as they came."""
    dates = [date for item in items if (date := date_of(fields_of(item)))]
    order = sorted(range(len(items)), key=dates.__getitem__) if len(dates) == len(items) else range(len(items))
    return [items[place] for place in order]


def parse_date(value: object) -> datetime | None:
    """The moment, or None if it is unreadable or ambiguous, as 01/02/2024 is. Without a zone it is Tehran's time."""
    text = ascii_digits(plain_word(unicodedata.normalize("NFKC", str(value)))).strip()
    try:
        if re.fullmatch(r"\d+(\.\d+)?", text) and float(text) > _EARLIEST_TIMESTAMP:
            seconds = float(text)
            return datetime.fromtimestamp(seconds / 1000 if seconds > 1e11 else seconds, UTC)
        moment = _from_parts(text) or _from_mail_format(text)
    except (ValueError, OverflowError, OSError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or TEHRAN) if _FIRST_GREGORIAN_YEAR < moment.year < 3000 else None


def in_jalali(moment: datetime) -> str:
    """As a Persian reader writes it, such as «۱۲ دی ۱۴۰۵، ساعت ۷:۱۵»."""
    import jdatetime

    local = moment.astimezone(TEHRAN)
    day = jdatetime.date.fromgregorian(date=local.date())
    clock = f"، ساعت {local.hour}:{local.minute:02}" if has_time_of_day(moment) else ""
    return persian_digits(f"{day.day} {_MONTHS[day.month - 1]} {day.year}{clock}")


def has_time_of_day(moment: datetime) -> bool:
    return (moment.hour, moment.minute, moment.second) != (0, 0, 0)


def _from_parts(text: str) -> datetime | None:
    if found := _NAMED.search(text):
        year, month, day = int(found[3]), _MONTH_NUMBERS[found[2]], int(found[1])
    elif found := _YEAR_FIRST.search(text):
        year, month, day = int(found[1]), int(found[3]), int(found[4])
    elif found := _YEAR_LAST.search(text):
        day, month, year = map(int, found.groups())
        if year >= _FIRST_GREGORIAN_YEAR:
            if day != month and max(day, month) <= 12:
                raise ValueError("day and month could be either way round")
            month, day = sorted((day, month))
    else:
        return None
    if year >= _FIRST_GREGORIAN_YEAR and re.match(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]* ?(Z|[-+][\d:]+)$", text):
        return datetime.fromisoformat(re.sub(r" (?=[-+Z])", "", text))
    clock = _TIME.search(text)
    hour, minute, second = map(int, clock.groups("0")) if clock else (0, 0, 0)
    if half := re.search(r"\d ?([apقب])(?:m|\.? ?ظ)\b", text, re.IGNORECASE):
        hour = hour % 12 + 12 * (half[1] in "pPب")
    if year < _FIRST_GREGORIAN_YEAR:
        import jdatetime

        year, month, day = jdatetime.date(year, month, day).togregorian().timetuple()[:3]
    return datetime(year, month, day, hour, minute, second, tzinfo=TEHRAN)


def _from_mail_format(text: str) -> datetime:
    from email.utils import parsedate_to_datetime

    return parsedate_to_datetime(text if _TIME.search(text) else f"{text} 00:00")
