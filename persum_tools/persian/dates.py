"""Dates as news carries them: Jalali or Gregorian, in any digits."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime, tzinfo
from typing import TypeVar

from persum_tools.persian.characters import ascii_digits, persian_digits, plain_word

T = TypeVar("T")
MONTHS = "فروردین اردیبهشت خرداد تیر مرداد شهریور مهر آبان آذر دی بهمن اسفند".split()
FIRST_GREGORIAN_YEAR = 1700

_ISO = re.compile(r"(?:19|20)\d\d-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d)?(?:Z|[-+]\d\d:\d\d)?)?", re.ASCII)
_UNIX_TIME = re.compile(r"(\d{9,10}|1\d{12}(?:\d{3}){0,2})(\.\d+)?")
"""Seconds, or thousandths and finer. Twelve or fourteen digits are a date and a time run together."""
_LONGEST = 200


def tehran() -> tzinfo:
    from zoneinfo import ZoneInfo

    return ZoneInfo("Asia/Tehran")


def date_of(fields: Mapping[str, object]) -> datetime | None:
    return parse_date(fields["date"]) if fields.get("date") else None


def in_date_order(items: Sequence[T], fields_of: Callable[[T], Mapping[str, object]]) -> list[T]:
    """Oldest first if every item has a date, and otherwise as they came."""
    dates = [date for item in items if (date := date_of(fields_of(item)))]
    order = sorted(range(len(items)), key=dates.__getitem__) if len(dates) == len(items) else range(len(items))
    return [items[place] for place in order]


def parse_date(value: object) -> datetime | None:
    """The moment, or None if it is unreadable or ambiguous, as 01/02/2024 is. Without a zone it is Tehran's time."""
    try:
        moment = _read(str(value))
    except (ValueError, OverflowError, OSError):
        return None
    return moment if FIRST_GREGORIAN_YEAR < moment.year < 3000 else None


def find_date(line: str) -> str | None:
    """The date in a line such as «کد خبر: ۱۲۳ | ۱۲ دی ۱۴۰۵ - ۰۹:۳۰», written so that `parse_date` reads it."""
    from persum_tools.persian.date_parts import date_in

    found = date_in(_plain(line))
    return found if found and parse_date(found) else None


def in_jalali(moment: datetime) -> str:
    """As a Persian reader writes it, such as «۱۲ دی ۱۴۰۵، ساعت ۷:۱۵»."""
    import jdatetime

    local = moment.astimezone(tehran())
    day = jdatetime.date.fromgregorian(date=local.date())
    clock = f"، ساعت {local.hour}:{local.minute:02}" if has_time_of_day(moment) else ""
    return persian_digits(f"{day.day} {MONTHS[day.month - 1]} {day.year}{clock}")


def has_time_of_day(moment: datetime) -> bool:
    return (moment.hour, moment.minute, moment.second) != (0, 0, 0)


def _plain(text: str) -> str:
    return ascii_digits(plain_word(unicodedata.normalize("NFKC", text))).strip()


def _read(text: str) -> datetime:
    if _ISO.fullmatch(text):
        moment = datetime.fromisoformat(text)
        return moment if moment.tzinfo else moment.replace(tzinfo=tehran())
    if len(text := _plain(text)) > _LONGEST:
        raise ValueError("too long for a date")
    if found := _UNIX_TIME.fullmatch(text):
        return datetime.fromtimestamp(float(text) / 10 ** max(0, len(found[1]) - 10), UTC)
    from persum_tools.persian.date_parts import read_date

    return read_date(text)
