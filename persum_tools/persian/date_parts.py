"""Reading a written date part by part.

The zone, the day, the time of day and the offset are each found and taken out of the text. What is left must say
nothing, or the date is unreadable, so no zone or hour is ever ignored. In «شنبه 12 دی 1405 ساعت 7:15 عصر», the day is
«12 دی 1405» and the time is «7:15 عصر», which leaves only the weekday and «ساعت».

All text here has standard letters and ASCII digits.
"""

import re
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from persum_tools.persian.calendars import FIRST_GREGORIAN_YEAR, month_numbers, tehran
from persum_tools.persian.characters import ZWNJ
from persum_tools.persian.lexicon import entries


def _any_of(words: list[str] | tuple[str, ...]) -> str:
    """Return a pattern for any of the words. The longest come first, so that none is matched only in part."""
    return "|".join(sorted(words, key=len, reverse=True))


_JALALI_MONTHS = month_numbers("jalali-months")
_GREGORIAN_MONTHS = month_numbers("gregorian-months")

_DAY = r"(?P<day>\d\d?)"
_MONTH = r"(?P<month>\d\d?)"
_MONTH_NAME = f"(?P<name>{_any_of([*_JALALI_MONTHS, *_GREGORIAN_MONTHS])})"
_YEAR = r"(?P<year>[12]\d\d\d)"
# What may stand between the parts of a day.
_GAP = r"[\s,،./-]*"
# A day neither starts nor ends within a longer number or a time.
_START = r"(?<![\d:])"
_END = r"(?![\d:])"

# «12ام دی ماه سال 1405» or "2nd Jan 2027".
_DAY_NAME_YEAR = re.compile(
    rf"{_START}{_DAY}(?:st|nd|rd|th|ام|م)??{_GAP}{_MONTH_NAME}{_GAP}(?:ماه)?{_GAP}(?:سال )?{_YEAR}{_END}"
)
# "Jan 2nd, 2027".
_NAME_DAY_YEAR = re.compile(rf"{_START}\b{_MONTH_NAME}{_GAP}{_DAY}(?:st|nd|rd|th)?[\s,،]+{_YEAR}{_END}")
# "2027-Jan-02".
_YEAR_NAME_DAY = re.compile(rf"{_START}{_YEAR}{_GAP}{_MONTH_NAME}{_GAP}{_DAY}{_END}")
# "1405/10/12".
_YEAR_FIRST = re.compile(rf"{_START}{_YEAR} ?(?P<mark>[-/.]) ?{_MONTH} ?(?P=mark) ?{_DAY}(?!\d)")
# "12/10/1405". With a Gregorian year, the month may come first.
_YEAR_LAST = re.compile(rf"{_START}{_DAY}[-/.]{_MONTH}[-/.]{_YEAR}(?!\d)")
# The ways to write a day, in the order in which they are tried.
_DAY_FORMS = (_DAY_NAME_YEAR, _NAME_DAY_YEAR, _YEAR_NAME_DAY, _YEAR_FIRST, _YEAR_LAST)

# "20270102" or "20270102t071500".
_COMPACT = re.compile(r"([12]\d\d\d)(\d\d)(\d\d)(?:[t ]?(\d\d)(\d\d)(\d\d)?)?(?![\d.])")
# "jan 2 07:15:00 +0330 2027", as Unix's `date` writes it.
_YEAR_AFTER_TIME = re.compile(r"(?P<day>[a-z]{3} +\d\d?) (?P<time>\d\d:\d\d:\d\d.*) (?P<year>\d{4})$")
# "sat, 02 jan 27 ", as old feeds write it.
_TWO_DIGIT_YEAR = re.compile(r"^(?P<day>[a-z]{3}, \d\d? [a-z]{3} )(?P<year>\d\d) ")

