"""The chart that opens a digest of several days: a row for each subject, and a bar for each day's articles.

Articles on 1, 2 and 4 Dey give four columns, of which the third is empty. A long gap with no news at all, as one stale
item of a feed makes, is drawn as a single column with no day.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from persum_tools.output.pages.digest.times import day_of, jalali, period

# The chart shows the latest days, and no more than a phone has room for.
_MOST_COLUMNS = 31

# With more columns than this, there is no room for a number over each bar and a day under it.
_MOST_LABELS = 16

# Up to this many days in a row without news each keep their column.
_LONGEST_GAP = 7


class Row(NamedTuple):
    name: str
    # The number of articles in each column.
    counts: list[int]


class Chart(NamedTuple):
    # The day of each column, oldest first, or None for a gap.
    days: list[date | None]
    rows: list[Row]

    @property
    def caption(self) -> str:
        days = [day for day in self.days if day]
        return f"شمار گزارش‌ها در هر روز، {period(days[0], days[-1])}"

    @property
    def is_roomy(self) -> bool:
        """Whether every bar can have its number and its day."""
        return len(self.days) <= _MOST_LABELS

    @property
    def dates(self) -> list[str]:
        """Each column's day and month."""
        return [f"{jalali(day).day} {jalali(day).month}" if day else "…" for day in self.days]

    @property
    def ticks(self) -> list[str]:
        """What stands under each column: its day of the month or, in a crowded chart, that of every other column."""
        ticks = [jalali(day).day if day else "…" for day in self.days]
        return [tick if self.is_roomy or column % 2 == 0 else "" for column, tick in enumerate(ticks)]

    def height(self, count: int, tallest: int) -> int:
        """Scale a count to a bar from 0 to `tallest`. All rows share the scale, and only zero gets no bar."""
        most = max(max(row.counts) for row in self.rows)
        return ceil(tallest * count / most) if count else 0


def chart_of(times_by_subject: Mapping[str, Sequence[datetime]], news_days: Iterable[date]) -> Chart | None:
    """Count each subject's articles on the days from the first of `news_days` to the last.

    A subject with no article on those days has no row, and with no row there is no chart.
    """
    days = _columns(sorted(set(news_days)))[-_MOST_COLUMNS:]
    rows = []
    for name, times in times_by_subject.items():
        per_day = Counter(map(day_of, times))
        counts = [per_day[day] if day else 0 for day in days]
        if any(counts):
            rows.append(Row(name, counts))
    return Chart(days, rows) if rows else None


def _columns(news_days: list[date]) -> list[date | None]:
    """Fill in the days between those that have news, with None in place of a long run of them."""
    columns: list[date | None] = list(news_days[:1])
    for earlier, later in pairwise(news_days):
        empty_days = (later - earlier).days - 1
        if empty_days > _LONGEST_GAP:
            columns.append(None)
        else:
            columns += [earlier + timedelta(days=step) for step in range(1, empty_days + 1)]
        columns.append(later)
    return columns
