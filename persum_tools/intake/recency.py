"""--since and --until: keeping only the articles of a period.

A date without a time stands for its whole day, in an option as in an article. So `--since 1405/10/11 --until
1405/10/11` keeps everything from that day, and an article dated only 1405/10/11 is kept by any period that touches it.
"""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property

from persum_tools.core.document import Document, Record
from persum_tools.core.errors import OptionError, RecordError
from persum_tools.core.options import Options, option
from persum_tools.persian.dates import date_of, has_time_of_day, parse_date

# An age, such as 90m or 1.5d.
_AGE = re.compile(r"(?P<number>\d{1,4}(?:\.\d+)?) ?(?P<unit>[mhdw])")

# The keyword of timedelta for each unit of an age.
_UNITS = {"m": "minutes", "h": "hours", "d": "days", "w": "weeks"}

# From a day's first moment to its last.
_REST_OF_DAY = timedelta(days=1) - timedelta.resolution


@dataclass(frozen=True)
class PeriodOptions(Options):
    """The period whose articles are read. Either end may be open."""

    since: str | None = option(None, "Leave out articles older than this: an age such as 24h, or a date", "TIME")
    until: str | None = option(None, "Leave out articles newer than this: an age, or a date, which is included", "TIME")

    def check(self) -> None:
        # Reading both ends also fixes them, so that every worker counts an age from the same moment.
        earliest, latest = self.earliest, self.latest
        if earliest and latest and earliest > latest:
            raise OptionError(f"--since {self.since} is later than --until {self.until}; swap them")

    @cached_property
    def earliest(self) -> datetime | None:
        """The first moment of the period."""
        return None if self.since is None else _read_time("--since", self.since)

    @cached_property
    def latest(self) -> datetime | None:
        """The last moment of the period."""
        if self.until is None:
            return None
        moment = _read_time("--until", self.until)
        names_an_hour = ":" in self.until
        return moment if names_an_hour else _end_of(moment)

    @property
    def period_flag(self) -> str | None:
        """The flag that a message about dates should name, or None if no period was asked for."""
        if self.since is not None:
            return "--since"
        return None if self.until is None else "--until"

    def admits(self, document: Document) -> bool:
        """Say whether a document lies in the period.

        A group does if any of its members does, and a record with no date always does. A date that cannot be read
        raises RecordError, since nobody can tell on which side it falls.
        """
        if self.period_flag is None:
            return True
        if moments := _moments(document):
            return any(map(self._includes, moments))
        if written := document.extra.get("date"):
            raise RecordError(f"the date {written!r} is unreadable or ambiguous; write it year first, as 1405/10/11")
        return True

    def _includes(self, moment: datetime) -> bool:
        is_too_old = self.earliest is not None and _end_of(moment) < self.earliest
        is_too_new = self.latest is not None and moment > self.latest
        return not (is_too_old or is_too_new)


def is_dated(document: Document) -> bool:
    """Say whether a document has anything for a period to go by, readable or not."""
    return bool(document.extra.get("date") or _moments(document))


def note_file_time(document: Document) -> None:
    """Give a whole file that has no readable date the field `file_time`, which says when it was saved.

    It goes into the record because the later commands of a pipe cannot see the file.
    """
    if not date_of(document.extra):
        saved = datetime.fromtimestamp(int(document.origin.file_time or 0), UTC)
        document.extra["file_time"] = saved.isoformat()


def _read_time(flag: str, value: str) -> datetime:
    """Turn an option's value, an age or a date, into a moment."""
    if age := _AGE.fullmatch(value):
        return datetime.now(UTC) - timedelta(**{_UNITS[age["unit"]]: float(age["number"])})
    if moment := parse_date(value):
        return moment
    raise OptionError(f"{flag} cannot be {value!r}; give an age such as 90m, 24h or 7d, or a date such as 1405/10/11")


def _end_of(moment: datetime) -> datetime:
    """Give the last moment of the day for a date without a time, and any other moment as it is."""
    return moment if has_time_of_day(moment) else moment + _REST_OF_DAY


def _moments(document: Document) -> list[datetime]:
    """List a document's own time or, for a group that has none, the times of its members."""
    if own := _time_of(document.extra):
        return [own]
    times = [_time_of(source.extra) for source in document.sources or ()]
    return [time for time in times if time]


def _time_of(fields: Record) -> datetime | None:
    return date_of(fields) or date_of({"date": fields.get("file_time")})
