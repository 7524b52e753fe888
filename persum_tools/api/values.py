"""Values as notebooks have them, to those of JSON. Data frames are known by their methods, so pandas is not needed."""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import Field, fields
from datetime import date
from functools import lru_cache
from typing import Any, Generic, Protocol, TypeVar, get_args

from persum_tools.core.errors import OptionError, RecordError
from persum_tools.core.options import Flags, Options, about, unknown

T = TypeVar("T")
Kinds = Sequence[type[Options]]
_AS_THEY_ARE = (str, int, bool, type(None))


class ArrowTable(Protocol):
    def column(self, name: str, /) -> Any: ...


Records = Iterable[Any] | ArrowTable
"""Dicts, or a table of pandas, Polars, Arrow or Hugging Face."""


def plain(value: Any) -> Any:
    """The value in Python's own types, with None for NaN, NA and NaT, and a date as its text."""
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, Mapping):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    if is_missing(value):
        return None
    if isinstance(value, date):
        return value.isoformat()
    if type(value).__name__ == "datetime64":
        return str(value.astype("datetime64[s]"))
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def is_missing(value: Any) -> bool:
    """Whether it is how a data frame holds an empty cell."""
    kind = type(value).__name__
    is_scalar = isinstance(value, float) or getattr(value, "ndim", None) == 0
    return kind in ("NAType", "NaTType") or (is_scalar and bool(value != value))


def rows_of(given: Any) -> Iterator[Mapping[str, Any]]:
    if isinstance(given, str | os.PathLike | Mapping):
        remedy = "put it in a list" if isinstance(given, Mapping) else "for a file, pass read(path)"
        raise RecordError(f"records are a list of dicts or a DataFrame, not a {type(given).__name__}; {remedy}")
    if hasattr(given, "itertuples"):
        is_labelled = given.index.name is not None and given.index.name not in given.columns
        given = (given.reset_index() if is_labelled else given).rename(columns=str).to_dict("records")
    elif hasattr(given, "iter_rows"):
        given = given.iter_rows(named=True)
    elif hasattr(given, "column"):
        columns = {name: given.column(name).to_pylist() for name in given.column_names}
        given = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    for number, row in enumerate(given, 1):
        if not isinstance(row, Mapping):
            raise RecordError(f"record {number} is a {type(row).__name__}; give a list of dicts or a DataFrame")
        yield row


def text_of(value: object, function: str) -> str:
    if not isinstance(value, str) and not is_missing(value):
        raise RecordError(f"{function} takes a string, not a {type(value).__name__}; for many, use {function}_records")
    return str(value) if isinstance(value, str) else ""


def flags_of(options: Flags, kinds: Kinds) -> Flags:
    """Checked options. A list will do where a flag takes commas, and one value where a flag may be repeated."""
    declared = _declared(kinds)
    for name in options.keys() - declared.keys():
        raise OptionError(unknown("option", name, sorted(declared)))
    flags = {name: value for name, value in plain(options).items() if value is not None}
    for name, value in flags.items():
        types = get_args(declared[name].type) or (declared[name].type,)
        if list[str] in types and isinstance(value, str):
            flags[name] = [value]
        elif str in types and isinstance(value, list):
            flags[name] = ",".join(map(str, value))
    for kind in kinds:
        kind.of(flags)
    return flags


class Reuse(Generic[T]):
    """Keeps what `make(**options)` gives for the next call with those options, unless they name a file."""

    def __init__(self, make: Callable[..., T], kinds: Kinds) -> None:
        self._make, self._kept = make, lru_cache(maxsize=32, typed=True)(make)
        self._files = {name for name, declared in _declared(kinds).items() if about(declared).metavar == "FILE"}

    def made(self, options: Flags) -> T:
        frozen = {name: tuple(value) if type(value) is list else value for name, value in options.items()}
        can_keep = self._files.isdisjoint(options) and all(isinstance(value, Hashable) for value in frozen.values())
        return self._kept(**frozen) if can_keep else self._make(**options)


def _declared(kinds: Kinds) -> dict[str, Field[Any]]:
    return {declared.name: declared for kind in kinds for declared in fields(kind)}
