"""What reading and writing dates both need: the months of the two calendars, and Iran's time zone."""

from datetime import tzinfo

from persum_tools.persian.lexicon import entries

# A smaller year is a Jalali one.
FIRST_GREGORIAN_YEAR = 1700
# The standard names of the Jalali months, in order.
MONTHS = [line.split()[0] for line in entries("jalali-months")]


def month_numbers(list_name: str) -> dict[str, int]:
    """Return the month's number, from 1, for each name in a word list that has one month on a line."""
    return {name: number for number, line in enumerate(entries(list_name), 1) for name in line.split()}


def tehran() -> tzinfo:
    from zoneinfo import ZoneInfo

    return ZoneInfo("Asia/Tehran")
