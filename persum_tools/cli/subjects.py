"""How help and man pages group a command's flags: the few that most people need, and then the others by subject."""

from persum_tools.cli.command import Command, Flag, flags_of, flags_of_options
from persum_tools.core.options import Options

_COMMON = "Common options"
_OTHER = "More options"
_OUTPUT = "Output"
_PARALLEL = "Parallel work"

# The flags that most users of a command need. A command that is not here has those of its first options class.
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

# The subject of an options class, by the module that defines it, so that a new option falls into place.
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
    "studies": "Human studies",
    "intake": "Input",
    "cli.summaries": _OUTPUT,
    "cli.run": _OUTPUT,
    "output.pages.digest": _OUTPUT,
    "core.parallel": _PARALLEL,
}


def flags_by_subject(name: str, command: Command) -> dict[str, list[Flag]]:
    """Return each flag of the command with this name once, under the headings in the order in which they are shown."""
    subject_of_flag = {"--format": _OUTPUT}
    for options in command.all_options:
        for flag in flags_of_options(options):
            subject_of_flag[flag.long_name] = _subject_of(options)
    flags = {flag.long_name: flag for flag in flags_of(command)}
    grouped: dict[str, list[Flag]] = {subject: [] for subject in (_COMMON, _OTHER, *_SUBJECTS.values())}
    grouped[_COMMON] = [flags.pop(long_name) for long_name in _common_flags(name, command)]
    for long_name, flag in flags.items():
        grouped[subject_of_flag[long_name]].append(flag)
    return {subject: members for subject, members in grouped.items() if members}


def _subject_of(options: type[Options]) -> str:
    module = options.__module__.removeprefix("persum_tools.")
    for prefix, subject in _SUBJECTS.items():
        if module.startswith(prefix):
            return subject
    return _OTHER


def _common_flags(name: str, command: Command) -> list[str]:
    first_options = command.all_options[0]
    common = []
    if name in _COMMON_FLAGS:
        common += _COMMON_FLAGS[name].split()
    elif _subject_of(first_options) != _PARALLEL:
        common += [flag.long_name for flag in flags_of_options(first_options)]
    if len(command.formats) > 1:
        common.append("--format")
    return [*common, "--output"]
