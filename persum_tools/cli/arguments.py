"""From a command line to a run."""

import os
from argparse import ArgumentError, ArgumentParser
from collections.abc import Sequence
from typing import Any

from persum_tools import __version__
from persum_tools.cli.command import Command, Flag, flags_of
from persum_tools.cli.commands import SUMMARIES, load
from persum_tools.cli.run import Run
from persum_tools.core.errors import OptionError
from persum_tools.core.options import unknown
from persum_tools.output.files import compression_of

_FORMAT_BY_EXTENSION = {
    **{
        name: name for name in ("jsonl", "html", "eml", "md", "csv", "tsv", "graphml", "pdf", "docx", "xlsx", "parquet")
    },
    "json": "jsonl",
    "ndjson": "jsonl",
    "htm": "html",
    "markdown": "md",
    "tex": "latex",
}
"""Also those that nothing writes: such a name is refused, not given to a file of another format."""


def parse_and_run(name: str, arguments: list[str]) -> int:
    command, program = load(name), f"persum-{name}"
    flags = flags_of(command)
    files, given = _parse(program, flags, arguments)
    if given.pop("version", False):
        print(f"{program} {__version__}", flush=True)
        return 0
    if given.pop("help", False):
        return _show_help(name, command)
    writer = _writer(command, given.pop("format", None), given.get("output", ""))
    for options in command.options:
        options.of(given)
    named = [given[flag.sets] for flag in flags if flag.metavar == "FILE" and flag.sets in given.keys() - {"output"}]
    read = [path for value in named for path in (value if isinstance(value, list) else [value])]
    run = Run(program, files, given, writer, read)
    return _show_help(name, command) if run.awaits_typing else run.execute(command.main)


def _show_help(name: str, command: Command) -> int:
    from persum_tools.cli.help import help_text

    print(help_text(name, command), flush=True)
    return 0


def _parse(program: str, flags: Sequence[Flag], arguments: list[str]) -> tuple[list[str], dict[str, Any]]:
    """The files, and the value of each option that was named. Files and flags may come in any order."""
    flags = [*flags, Flag(("-h", "--help"), "", None, bool, "help", True)]
    flags.append(Flag(("--version",), "", None, bool, "version", True))
    parser = ArgumentParser(program, add_help=False, allow_abbrev=False, exit_on_error=False)
    for flag in flags:
        action = "store_true" if flag.kind is bool else "append" if flag.repeats else "store"
        parser.add_argument(*flag.names, dest=flag.names[-1], action=action, default=None)
    end = arguments.index("--") if "--" in arguments else len(arguments)
    try:
        typed, rest = parser.parse_known_args(arguments[:end])
    except ArgumentError as error:
        raise OptionError(f"{error.argument_name}: {error.message}; see {program} --help") from error
    for word in rest:
        if word.startswith("-") and word != "-":
            raise OptionError(_no_such_flag(program, word.partition("=")[0], flags))
    return rest + arguments[end + 1 :], _given(flags, vars(typed))


def _given(flags: Sequence[Flag], typed: dict[str, Any]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    setters: dict[str, str] = {}
    for flag in flags:
        if (text := typed[flag.names[-1]]) is not None:
            value = _value(flag, text)
            if flag.sets in given and given[flag.sets] != value:
                raise OptionError(f"{setters[flag.sets]} and {flag.names[0]} contradict each other; give one of them")
            given[flag.sets], setters[flag.sets] = value, flag.names[0]
    return given


def _value(flag: Flag, text: Any) -> Any:
    if flag.kind not in (int, float):
        return flag.value if flag.kind is bool else text
    try:
        return flag.kind(text)
    except ValueError as error:
        wanted = "a whole number" if flag.kind is int else "a number, such as 0.3"
        raise OptionError(f"{flag.names[0]} cannot be {text!r}; give {wanted}") from error


def _no_such_flag(program: str, word: str, flags: Sequence[Flag]) -> str:
    from difflib import get_close_matches

    owners = [f"persum-{name}" for name in SUMMARIES if any(word in flag.names for flag in flags_of(load(name)))]
    close = get_close_matches(word, [flag.names[-1] for flag in flags], n=1, cutoff=0.8)
    remedy = f"did you mean {close[0]}?" if close else f"see {program} --help"
    if owners:
        return f"{word} is a flag of {', '.join(owners)}, not of this command; {remedy}"
    return f"there is no flag {word}; {remedy}"


def _writer(command: Command, chosen: str | None, output: str) -> Any:
    """By --format, else by the name after -o, else the command's first."""
    if not command.formats:
        return None
    if chosen is None:
        name = os.path.splitext(output)[0] if compression_of(output) else output
        extension = os.path.splitext(name)[1][1:].lower()
        chosen = _FORMAT_BY_EXTENSION.get(extension, next(iter(command.formats)))
        if chosen not in command.formats:
            formats = ", ".join(command.formats)
            raise OptionError(f"cannot write a .{extension} file; change that ending, or give a --format: {formats}")
    if chosen not in command.formats:
        raise OptionError(unknown("--format", chosen, command.formats))
    return command.formats[chosen]