# "7:15", "07:15:30.5", or the hour alone in «ساعت 7».
_CLOCK = re.compile(
    r"(?<![\d:+])(?P<hour>\d\d?) ?: ?(?P<minute>\d\d?)(?::(?P<second>\d\d?)(?:[.,]\d+)?)?(?!\d)"
    r"|(?<=ساعت )(?P<lone_hour>\d\d?)(?![\d:.])"
)
# A word that tells which half of the day is meant. Those outside the named groups mean the afternoon or evening.
_HALF_OF_DAY = re.compile(
    r"(?<![^\W\d])(?:"
    r"(?P<morning>a\.?m\.?|ق\.? ?ظ|صبح|بامداد|(?:قبل|پیش) ?از ?ظهر)"
    r"|(?P<night>(?:نیمه ?)?شب)"
    r"|p\.?m\.?|ب\.? ?ظ|بعد ?از ?ظهر|عصر|غروب"
    r"|(?P<noon>ظهر)"
    r")(?!\w)"
)

# "+03:30" or "gmt+3", perhaps followed by the zone's name.
_OFFSET = re.compile(
    r"(?:(?:gmt|utc) ?(?P<gmt_hours>[-+]\d\d?)|(?P<hours>[-+]\d\d))(?::?(?P<minutes>\d\d))?(?![\d:])"
    r"(?: ?\([^()]*\)| [a-z]{3,4}$)?"
)
# "Asia/Tehran", perhaps in square brackets.
_ZONE_NAME = re.compile(r"(?i)\[?\b(?P<name>[a-z]+/[a-z_]+)\]?")
# The hours ahead of UTC, for the abbreviations that name only one zone.
_ZONE_HOURS = {
    "z": 0,
    "ut": 0,
    "utc": 0,
    "gmt": 0,
    "گرینویچ": 0,
    "irst": 3.5,
    "irdt": 4.5,
    "cet": 1,
    "cest": 2,
    "est": -5,
    "edt": -4,
    "cdt": -5,
    "mst": -7,
    "mdt": -6,
    "pst": -8,
    "pdt": -7,
}
_ZONE_ABBREVIATION = re.compile(rf"(?<![^\W\d])(?:{'|'.join(_ZONE_HOURS)})(?!\w)")

_PUNCTUATION = r"[\s,،.:|/()\[\]–—ـ·•@_-]"
_PERSIAN_WEEKDAY = "(?:یک|دو|سه|چهار|پنج)? ?شنبه|جمعه"
_ENGLISH_WEEKDAY = "(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?"
# What may be left once the parts are taken out. The "t" is the one that ISO 8601 puts before the time.
_SAYS_NOTHING = re.compile(
    f"(?:{_PUNCTUATION}|{_PERSIAN_WEEKDAY}|{_ENGLISH_WEEKDAY}|{_any_of(entries('date-labels'))}|t)*+"
)


def read_date(text: str) -> datetime:
    """Return the moment that the text gives, in Tehran's time if it names no zone.

    ValueError is raised if the text has no day, is ambiguous, or has a part that is not understood.
    """
    zone, text = _take_zone_name(text)
    day, text = _take_days(_in_usual_form(text))
    clock, text = _take_clock(text)
    offset, text = _take_offset(text)
    if not _SAYS_NOTHING.fullmatch(text):
        raise ValueError("a part of the date is not understood")
    return datetime.combine(day, clock, offset or zone or tehran())


def date_in(line: str) -> str | None:
    """Return the first day in a line that has other words too, with any time of day, or None if it has no day."""
    line = line.lower().replace(ZWNJ, " ")
    days = _find_days(line)
    if not days:
        return None
    day = min(days, key=re.Match.start)
    parts = [day[0]]
    rest = _without(line, day)
    if clock := _CLOCK.search(rest):
        parts.append(clock[0])
        if half := _HALF_OF_DAY.match(rest[clock.end() :].lstrip()):
            parts.append(half[0])
    return " ".join(parts)


