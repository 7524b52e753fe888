"""From a command's description to its typer command. Flags are made from the option dataclasses."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import Field, dataclass, field, fields
from typing import Any, NamedTuple, get_args

import typer
from typer.core import TyperCommand

from persum_tools import __version__
from persum_tools.cli.run import OutputOptions, Run
from persum_tools.core.errors import OptionError
from persum_tools.core.options import Options, about, flag_of, unknown
from persum_tools.intake.inputs import InputOptions

_TELLING_EXTENSIONS = (".html", ".md", ".csv", ".graphml")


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


def flags_of(command: Command) -> list[Flag]:
    own = [flag for options in command.options for flag in flags_of_options(options)]
    if names := list(command.formats):
        text = f"The output: {', '.join(names)}. Default: {names[0]}."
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
    yield Flag(names, f"{text}.{default}", info.metavar, kind, declared.name, choices=list(choices))


def parse_and_run(name: str, command: Command, arguments: list[str]) -> int:
    parser = _build(name, command)
    try:
        with parser.make_context(name, arguments) as context:
            return int(parser.invoke(context))
    except typer.Exit as done:
        return done.exit_code
    except Exception as error:
        if hasattr(error, "format_message"):  # typer does not export the base of its usage errors
            raise OptionError(f"{error.format_message().rstrip('.')}; see {name} --help") from error
        raise


def _build(name: str, command: Command) -> Any:
    flags = flags_of(command)

    def invoke(context: typer.Context, files: list[str] | None, version: bool, **values: Any) -> int:
        if version:
            typer.echo(f"{name} {__version__}")
            return 0
        given = _given(flags, [values[f"flag{number}"] for number in range(len(flags))])
        chosen = given.pop("format", None) or _usual_format(command, given.get("output", ""))
        if command.formats and chosen not in command.formats:
            raise OptionError(unknown("--format", chosen, command.formats))
        for options in command.options:
            options.of(given)
        named = [
            given[flag.sets] for flag in flags if flag.metavar == "FILE" and flag.sets in given.keys() - {"output"}
        ]
        read = [path for value in named for path in (value if isinstance(value, list) else [value])]
        run = Run(name, files or [], given, command.formats.get(chosen), read)
        if run.awaits_typing:
            typer.echo(context.get_help())
            return 0
        return run.execute(command.main)

    def parameter(name: str, kind: Any, default: Any) -> inspect.Parameter:
        return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=kind, default=default)

    files = typer.Argument(None, metavar="FILE", help="Files, folders, or - for stdin, the default.")
    parameters = [parameter("context", typer.Context, None), parameter("files", list[str] | None, files)]
    for number, flag in enumerate(flags):
        declared = typer.Option(None, *flag.names, help=flag.help, metavar=flag.metavar, show_default=False)
        parameters.append(parameter(f"flag{number}", flag.kind | None, declared))
    parameters.append(parameter("version", bool, typer.Option(False, "--version", help="Show the version and exit.")))
    invoke.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    invoke.__annotations__ = {}

    class ExampleFirst(TyperCommand):
        def format_help(self, ctx: Any, formatter: Any) -> None:
            formatter.write("Example:\n" + "".join(f"  {line}\n" for line in command.example.splitlines()) + "\n")
            super().format_help(ctx, formatter)

    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    settings = {"help_option_names": ["-h", "--help"], "max_content_width": 110}
    app.command(name, cls=ExampleFirst, help=command.description, context_settings=settings)(invoke)
    return typer.main.get_command(app)


def _usual_format(command: Command, output: str) -> Any:
    extension = output.rpartition(".")[2].lower() if output.lower().endswith(_TELLING_EXTENSIONS) else None
    return extension if extension in command.formats else next(iter(command.formats), None)


def _given(flags: Sequence[Flag], values: Sequence[Any]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    setters: dict[str, str] = {}
    for flag, typed in zip(flags, values, strict=True):
        if typed is not None and typed is not False and typed != []:
            value = flag.value if flag.kind is bool else typed
            if given.setdefault(flag.sets, value) != value:
                raise OptionError(f"{setters[flag.sets]} and {flag.names[0]} contradict each other; give one of them")
            setters[flag.sets] = flag.names[0]
    return given
