"""How options are declared: once, as dataclass fields that flags, settings, checks and docs all read."""

import os
import zlib
from collections.abc import Mapping
from dataclasses import Field, dataclass, field, fields
from functools import cache, lru_cache
from typing import Any, NamedTuple, Self, TypeVar, get_args

from persum_tools.core.errors import OptionError
from persum_tools.core.files import file_version

T = TypeVar("T")
Flags = Mapping[str, Any]
"""The options that a user named, by field name."""


class About(NamedTuple):
    """What there is to know of an option besides its name, type and default."""

    help: str
    metavar: str | None = None
    flag: str | None = None
    choices: Mapping[str, str] | None = None
    switches: bool = False
    """Each choice is also a flag of its own, such as --pagerank."""
    between: tuple[float, float] | None = None
    names_system: bool = True


def option(default: T, help: str, metavar: str | None = None, **about: Any) -> T:  # noqa: A002
    return field(default=default, metadata={"about": About(help, metavar, **about)})


def about(declared: Field[Any]) -> About:
    found: About = declared.metadata["about"]
    return found


def flag_of(declared: Field[Any]) -> str:
    negation = "no-" if declared.default is True else ""
    return about(declared).flag or f"--{negation}{declared.name.replace('_', '-')}"


def unknown(kind: str, name: object, valid: Any) -> str:
    return f"unknown {kind} {name!r}; choose from {', '.join(map(str, valid))}"


def split_list(text: str) -> list[str]:
    """The distinct items of a comma-separated option."""
    return list(dict.fromkeys(filter(None, map(str.strip, text.split(",")))))


@dataclass(frozen=True)
class Options:
    """The base of every set of options. Values are checked on construction."""

    def __post_init__(self) -> None:
        for declared in fields(self):
            if (value := getattr(self, declared.name)) is not declared.default:
                _check(declared, value)
        self.check()

    def check(self) -> None:
        """Raise OptionError where values contradict each other."""

    @classmethod
    @cache
    def names(cls) -> frozenset[str]:
        return frozenset(declared.name for declared in fields(cls))

    @classmethod
    def pick(cls, flags: Flags) -> dict[str, Any]:
        return {name: value for name, value in flags.items() if name in cls.names() and value is not None}

    @classmethod
    def of(cls, flags: Flags) -> Self:
        return cls(**cls.pick(flags))

    def settings(self) -> dict[str, Any]:
        return self.pick(vars(self))

    def departures(self) -> list[str]:
        """Each option that is not at its default, spelled as its flag is."""
        found = []
        for declared in fields(self):
            if (value := getattr(self, declared.name)) != declared.default and about(declared).names_system:
                flag = flag_of(declared).removeprefix("--")
                if about(declared).metavar == "FILE" and os.path.isabs(value):
                    value = _name_of_file(value, file_version(value))
                spelled = flag if declared.type is bool else f"{flag}={value}"
                found.append(value if about(declared).switches else spelled)
        return found


@lru_cache(maxsize=32)
def _name_of_file(path: str, _version: object) -> str:
    """A name that tells nothing of the user's folders. The checksum keeps two files of one name apart."""
    content = os.fsencode(path)  # for a pipe, or a file that an earlier stage used and that is gone
    if os.path.isfile(path) and os.access(path, os.R_OK):
        with open(path, "rb") as file:
            content = file.read()
    return f"{os.path.basename(path)}@{zlib.crc32(content):08x}"


def _check(declared: Field[Any], value: Any) -> None:
    kind: Any = list | None if declared.type == list[str] | None else declared.type
    choices, between = about(declared).choices, about(declared).between
    if not isinstance(value, kind) and not (type(value) is int and isinstance(0.0, kind)):
        wanted = (*get_args(kind), kind)[0].__name__
        raise OptionError(f"{declared.name} cannot be {value!r}; give a value of type {wanted}")
    if value is None:
        return
    if choices is not None and value not in choices:
        raise OptionError(unknown(flag_of(declared), value, choices))
    if between is not None and not between[0] <= value <= between[1]:
        raise OptionError(f"{flag_of(declared)} cannot be {value}; give a number from {between[0]} to {between[1]:,}")
