"""A caller's values and keywords, turned into the plain values and checked options that the stages take.

Data frames and numpy's values are known by their methods, so PerSum need not import pandas, Polars or Arrow.
"""

import os
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import Field, fields
from datetime import date
from functools import lru_cache
from typing import Any, Generic, Protocol, TypeVar, get_args

from persum_tools.core.errors import OptionError, RecordError
from persum_tools.core.options import Flags, Options, about, unknown

T = TypeVar("T")

# The classes of options whose fields a function takes as keywords.
Kinds = Sequence[type[Options]]

# The types that need no conversion. A float does, since it may be NaN.
_AS_THEY_ARE = (str, int, bool, type(None))

# How many different sets of options `Reuse` remembers.
_MOST_KEPT = 32


class ArrowTable(Protocol):
    def column(self, name: str, /) -> Any: ...


# Dicts, or a table of pandas, Polars, Arrow or Hugging Face.
Records = Iterable[Any] | ArrowTable


def plain(value: Any) -> Any:
    """Give a value in the types of JSON, and do the same for all that it contains.

    NaN, NA and NaT become None, a date or a path becomes its text, and numpy's values become Python's. Anything else,
    such as a function, is returned as it is.
    """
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
    """Say whether a value is one of the ways in which a data frame holds an empty cell."""
    kind = type(value).__name__
    is_scalar = isinstance(value, float) or getattr(value, "ndim", None) == 0
    # Only NaN differs from itself.
    return kind in ("NAType", "NaTType") or (is_scalar and bool(value != value))


def rows_of(given: Any) -> Iterator[Mapping[str, Any]]:
    """Yield each row of a list of dicts or of a table, as a mapping from the names of its columns."""
    if isinstance(given, str | os.PathLike | Mapping):
        remedy = "put it in a list" if isinstance(given, Mapping) else "for a file, pass read(path)"
        raise RecordError(f"records are a list of dicts or a DataFrame, not a {type(given).__name__}; {remedy}")
    if hasattr(given, "itertuples"):  # pandas
        if given.index.name is not None and given.index.name not in given.columns:
            given = given.reset_index()
        given = given.rename(columns=str).to_dict("records")
    elif hasattr(given, "iter_rows"):  # Polars
        given = given.iter_rows(named=True)
    elif hasattr(given, "column"):  # Arrow
        columns = {name: given.column(name).to_pylist() for name in given.column_names}
        given = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    for number, row in enumerate(given, 1):
        if not isinstance(row, Mapping):
            raise RecordError(f"record {number} is a {type(row).__name__}; give a list of dicts or a DataFrame")
        yield row


def text_of(value: object, function: str) -> str:
    """Give the text that was passed to the API's `function`. An empty cell of a data frame is an empty text."""
    if not isinstance(value, str) and not is_missing(value):
        raise RecordError(f"{function} takes a string, not a {type(value).__name__}; for many, use {function}_records")
    return str(value) if isinstance(value, str) else ""


def flags_of(options: Flags, kinds: Kinds) -> Flags:
    """Check a caller's keywords against the classes of options, and give them as the command line would.

    A keyword that is None is left out. A list will do where a flag takes commas, and one value where a flag may be
    repeated.
    """
    declared = _declared(kinds)
    for name in options:
        if name not in declared:
            raise OptionError(unknown("option", name, sorted(declared)))
    flags = {name: value for name, value in plain(options).items() if value is not None}
    for name, value in flags.items():
        types = get_args(declared[name].type) or (declared[name].type,)
        if list[str] in types and isinstance(value, str):
            flags[name] = [value]
        elif str in types and isinstance(value, list):
            flags[name] = ",".join(map(str, value))
    for kind in kinds:
        kind.of(flags)  # making the options checks them
    return flags


class Reuse(Generic[T]):
    """A cache of what `make(**options)` gives, so that a function called once a document checks its options once.

    Nothing is kept for options that name a file, since the file may change between calls.
    """

    def __init__(self, make: Callable[..., T], kinds: Kinds) -> None:
        self._make, self._kept = make, lru_cache(maxsize=_MOST_KEPT, typed=True)(make)
        self._files = {name for name, declared in _declared(kinds).items() if about(declared).metavar == "FILE"}

    def made(self, options: Flags) -> T:
        """Give the object for these options, which is the one from an earlier call where that is safe."""
        frozen = {name: tuple(value) if type(value) is list else value for name, value in options.items()}
        can_keep = self._files.isdisjoint(options) and all(isinstance(value, Hashable) for value in frozen.values())
        return self._kept(**frozen) if can_keep else self._make(**options)


def _declared(kinds: Kinds) -> dict[str, Field[Any]]:
    """Give the fields of all these classes of options, by name."""
    return {declared.name: declared for kind in kinds for declared in fields(kind)}
