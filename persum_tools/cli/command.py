"""What a command is, and its flags, which are made from the fields of its options classes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import Field, dataclass, field, fields
from typing import Any, NamedTuple, get_args, get_origin

from persum_tools.cli.run import OutputOptions, Run
from persum_tools.core.options import Options, about, flag_of
from persum_tools.intake.inputs import InputOptions


@dataclass(frozen=True)
class Command:
    """One of the persum commands. Each module of `commands/` has one, named COMMAND."""

    main: Callable[[Run], None]
    example: str
    description: str
    # Its options classes, besides those for input and output that every command has.
    options: Sequence[type[Options]] = ()
    # What --format can be, the default first, each with the writer that `main` gets as `run.writer`.
    formats: Mapping[str, Any] = field(default_factory=dict)

    @property
    def all_options(self) -> list[type[Options]]:
        return [*self.options, InputOptions, OutputOptions]


class Flag(NamedTuple):
    """One flag, as the parser, the help, the man pages and the completion scripts all see it."""

    # Its spellings, with the long one last, as in ("-o", "--output").
    names: tuple[str, ...]
    help: str
    # The name of the option that it sets.
    sets: str
    # The type of its value, or bool if it takes none.
    kind: type = bool
    # What it sets the option to, if it takes no value.
    value: Any = None
    # What the help calls its value.
    metavar: str | None = None
    choices: Sequence[str] = ()
    # Whether it may be given several times, for a list of values.
    repeats: bool = False

    @property
    def long_name(self) -> str:
        return self.names[-1]

    @property
    def usage(self) -> str:
        """How a manual shows it, as in "-o, --output FILE"."""
        return f"{', '.join(self.names)} {self.metavar or ''}".rstrip()


def flags_of(command: Command) -> list[Flag]:
    """Return all of a command's flags. One that several of its options classes declare stands once."""
    flags = [flag for options in command.all_options for flag in flags_of_options(options)]
    if names := list(command.formats):
        text = f"The output: {', '.join(names)}. Default: {names[0]}, or what the name after -o ends in."
        flags.append(Flag(("--format",), text, "format", str, metavar="NAME", choices=names))
    return list({flag.names: flag for flag in flags}.values())


def flags_of_options(options: type[Options]) -> list[Flag]:
    """Return the flags of one options class, in the order of its fields."""
    flags = []
    for declared in fields(options):
        flags += _switches(declared)
        flags.append(_own_flag(declared))
    return flags


def _switches(declared: Field[Any]) -> list[Flag]:
    """Return a flag for each choice of an option that asks for them, such as --pagerank for --method pagerank."""
    info = about(declared)
    if not (info.switches and info.choices):
        return []
    flags = []
    for choice, meaning in info.choices.items():
        text = f"{meaning}. The default." if choice == declared.default else f"{meaning}."
        flags.append(Flag((f"--{choice}",), text, declared.name, value=choice))
    return flags


def _own_flag(declared: Field[Any]) -> Flag:
    """Return the flag that is named after an option. If the option is true or false, the flag turns it over."""
    info = about(declared)
    names = tuple(flag_of(declared).split())
    alternatives = get_args(declared.type)
    kind: Any = alternatives[0] if alternatives else declared.type  # the X of `X | None`
    if kind is bool:
        return Flag(names, f"{info.help}.", declared.name, value=not declared.default)
    repeats = get_origin(kind) is list
    return Flag(
        names,
        _help_of(declared),
        declared.name,
        kind=str if repeats else kind,
        metavar=info.metavar,
        choices=list(info.choices or ()),
        repeats=repeats,
    )


def _help_of(declared: Field[Any]) -> str:
    """Return the help of an option that takes a value, with its choices and its default."""
    info = about(declared)
    if info.switches:
        return f"{info.help}, by name."
    text = info.help
    if info.choices:
        choices = [f"{choice} ({meaning})" if meaning else choice for choice, meaning in info.choices.items()]
        text += ": " + ", ".join(choices)
    if declared.default is None:
        return f"{text}."
    return f"{text}. Default: {declared.default}."
