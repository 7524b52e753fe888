"""What --help prints: an example, the few flags that most people need, and then the others by subject."""

import shutil
import textwrap

from persum_tools.cli.command import Command, Flag, flags_of, flags_of_options
from persum_tools.cli.run import OutputOptions
from persum_tools.intake.inputs import InputOptions

_COMMON = "Common options"
_OTHER = "More options"
_COMMON_FLAGS = {
    "read": "--from --since --text-field",
    "group": "--stories --by --all",
    "rank": "--learned --pagerank --lead --query",
    "select": "--words --sentences --ratio",
    "summarize": "--words --sentences --query --sections --stories --top --watch --since",
    "rouge": "--references --metrics --tokenizer --lines --system",
    "sweep": "--methods --budgets --metrics --references",
    "fit": "--dimensions --min-documents",
    "stats": "--baseline --pairs --by --value --ratings --questionnaire",
}
"""For the other commands, the flags of their first options class."""
_SUBJECTS = {
    "experiments.sweep": "The grid of systems",
    "experiments.validation": "Cross-validation",
    "selection": "Length and selection",
    "stories": "Groups and stories",
    "ranking": "Ranking",
    "vectors": "Words and vectors",
    "graphs": "The similarity graph",
    "evaluation.metrics": "Metrics",
    "evaluation.statistics": "Statistics",
    "evaluation.human": "Human studies",
    "studies": "Human studies",
    "intake": "Input",
    "cli.summaries": "Output",
    "cli.run": "Output",
    "output.pages.digest": "Output",
    "core.parallel": "Parallel work",
}
"""By where an options class is defined, so that a new option falls into place."""
_INDENT = 26


def flags_by_subject(name: str, command: Command) -> dict[str, list[Flag]]:
    classes = [*command.options, InputOptions, OutputOptions]
    subjects: dict[str, str] = {}
    for options in classes:
        module = options.__module__.removeprefix("persum_tools.")
        subject = next((title for place, title in _SUBJECTS.items() if module.startswith(place)), _OTHER)
        subjects |= {flag.names[-1]: subject for flag in flags_of_options(options)}
    flags = {flag.names[-1]: flag for flag in flags_of(command)}
    first = [flag.names[-1] for flag in flags_of_options(classes[0]) if subjects[flag.names[-1]] != "Parallel work"]
    common = [*(_COMMON_FLAGS[name].split() if name in _COMMON_FLAGS else first), "--output"]
    if len(command.formats) > 1:
        common.insert(-1, "--format")
    grouped: dict[str, list[Flag]] = {title: [] for title in (_COMMON, _OTHER, *_SUBJECTS.values())}
    grouped[_COMMON] = [flags.pop(spelling) for spelling in common]
    for spelling, flag in flags.items():
        grouped[subjects.get(spelling, "Output")].append(flag)
    return {title: members for title, members in grouped.items() if members}


def usage(flag: Flag) -> str:
    return f"{', '.join(flag.names)} {flag.metavar or ''}".rstrip()


def help_text(name: str, command: Command) -> str:
    width = max(60, min(shutil.get_terminal_size().columns - 2, 110))

    def wrapped(text: str, opening: str = "  ") -> str:
        indents = {"initial_indent": opening, "subsequent_indent": " " * len(opening)}
        return textwrap.fill(text, width, break_on_hyphens=False, **indents)  # type: ignore[arg-type]

    parts = [
        "Example:\n" + textwrap.indent(command.example, "  "),
        f"Usage: persum-{name} [OPTIONS] [FILE]...",
        wrapped(f"{command.description} Each FILE is a file, a folder, or - for stdin, which is the default."),
    ]
    for title, flags in flags_by_subject(name, command).items():
        rows = [wrapped(flag.help, f"  {usage(flag)}  ".ljust(_INDENT)) for flag in flags]
        parts.append("\n".join([f"{title}:", *rows]))
    return "\n\n".join([*parts, "-h or --help shows this page, and --version the version."])
