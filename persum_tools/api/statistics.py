"""Scores and judgements to statistics, and statistics to tables."""

from typing import Any

from persum_tools.api.batches import entries_of, warn
from persum_tools.api.values import Records, flags_of, plain, rows_of
from persum_tools.api.wording import in_python_terms
from persum_tools.core.document import Record
from persum_tools.core.errors import OptionError, RecordError
from persum_tools.core.options import unknown
from persum_tools.evaluation.statistics.observations import AggregateOptions
from persum_tools.intake.fields import FieldOptions
from persum_tools.intake.inputs import describe, record_of
from persum_tools.output.tables import WRITERS
from persum_tools.studies.analysis import Analysis
from persum_tools.studies.judgements import JudgementOptions


@in_python_terms
def stats(records: Records, **options: Any) -> list[Record]:
    """Give the rows that `persum-stats` writes for these records. `study="ratings"` stands for `--ratings`."""
    flags = flags_of(options, (AggregateOptions, JudgementOptions, FieldOptions))
    analysis, fields = Analysis(flags, warn), FieldOptions.of(flags)
    for entry in entries_of(records, fields):
        try:
            analysis.add(record_of(entry), entry.origin)
        except RecordError as error:
            raise RecordError(describe(entry, error, fields)) from None
    return analysis.rows()


@in_python_terms
def table(rows: Records, format: str = "table") -> str:  # noqa: A002
    """Give the rows of `stats` as `persum-stats --format` prints them: `table`, `md`, `latex` or `csv`."""
    if format not in WRITERS:
        raise OptionError(unknown("format", format, WRITERS))
    records = [_without_filling(plain(row)) for row in rows_of(rows)]
    if not all("table" in row for row in records):
        raise RecordError("these are not rows of statistics; pass stats(records)")
    return b"".join(WRITERS[format](records)).decode()


def _without_filling(row: Record) -> Record:
    """Give a row without the empty columns that a data frame added. Its own empty values come with a `reason`."""
    return row if row.get("reason") else {name: value for name, value in row.items() if value is not None}
