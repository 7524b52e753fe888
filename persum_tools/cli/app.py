"""The commands as typer applications. Typer splits the command line and writes the help.

Typer learns a command's flags from the signature of a function. PerSum declares them as the fields of options classes,
which the Python API shares, so a signature is made from those. The same classes check the values. Typer is therefore
asked only for what was typed, since its own checks would load pydantic, which takes longer than summarizing an article.
"""

import io
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from inspect import Parameter, Signature
from typing import Any, NamedTuple

import typer

from persum_tools.cli.command import Command, Flag
from persum_tools.cli.commands import SUMMARIES
from persum_tools.cli.subjects import flags_by_subject
from persum_tools.core.errors import OptionError

_ABOUT = "About"
_HELP = Flag(("-h", "--help"), "Show this page.", "help", value=True)
_VERSION = Flag(("--version",), "Show the version.", "version", value=True)
_COMPLETION = Flag(("--completion",), "Print the completion script for bash, zsh or fish.", "", str, metavar="SHELL")
_MAN = Flag(("--man",), "Write the man pages there.", "", str, metavar="FOLDER")

_FILES_HELP = "Each FILE is a file, a folder, or - for stdin, which is the default."
_OVERVIEW = "Summarize Persian documents and evaluate summaries. `persum rank` is `persum-rank`."
_OVERVIEW_EXAMPLE = """\
persum-summarize article.txt
cat article.txt | persum-split | persum-rank --pagerank --format text"""


class UnknownFlagError(OptionError):
    """A flag that the program does not have."""

    def __init__(self, program: str, flag: str) -> None:
        super().__init__(f"there is no flag {flag}; see {program} --help")
        self.flag = flag


class CommandLine(NamedTuple):
    """What a user typed."""

    # By each flag's long name: True if it takes no value, a list of strings if it repeats, and else a string.
    flags: dict[str, Any]
    # The words that are not flags or their values.
    words: list[str]


class Program:
    """`persum` or one of its commands."""

    def __init__(self, name: str, app: typer.Typer, flags: Sequence[Flag], example: str) -> None:
        self._name = name
        self._flags = flags
        self._example = example
        self._command = typer.main.get_command(app)
        self._context = typer.Context(self._command, info_name=name, help_option_names=[])

    def parse(self, arguments: list[str]) -> CommandLine:
        """Split the arguments into flags and other words, or raise OptionError for a flag that is wrongly used."""
        try:
            values, words, _ = self._command.make_parser(self._context).parse_args(list(arguments))
        except typer.TyperException as error:
            raise self._explain(error) from error
        typed = {flag.long_name: values[_identifier(flag)] for flag in self._flags if _identifier(flag) in values}
        return CommandLine(typed, words)

    def help(self) -> str:
        """Return the page for --help, which opens with an example."""
        with redirect_stdout(io.StringIO()) as printed:  # typer prints its panels, but returns plain help
            returned = self._context.get_help()
        example = [f"  {line}" for line in self._example.splitlines()]
        page = [line.rstrip() for line in (printed.getvalue() + returned).splitlines()]
        return "\n".join(["Example:", *example, *page]).rstrip()

    def _explain(self, error: typer.TyperException) -> OptionError:
        flag = getattr(error, "option_name", None)
        if flag and not any(flag in known.names for known in self._flags):
            return UnknownFlagError(self._name, flag)
        return OptionError(f"{error.message.rstrip('.')}; see {self._name} --help")


def command_program(name: str, command: Command) -> Program:
    """Return `persum-NAME`."""
    panels = flags_by_subject(name, command) | {_ABOUT: [_HELP, _VERSION]}
    app = typer.Typer(add_completion=False)
    description = f"{command.description} {_FILES_HELP}"
    app.command(help=description, options_metavar="[OPTIONS] [FILE]...")(_function_taking(panels))
    flags = [flag for members in panels.values() for flag in members]
    return Program(f"persum-{name}", app, flags, command.example)


def overview_program() -> Program:
    """Return `persum` itself, which lists the commands without loading them."""
    flags = [_COMPLETION, _MAN, _VERSION, _HELP]
    app = typer.Typer(add_completion=False, subcommand_metavar="COMMAND [OPTIONS] [FILE]...", options_metavar="")
    app.callback(help=_OVERVIEW)(_function_taking({"Options": flags}))
    for name, summary in SUMMARIES.items():
        app.command(name, help=summary)(_function_taking({}))
    return Program("persum", app, flags, _OVERVIEW_EXAMPLE)


def _function_taking(panels: dict[str, list[Flag]]) -> Callable[..., None]:
    """Return a function with a parameter for each flag, for typer to read. `panels` has the flags by heading."""

    def function(**_values: Any) -> None:
        """Nothing calls this."""

    parameters = [_parameter(flag, panel) for panel, flags in panels.items() for flag in flags]
    function.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    function.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return function


def _parameter(flag: Flag, panel: str) -> Parameter:
    text = flag.help.replace("[", r"\[")  # typer would take a bracket for markup
    declaration = typer.Option(None, *flag.names, help=text, metavar=flag.metavar or "", rich_help_panel=panel)
    kind = list[str] if flag.repeats else flag.kind
    return Parameter(_identifier(flag), Parameter.KEYWORD_ONLY, default=declaration, annotation=kind)


def _identifier(flag: Flag) -> str:
    """Return a Python name for a flag. It keeps the leading dashes as underscores, since `from` is a keyword."""
    return flag.long_name.replace("-", "_")
