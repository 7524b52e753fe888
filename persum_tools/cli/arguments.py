"""From a command line to a run."""

import os
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

from persum_tools import __version__
from persum_tools.cli.app import UnknownFlagError, command_program, overview_program
from persum_tools.cli.command import Command, Flag, flags_of
from persum_tools.cli.commands import SUMMARIES, load
from persum_tools.cli.run import Run
from persum_tools.core.errors import OptionError
from persum_tools.core.options import Flags, unknown
from persum_tools.output.files import compression_of

# The format that each ending of -o asks for. Those that nothing writes are here too, so that such a name is refused
# and not given to a file of another format.
_FORMAT_BY_EXTENSION = {
    "csv": "csv",
    "docx": "docx",
    "eml": "eml",
    "graphml": "graphml",
    "htm": "html",
    "html": "html",
    "json": "jsonl",
    "jsonl": "jsonl",
    "markdown": "md",
    "md": "md",
    "ndjson": "jsonl",
    "parquet": "parquet",
    "pdf": "pdf",
    "tex": "latex",
    "tsv": "tsv",
    "xlsx": "xlsx",
}


def run_command(name: str, arguments: list[str]) -> int:
    """Run `persum-NAME ARGUMENTS`, and return its exit status. Files and flags may come in any order."""
    command = load(name)
    program = command_program(name, command)
    flags = flags_of(command)
    try:
        typed, files = program.parse(arguments)
    except UnknownFlagError as error:
        raise OptionError(_no_such_flag(name, error.flag, flags)) from error
    if "--version" in typed:
        return _show(f"persum-{name} {__version__}")
    if "--help" in typed:
        return _show(program.help())
    given = _given_options(flags, typed)
    writer = _writer(command, given.pop("format", None), given.get("output", ""))
    for options in command.options:
        options.of(given)  # a wrong value is refused before anything is read
    run = Run(f"persum-{name}", files, given, writer, _files_named_by(flags, given))
    if run.awaits_typing:
        return _show(program.help())
    return run.execute(command.main)


def run_overview(arguments: list[str]) -> int:
    """Run `persum ARGUMENTS` where they do not start with a command, and return the exit status."""
    program = overview_program()
    typed, words = program.parse(arguments)
    if "--version" in typed:
        return _show(f"persum {__version__}")
    if "--help" in typed or not (typed or words):
        return _show(program.help())
    if words and not typed:
        raise OptionError(unknown("command", words[0], SUMMARIES))
    if words:
        raise OptionError(f"{next(iter(typed))} takes one value; see persum --help")

    from persum_tools.cli import manuals

    commands = {name: load(name) for name in SUMMARIES}
    if "--man" in typed:
        manuals.write_man_pages(commands, typed["--man"])
    if "--completion" in typed:
        _show(manuals.completion(commands, typed["--completion"]))
    return 0


def _show(text: str) -> int:
    """Print the text, and return the exit status of success."""
    print(text, flush=True)
    return 0


def _given_options(flags: Sequence[Flag], typed: dict[str, Any]) -> dict[str, Any]:
    """Return the value of each option that the typed flags set, by the option's name.

    OptionError is raised if two flags set one option differently, as --lead and --pagerank do.
    """
    given: dict[str, Any] = {}
    set_by: dict[str, str] = {}
    for flag in flags:
        if flag.long_name not in typed:
            continue
        value = _value(flag, typed[flag.long_name])
        if flag.sets in given and given[flag.sets] != value:
            raise OptionError(f"{set_by[flag.sets]} and {flag.long_name} contradict each other; give one of them")
        given[flag.sets] = value
        set_by[flag.sets] = flag.long_name
    return given


def _value(flag: Flag, typed: Any) -> Any:
    """Return what a flag sets its option to. A number may be typed in Persian digits."""
    if flag.kind is bool:
        return flag.value
    if flag.kind not in (int, float):
        return typed
    try:
        return flag.kind(typed)
    except ValueError as error:
        wanted = "a whole number" if flag.kind is int else "a number, such as 0.3"
        raise OptionError(f"{flag.long_name} cannot be {typed!r}; give {wanted}") from error


def _files_named_by(flags: Sequence[Flag], given: Flags) -> list[str]:
    """Return the files that flags such as --references name, which the output must not replace."""
    paths: list[str] = []
    for flag in flags:
        if flag.metavar == "FILE" and flag.sets != "output" and flag.sets in given:
            paths += given[flag.sets] if flag.repeats else [given[flag.sets]]
    return paths


def _no_such_flag(name: str, word: str, flags: Sequence[Flag]) -> str:
    """Return the message for a flag that this command lacks, with a likely spelling or the commands that have it."""
    close = get_close_matches(word, [flag.long_name for flag in flags], n=1, cutoff=0.8)
    remedy = f"did you mean {close[0]}?" if close else f"see persum-{name} --help"
    owners = [f"persum-{other}" for other in SUMMARIES if any(word in flag.names for flag in flags_of(load(other)))]
    if owners:
        return f"{word} is a flag of {', '.join(owners)}, not of this command; {remedy}"
    return f"there is no flag {word}; {remedy}"


def _writer(command: Command, chosen: str | None, output: str) -> Any:
    """Return the writer that --format chose, or else the one that the name after -o asks for."""
    if not command.formats:
        return None
    if chosen is None:
        chosen = _format_of_name(command, output)
    if chosen not in command.formats:
        raise OptionError(unknown("--format", chosen, command.formats))
    return command.formats[chosen]


def _format_of_name(command: Command, output: str) -> str:
    """Return the format that a file's ending asks for, or the command's first if it asks for none."""
    uncompressed = os.path.splitext(output)[0] if compression_of(output) else output
    extension = os.path.splitext(uncompressed)[1][1:].lower()
    wanted = _FORMAT_BY_EXTENSION.get(extension, next(iter(command.formats)))
    if wanted not in command.formats:
        formats = ", ".join(command.formats)
        raise OptionError(f"cannot write a .{extension} file; change that ending, or give a --format: {formats}")
    return wanted
