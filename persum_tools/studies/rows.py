"""Rows of ratings or answers, as people type them, to judgements."""

import math
import re
import unicodedata
from typing import Any

from persum_tools.core.document import Record
from persum_tools.core.errors import PersumError, RecordError
from persum_tools.core.origin import Origin
from persum_tools.evaluation.statistics.observations import BLANKS
from persum_tools.intake.fields import find
from persum_tools.persian.characters import ascii_digits, plain_word
from persum_tools.studies.judgements import Columns, Judgement
from persum_tools.studies.questionnaire import question_name


def person(name: str) -> str:
    """Give what is left of a name however its owner types it, as علیرضا or as علي رضا. sheets.js does the same."""
    return "".join(_folded(name).split())


def _folded(name: str) -> str:
    """Give a name without the differences of case, digits, letters and a final stop."""
    return plain_word(unicodedata.normalize("NFKC", ascii_digits(name))).casefold().replace("\u200c", " ").rstrip(".")


class JudgementReader:
    """Reads one study's rows, and remembers how each name was first spelled."""

    def __init__(self, columns: Columns, scale: tuple[int, int]) -> None:
        self._key_columns, self._value_column, self._detail_column = columns
        self._scale = scale
        self._spellings: dict[tuple[str, str], str] = {}

    def read(self, record: Record, origin: Origin, exact: frozenset[str] = frozenset()) -> Judgement:
        """Give the judgement in a row.

        The `exact` columns were filled in from the study's key file, so two spellings in them are two names.
        """
        needed = (*self._key_columns, self._value_column)
        # With several columns missing, the file has another layout, and one error serves better than one for each row.
        if sum(find(record, (column,)) is None for column in needed) > 1:
            raise PersumError(
                f"{origin} has {', '.join(record)}; give each {self._value_column} a row, with {', '.join(needed)}"
            )
        key = tuple(self._name(record, column, exact) for column in self._key_columns)
        detail = ascii_digits(_cell(record, self._detail_column, required=False))
        return Judgement(origin, key, self.value(record), detail or None)

    def optional_name(self, record: Record, column: str, exact: frozenset[str]) -> str | None:
        """Give the name in a column, or None if the row has none there."""
        return self._name(record, column, exact) if _cell(record, column, required=False) else None

    def _name(self, record: Record, column: str, exact: frozenset[str]) -> str:
        """Give the name in a column as it was first spelled, so that spellings of one name do not count apart."""
        written = _cell(record, column)
        if not written:
            raise RecordError(f"{column} is blank; fill it in on every row")
        name = ascii_digits(written)
        if column in exact:
            return name
        if column == "question":
            name = question_name(name)
        folded = person(name) if column == "judge" else _folded(name)
        return self._spellings.setdefault((column, folded), name)

    def value(self, record: Record) -> float:
        """Give a row's rating or answer, or NaN if it is blank. Raises RecordError if it is off the scale."""
        written = _cell(record, self._value_column)
        if written.casefold() in BLANKS:
            return math.nan
        low, high = self._scale
        number = re.sub("[٫,]", ".", ascii_digits(plain_word(written))).replace("−", "-")
        if not re.fullmatch(r"[-+]?\d+(\.\d+)?([eE][-+]?\d+)?", number) or not low <= float(number) <= high:
            raise RecordError(
                f"{self._value_column} {written} is not on the scale {low}-{high}; mend it, or set --scale"
            )
        return float(number)


def _cell(record: Record, column: str, *, required: bool = True) -> str:
    """Give a column's value as text on one line, however the column's name is spelled."""
    name = find(record, (column,))
    if name is None and required:
        raise RecordError(f"no {column} column among {', '.join(record)}; name one so")
    value: Any = None if name is None else record[name]
    return "" if value is None else " ".join(unicodedata.normalize("NFC", str(value)).replace("\0", "").split())
