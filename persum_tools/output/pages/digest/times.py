"""Days and times as a digest writes them: in the Jalali calendar, by Tehran's clock, and no longer than need be."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from persum_tools.persian.characters import persian_digits
from persum_tools.persian.dates import MONTHS, has_time_of_day, tehran

# From Monday, as `date.weekday` counts them.
_WEEKDAYS = ("دوشنبه", "سه‌شنبه", "چهارشنبه", "پنجشنبه", "جمعه", "شنبه", "یکشنبه")

# How far apart the dates of one input may lie when the computer's clock cannot vouch for any of them.
_LONGEST_SPREAD = timedelta(days=365)


class Jalali(NamedTuple):
    """The three parts of a date, each as it is written."""

    day: str
    month: str
    year: str


class Known(NamedTuple):
    """What a heading has already told the reader, so that a time under it need not say it again."""

    day: date | None = None
    year: str | None = None


def day_of(moment: datetime) -> date:
    """Give the day on which a moment falls in Tehran."""
    return moment.astimezone(tehran()).date()


def today() -> date:
    return day_of(datetime.now(UTC))


@lru_cache(maxsize=1024)
def jalali(day: date) -> Jalali:
    import jdatetime

    converted = jdatetime.date.fromgregorian(date=day)
    return Jalali(persian_digits(converted.day), MONTHS[converted.month - 1], persian_digits(converted.year))


def known_on(day: date) -> Known:
    """Give what a reader knows under a heading that names this day."""
    return Known(day, jalali(day).year)


def with_weekday(day: date) -> str:
    """Write a day as «شنبه ۱۲ دی ۱۴۰۵»."""
    return " ".join([_WEEKDAYS[day.weekday()], *jalali(day)])


def period(first: date, last: date) -> str:
    """Write a run of days as «۵ تا ۱۲ دی ۱۴۰۵», with the first day's month and year only where they differ."""
    start, end = jalali(first), jalali(last)
    if start == end:
        return " ".join(end)
    if start.year != end.year:
        opening = " ".join(start)
    elif start.month != end.month:
        opening = f"{start.day} {start.month}"
    else:
        opening = start.day
    return f"{opening} تا {' '.join(end)}"


def when(moment: datetime | None, known: Known) -> str:
    """Write a time without what is known: «۷:۱۵» on a known day, «۱۲ دی ۷:۱۵» in a known year, or else in full."""
    if moment is None:
        return ""
    local = moment.astimezone(tehran())
    clock = persian_digits(f"{local.hour}:{local.minute:02}") if has_time_of_day(moment) else ""
    if clock and local.date() == known.day:
        return clock
    written = jalali(local.date())
    if written.year == known.year:
        return f"{written.day} {written.month} {clock}".strip()
    return f"{' '.join(written)}، {clock}" if clock else " ".join(written)


def credible(times: Iterable[datetime | None]) -> list[datetime]:
    """List the times that may date a digest, which leaves out those after today.

    If there are several and all are after today, it is more likely the computer's clock that is wrong. Those within a
    year of the earliest then count.
    """
    given = [time for time in times if time]
    last_day = today()
    past = [time for time in given if day_of(time) <= last_day]
    if past or len(given) <= 1:
        return past
    horizon = min(given) + _LONGEST_SPREAD
    return [time for time in given if time <= horizon]
