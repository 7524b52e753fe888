"""Reading a written date part by part. Whatever is left over makes it unreadable, so no zone or hour is ignored."""

import re
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from persum_tools.persian.dates import FIRST_GREGORIAN_YEAR, MONTHS, tehran

_GREGORIAN_MONTHS = (
    "ژانویه|jan|january فوریه|feb|february مارس|مارچ|mar|march آوریل|اپریل|apr|april مه|می|may ژوئن|ژوین|jun|june"
    " ژوئیه|ژوییه|جولای|jul|july اوت|آگوست|اگوست|aug|august سپتامبر|sep|sept|september اکتبر|oct|october"
    " نوامبر|nov|november دسامبر|dec|december"
).split()
_JALALI = {name: number for number, name in enumerate(MONTHS, 1)} | {"امرداد": 5, "ابان": 8, "اذر": 9}
_GREGORIAN = {name: number for number, names in enumerate(_GREGORIAN_MONTHS, 1) for name in names.split("|")}
_MONTH = f"(?P<name>{'|'.join(sorted(_JALALI | _GREGORIAN, key=len, reverse=True))})"
_GAP = r"[\s,،./-]*"
_DAYS = [
    re.compile(rf"(?<![\d:]){pattern}")
    for pattern in (
        rf"(?P<day>\d\d?)(?:st|nd|rd|th|ام|م)??{_GAP}{_MONTH}{_GAP}(?:ماه)?{_GAP}(?:سال )?"
        r"(?P<year>[12]\d\d\d)(?![\d:])",
        rf"\b{_MONTH}{_GAP}(?P<day>\d\d?)(?:st|nd|rd|th)?[\s,،]+(?P<year>[12]\d\d\d)(?![\d:])",
        rf"(?P<year>[12]\d\d\d){_GAP}{_MONTH}{_GAP}(?P<day>\d\d?)(?![\d:])",
        r"(?P<year>[12]\d\d\d) ?(?P<mark>[-/.]) ?(?P<month>\d\d?) ?(?P=mark) ?(?P<day>\d\d?)(?!\d)",
        r"(?P<day>\d\d?)[-/.](?P<month>\d\d?)[-/.](?P<year>[12]\d\d\d)(?P<either_way>)(?!\d)",
    )
]
_COMPACT = re.compile(r"([12]\d\d\d)(\d\d)(\d\d)(?:[t ]?(\d\d)(\d\d)(\d\d)?)?(?![\d.])")
_YEAR_AFTER_TIME = re.compile(r"([a-z]{3} +\d\d?) (\d\d:\d\d:\d\d.*) (\d{4})$")
_CLOCK = re.compile(r"(?<![\d:+])(\d\d?) ?: ?(\d\d?)(?::(\d\d?)(?:[.,]\d+)?)?(?!\d)|(?<=ساعت )(\d\d?)(?![\d:.])")
_HALF = re.compile(
    r"(?<![^\W\d])(?:(?P<am>a\.?m\.?|ق\.? ?ظ|صبح|بامداد|(?:قبل|پیش) ?از ?ظهر)"
    r"|(?P<night>(?:نیمه ?)?شب)|p\.?m\.?|ب\.? ?ظ|بعد ?از ?ظهر|عصر|غروب|(?P<noon>ظهر))(?!\w)"
)
_OFFSET = re.compile(r"(?:(?:gmt|utc) ?([-+])(\d\d?)|([-+])(\d\d))(?::?(\d\d))?(?![\d:])(?: ?\([^()]*\)| [a-z]{3,4}$)?")
_ZONE_NAME = re.compile(r"(?i)\[?\b([a-z]+/[a-z_]+)\]?")
_ZONE_HOURS = {"irst": 3.5, "irdt": 4.5, "cet": 1, "cest": 2, "est": -5, "edt": -4, "pst": -8, "pdt": -7}
_ZONE_HOURS |= {"cdt": -5, "mst": -7, "mdt": -6} | dict.fromkeys(("z", "ut", "utc", "gmt", "گرینویچ"), 0)
_ZONE = re.compile(rf"(?<![^\W\d])(?:{'|'.join(_ZONE_HOURS)})(?!\w)")
_SAYS_NOTHING = re.compile(
    r"(?:[\s,،.:|/()\[\]–—ـ·•@_-]|(?:یک|دو|سه|چهار|پنج)? ?شنبه|جمعه|تاریخ|زمان|انتشار|ارسال|درج|خبر"
    r"|منتشر شده|ساعت|روز|در"
    r"|به وقت(?: تهران| ایران)?|(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|published|on|at|t)*+"
)
_TWO_DIGIT_YEAR = re.compile(r"^([a-z]{3}, \d\d? [a-z]{3} )(\d\d) ")


