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
# The options that a user named, by field name.
Flags = Mapping[str, Any]


class About(NamedTuple):
    """What there is to know of an option besides its name, type and default."""

    # A sentence for --help, without its full stop. For an option that is true by default, it says what the flag does.
    help: str
    # What the help calls the value. "FILE" also marks a file that is read, and that the output must not replace.
    metavar: str | None = None
    # The flag's spellings, with spaces between, where they do not follow from the option's name.
    flag: str | None = None
    # The values that it may have, each with its meaning.
    choices: Mapping[str, str] | None = None
    # Each choice is also a flag of its own, such as --pagerank.
    switches: bool = False
    # The least and the greatest value.
    between: tuple[float, float] | None = None
    # Whether a value other than the default becomes part of the name of the system.
    names_system: bool = True


def option(default: T, help: str, metavar: str | None = None, **about: Any) -> T:  # noqa: A002
    return field(default=default, metadata={"about": About(help, metavar, **about)})


def about(declared: Field[Any]) -> About:
    """Declare a field of an options class. The other arguments are those of `About`."""
    found: About = declared.metadata["about"]
    return found


def flag_of(declared: Field[Any]) -> str:
    """Return an option's flag, such as --edge-threshold, or --no-stem for an option that is true by default."""
    negation = "no-" if declared.default is True else ""
    return about(declared).flag or f"--{negation}{declared.name.replace('_', '-')}"


def unknown(kind: str, name: object, valid: Any) -> str:
    """Return the message for a name that is not among the valid ones."""
    return f"unknown {kind} {name!r}; choose from {', '.join(map(str, valid))}"


def split_list(text: str) -> list[str]:
    """Return the distinct items of a comma-separated option, in order."""
    return list(dict.fromkeys(filter(None, map(str.strip, text.split(",")))))


@dataclass(frozen=True)
class Options:
    """The base of every set of options. Values are checked on construction."""

    def __post_init__(self) -> None:
        for declared in fields(self):
            value = getattr(self, declared.name)
            if value is not declared.default:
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
        """Return those of the flags that belong to this class and have a value."""
        return {name: value for name, value in flags.items() if name in cls.names() and value is not None}

    @classmethod
    def of(cls, flags: Flags) -> Self:
        """Return the options that these flags set. Flags of other classes are ignored."""
        return cls(**cls.pick(flags))

    def settings(self) -> dict[str, Any]:
        """Return the options that have a value, as a record's `settings` holds them."""
        return self.pick(vars(self))

    def departures(self) -> list[str]:
        """Return the parts of a system's name: one for each option that is not at its default."""
        parts = []
        for declared in fields(self):
            value = getattr(self, declared.name)
            if value != declared.default and about(declared).names_system:
                parts.append(_part_of_name(declared, value))
        return parts


def _part_of_name(declared: Field[Any], value: Any) -> str:
    """Return an option as its flag is spelled without the dashes: "tf", "no-stem" or "neighbors=3"."""
    if about(declared).switches:
        return str(value)
    flag = flag_of(declared).removeprefix("--")
    if declared.type is bool:
        return flag
    if about(declared).metavar == "FILE" and os.path.isabs(value):
        value = _name_of_file(value, file_version(value))
    return f"{flag}={value}"


@lru_cache(maxsize=32)
def _name_of_file(path: str, _version: object) -> str:
    """Return a name that tells nothing of the user's folders. Its checksum keeps two files of one name apart."""
    content = os.fsencode(path)  # for a pipe, or a file that an earlier stage used and that is gone
    if os.path.isfile(path) and os.access(path, os.R_OK):
        with open(path, "rb") as file:
            content = file.read()
    return f"{os.path.basename(path)}@{zlib.crc32(content):08x}"


def _check(declared: Field[Any], value: Any) -> None:
    """Raise OptionError if a value is of the wrong type for its option, or outside its choices or its range."""
    kind: Any = declared.type
    if kind == list[str] | None:
        kind = list | None  # isinstance takes no list[str]
    choices, between = about(declared).choices, about(declared).between
    is_whole_number_for_float = type(value) is int and isinstance(0.0, kind)
    if not (isinstance(value, kind) or is_whole_number_for_float):
        wanted = (*get_args(kind), kind)[0].__name__
        raise OptionError(f"{declared.name} cannot be {value!r}; give a value of type {wanted}")
    if value is None:
        return
    if choices is not None and value not in choices:
        raise OptionError(unknown(flag_of(declared), value, choices))
    if between is not None and not between[0] <= value <= between[1]:
        raise OptionError(f"{flag_of(declared)} cannot be {value}; give a number from {between[0]} to {between[1]:,}")
