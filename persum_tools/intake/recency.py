"""--since: leaving out older articles."""

import re
from datetime import UTC, datetime, timedelta

from persum_tools.core.document import Document, Record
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
    """A day with no time counts whole. A group goes by its newest member, and a record with no date stays."""
    if moments := _moments(document):
        return any(own >= earliest if has_time_of_day(own) else own + timedelta(days=1) > earliest for own in moments)
    if written := document.extra.get("date"):
        raise RecordError(f"the date {written!r} is unreadable or ambiguous; write it year first, as 1405/10/11")
    return True


def is_dated(document: Document) -> bool:
    return bool(document.extra.get("date") or _moments(document))


def note_file_time(document: Document) -> None:
    """A whole file with no readable date goes by when it was saved, which later commands of a pipe cannot see."""
    if not date_of(document.extra):
        saved = datetime.fromtimestamp(int(document.origin.file_time or 0), UTC)
        document.extra["file_time"] = saved.isoformat()


def _moments(document: Document) -> list[datetime]:
    def of(fields: Record) -> datetime | None:
        return date_of(fields) or date_of({"date": fields.get("file_time")})

    if own := of(document.extra):
        return [own]
    return [moment for source in document.sources or () if (moment := of(source.extra))]
