"""What a command is, and its flags, which are made from the option dataclasses."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import Field, dataclass, field, fields
from typing import Any, NamedTuple, get_args, get_origin

from persum_tools.cli.run import OutputOptions, Run
from persum_tools.core.options import Options, about, flag_of
from persum_tools.intake.inputs import InputOptions


@dataclass(frozen=True)
class Command:
    main: Callable[[Run], None]
    example: str
    description: str
    options: Sequence[type[Options]] = ()
    formats: Mapping[str, Any] = field(default_factory=dict)
    """What --format can be, the default first, each with the writer that `main` gets as `run.writer`."""


class Flag(NamedTuple):
    names: tuple[str, ...]
    help: str
    metavar: str | None
    kind: type
    sets: str
    """The option that it sets."""
    value: Any = None
    """What it sets the option to, if it takes no value."""
    choices: Sequence[str] = ()
    repeats: bool = False


def flags_of(command: Command) -> list[Flag]:
    own = [flag for options in command.options for flag in flags_of_options(options)]
    if names := list(command.formats):
        text = f"The output: {', '.join(names)}. Default: {names[0]}, or what the name after -o ends in."
        own.append(Flag(("--format",), text, "NAME", str, "format", choices=names))
    return list(
        {flag.names: flag for flag in own + flags_of_options(InputOptions) + flags_of_options(OutputOptions)}.values()
    )


def flags_of_options(options: type[Options]) -> list[Flag]:
    return [flag for declared in fields(options) for flag in _flags_of_field(declared)]


def _flags_of_field(declared: Field[Any]) -> Iterator[Flag]:
    info, names = about(declared), tuple(flag_of(declared).split())
    kind: Any = (*get_args(declared.type), declared.type)[0]
    if kind is bool:
        yield Flag(names, f"{info.help}.", None, bool, declared.name, not declared.default)
        return
    text, choices = info.help, info.choices or {}
    if info.switches:
        for choice, meaning in choices.items():
            default = " The default." if choice == declared.default else ""
            yield Flag((f"--{choice}",), f"{meaning}.{default}", None, bool, declared.name, choice)
        text += ", by name"
    elif choices:
        text += ": " + ", ".join(f"{choice} ({meaning})" if meaning else choice for choice, meaning in choices.items())
    default = "" if declared.default is None or info.switches else f" Default: {declared.default}."
    repeats = get_origin(kind) is list
    yield Flag(
        names, f"{text}.{default}", info.metavar, str if repeats else kind, declared.name, None, list(choices), repeats
    )
