"""--since: leaving out older articles."""

import re
from datetime import UTC, datetime, timedelta

from persum_tools.core.document import Document
from persum_tools.core.errors import OptionError, RecordError
from persum_tools.persian.dates import date_of, has_time_of_day, parse_date

_AGE = re.compile(r"(\d{1,4}(?:\.\d+)?) ?([mhdw])")
_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


def cutoff(since: str) -> datetime:
    if age := _AGE.fullmatch(since):
        return datetime.now(UTC) - timedelta(**{_UNITS[age[2]]: float(age[1])})
    if moment := parse_date(since):
        return moment
    raise OptionError(f"--since cannot be {since!r}; give an age such as 90m, 24h or 7d, or a date such as 1405/10/11")


def is_recent(document: Document, earliest: datetime) -> bool:
    """A day with no time counts whole. Failing a date, a whole file goes by when it was saved; a record stays."""
    if moment := date_of(document.extra):
        return moment >= earliest if has_time_of_day(moment) else moment + timedelta(days=1) > earliest
    if document.origin.is_whole_file:
        return (document.origin.file_time or 0) >= earliest.timestamp()
    if written := document.extra.get("date"):
        raise RecordError(f"the date {written!r} is unreadable or ambiguous; write it year first, as 1405/10/11")
    return True