def read_date(text: str) -> datetime:
    """`text` has plain letters and ASCII digits. Raises ValueError."""
    zone, text = _take_zone_name(text)
    text = " ".join(text.lower().replace("\u200c", " ").replace("−", "-").split())
    text = _TWO_DIGIT_YEAR.sub(r"\g<1>20\2 ", _YEAR_AFTER_TIME.sub(r"\1 \3 \2", text))
    if compact := _COMPACT.match(text):
        text = "{}-{}-{} {}:{}:{}".format(*compact.groups("00")) + text[compact.end() :]
    day, text = _take_day(text)
    while day and any(pattern.search(text) for pattern in _DAYS):  # sites give the day in both calendars
        other, text = _take_day(text)
        day = day if other == day else None
    clock, text = _take_clock(text)
    offset, text = _take_offset(text)
    if day is None or not _SAYS_NOTHING.fullmatch(text):
        raise ValueError("a part of the date is not understood")
    return datetime.combine(day, clock, offset or zone or tehran())


def date_in(line: str) -> str | None:
    """The day in a line with other words, and any time of day. The line has plain letters and ASCII digits."""
    line = line.lower().replace("\u200c", " ")
    found = min(filter(None, (pattern.search(line) for pattern in _DAYS)), key=re.Match.start, default=None)
    if found is None:
        return None
    rest = _without(line, found)
    clock = _CLOCK.search(rest)
    half = clock and _HALF.match(rest[clock.end() :].lstrip())
    return " ".join(part[0] for part in (found, clock, half) if part)


def _without(text: str, found: re.Match[str]) -> str:
    return f"{text[: found.start()]} {text[found.end() :]}"


def _take_day(text: str) -> tuple[date | None, str]:
    found = next(filter(None, (pattern.search(text) for pattern in _DAYS)), None)
    if found is None:
        return None, text
    parts = found.groupdict()
    year, day = int(parts["year"]), int(parts["day"])
    is_jalali = year < FIRST_GREGORIAN_YEAR
    month = (_JALALI if is_jalali else _GREGORIAN).get(parts["name"], 0) if "name" in parts else int(parts["month"])
    if "either_way" in parts and not is_jalali:
        if day != month and max(day, month) <= 12:
            raise ValueError("day and month could be either way round")
        month, day = sorted((day, month))
    if is_jalali:
        import jdatetime

        return jdatetime.date(year, month, day).togregorian(), _without(text, found)
    return date(year, month, day), _without(text, found)


def _take_clock(text: str) -> tuple[time, str]:
    if (found := _CLOCK.search(text)) is None:
        return time(), text
    hour, minute, second = int(found[1] or found[4]), int(found[2] or 0), int(found[3] or 0)
    text = _without(text, found)
    if half := _HALF.search(text):
        if hour <= 12:
            is_early = half["am"] or (half["night"] and hour % 12 < 5) or (half["noon"] and 10 <= hour < 12)
            hour = hour % 12 + (0 if is_early else 12)
        text = _without(text, half)
    return time(hour, minute, second), text


def _take_offset(text: str) -> tuple[tzinfo | None, str]:
    if found := _OFFSET.search(text):
        size = timedelta(hours=int(found[2] or found[4]), minutes=int(found[5] or 0))
        return timezone(-size if "-" in (found[1], found[3]) else size), _without(text, found)
    if found := _ZONE.search(text):
        return timezone(timedelta(hours=_ZONE_HOURS[found[0]])), _without(text, found)
    return None, text


def _take_zone_name(text: str) -> tuple[tzinfo | None, str]:
    if (found := _ZONE_NAME.search(text)) is None:
        return None, text
    try:
        return ZoneInfo(found[1]), _without(text, found)
    except ZoneInfoNotFoundError as error:
        raise ValueError("unknown zone") from error