def _in_usual_form(text: str) -> str:
    """Return the text in lower case with single spaces, and with the rarer layouts rewritten as common ones."""
    text = " ".join(text.lower().replace(ZWNJ, " ").replace("−", "-").split())
    text = _YEAR_AFTER_TIME.sub(r"\g<day> \g<year> \g<time>", text)
    text = _TWO_DIGIT_YEAR.sub(r"\g<day>20\g<year> ", text)
    if compact := _COMPACT.match(text):
        text = "{}-{}-{} {}:{}:{}".format(*compact.groups("00")) + text[compact.end() :]
    return text


def _without(text: str, found: re.Match[str]) -> str:
    return f"{text[: found.start()]} {text[found.end() :]}"


def _find_days(text: str) -> list[re.Match[str]]:
    """Return the first match of each way to write a day that the text has."""
    matches = (form.search(text) for form in _DAY_FORMS)
    return [found for found in matches if found]


def _take_days(text: str) -> tuple[date, str]:
    """Return the day and the rest of the text. Sites often give the day in both calendars, and these must agree."""
    days = set()
    while matches := _find_days(text):
        days.add(_to_day(matches[0]))
        text = _without(text, matches[0])
    if len(days) != 1:
        raise ValueError("the date has no day, or several")
    return days.pop(), text


def _to_day(found: re.Match[str]) -> date:
    year, day = int(found["year"]), int(found["day"])
    is_jalali = year < FIRST_GREGORIAN_YEAR
    if name := found.groupdict().get("name"):
        months = _JALALI_MONTHS if is_jalali else _GREGORIAN_MONTHS
        if name not in months:
            raise ValueError("the month and the year are of different calendars")
        month = months[name]
    else:
        month = int(found["month"])
    if is_jalali:
        import jdatetime

        return jdatetime.date(year, month, day).togregorian()
    if found.re is _YEAR_LAST:
        if day != month and max(day, month) <= 12:
            raise ValueError("day and month could be either way round")
        month, day = sorted((day, month))
    return date(year, month, day)


def _take_clock(text: str) -> tuple[time, str]:
    """Return the time of day, which is midnight if there is none, and the rest of the text."""
    found = _CLOCK.search(text)
    if found is None:
        return time(), text
    hour = int(found["hour"] or found["lone_hour"])
    text = _without(text, found)
    if half := _HALF_OF_DAY.search(text):
        hour = _hour_of_24(hour, half)
        text = _without(text, half)
    return time(hour, int(found["minute"] or 0), int(found["second"] or 0)), text


def _hour_of_24(hour: int, half: re.Match[str]) -> int:
    """Return the hour on a 24-hour clock. «2 شب» is 2:00 but «9 شب» is 21:00; «11 ظهر» is 11:00 but «1 ظهر» 13:00."""
    if hour > 12:
        return hour
    if half["night"]:
        is_before_noon = hour % 12 < 5
    elif half["noon"]:
        is_before_noon = hour in (10, 11)
    else:
        is_before_noon = bool(half["morning"])
    return hour % 12 if is_before_noon else hour % 12 + 12


def _take_offset(text: str) -> tuple[tzinfo | None, str]:
    """Return the zone that an offset or an abbreviation gives, or None, and the rest of the text."""
    if found := _OFFSET.search(text):
        hours = found["gmt_hours"] or found["hours"]
        size = timedelta(hours=abs(int(hours)), minutes=int(found["minutes"] or 0))
        return timezone(-size if hours.startswith("-") else size), _without(text, found)
    if found := _ZONE_ABBREVIATION.search(text):
        return timezone(timedelta(hours=_ZONE_HOURS[found[0]])), _without(text, found)
    return None, text


def _take_zone_name(text: str) -> tuple[tzinfo | None, str]:
    """Return the zone that a name such as Asia/Tehran gives, or None, and the rest of the text."""
    found = _ZONE_NAME.search(text)
    if found is None:
        return None, text
    try:
        return ZoneInfo(found["name"]), _without(text, found)
    except ZoneInfoNotFoundError as error:
        raise ValueError("unknown zone") from error
