"""Shell completion and man pages, made from the command definitions."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from persum_tools import __version__
from persum_tools.cli.command import Command, Flag, flags_of
from persum_tools.cli.commands import SUMMARIES
from persum_tools.cli.subjects import flags_by_subject
from persum_tools.core.errors import OptionError
from persum_tools.core.options import unknown

Commands = Mapping[str, Command]

_BASH = """\
_persum() {{
    local command=${{1##*/}} words= word=${{COMP_WORDS[COMP_CWORD]}} flag=${{COMP_WORDS[COMP_CWORD - 1]}} prefix=
    command=${{command#persum-}}
    if [[ $command == persum ]]; then
        ((COMP_CWORD == 1)) && words="{names}" || command=${{COMP_WORDS[1]}}
    fi
    # bash cuts --format=h into three words, and zsh leaves it whole.
    if [[ $word == "=" ]]; then
        word=
    elif [[ $flag == "=" ]]; then
        flag=${{COMP_WORDS[COMP_CWORD - 2]}}
    elif [[ $word == --*=* ]]; then
        flag=${{word%%=*}} prefix=${{word%%=*}}= word=${{word#*=}}
    fi
    case "$command $flag" in
{cases}
    esac
    COMPREPLY=($(compgen -P "$prefix" -W "$words" -- "$word"))
}}
complete -o default -F _persum persum {programs}"""
# Lets zsh run a completion function that was written for bash.
_ZSH_SETUP = """\
(( $+functions[compdef] )) || { autoload -U compinit && compinit }
autoload -U +X bashcompinit && bashcompinit
"""


def completion(commands: Commands, shell: str) -> str:
    """Return the completion script for a shell.

    It lists every flag itself. Typer's own script would start Python at every Tab, which takes a fifth of a second.
    """
    scripts = {"bash": _bash, "zsh": _zsh, "fish": _fish}
    if shell not in scripts:
        raise OptionError(unknown("shell", shell, scripts))
    return scripts[shell](commands)


def _bash(commands: Commands) -> str:
    cases = []
    for name, command in commands.items():
        flags = flags_of(command)
        for flag in flags:
            if flag.choices:
                cases.append(f'"{name} {flag.long_name}") words="{" ".join(flag.choices)}" ;;')
        spellings = " ".join(flag.long_name for flag in flags)
        cases.append(f'"{name} "*) [[ $word == -* ]] && words="{spellings} --help --version" ;;')
    programs = " ".join(f"persum-{name}" for name in commands)
    return _BASH.format(names=" ".join(commands), cases="\n".join(8 * " " + case for case in cases), programs=programs)


def _zsh(commands: Commands) -> str:
    return _ZSH_SETUP + _bash(commands).replace("${1##*/}", "${COMP_WORDS[0]##*/}")


def _fish(commands: Commands) -> str:
    lines = []
    for name, command in commands.items():
        lines.append(f"complete -c persum -f -n __fish_use_subcommand -a {name} -d {_fish_quoted(SUMMARIES[name])}")
        for flag in flags_of(command):
            lines.append(f"complete -c persum-{name} {_fish_flag(flag)}")
            lines.append(f"complete -c persum -n '__fish_seen_subcommand_from {name}' {_fish_flag(flag)}")
    return "\n".join(lines)


def _fish_flag(flag: Flag) -> str:
    """Return the arguments of fish's `complete` that give a flag's name, its value and its help."""
    parts = ["-l", flag.long_name.removeprefix("--")]
    if flag.choices:
        parts += ["-x", "-a", _fish_quoted(" ".join(flag.choices))]
    elif flag.metavar:
        parts.append("-r")
    return " ".join([*parts, "-d", _fish_quoted(flag.help)])


def _fish_quoted(text: str) -> str:
    return "'" + text.replace("'", r"\'") + "'"


def write_man_pages(commands: Commands, folder: str) -> None:
    """Write a page for `persum` and one for each command into the folder, which is made if need be."""
    if Path(folder).is_file():
        raise OptionError(f"{folder} is a file; give --man a folder")
    Path(folder).mkdir(parents=True, exist_ok=True)
    pages = {f"persum-{name}": _command_page(name, command) for name, command in commands.items()}
    for program, lines in {"persum": _overview_page(), **pages}.items():
        heading = f'.TH {program.upper()} 1 "" "PerSum {__version__}"'
        Path(folder, f"{program}.1").write_text("\n".join([heading, *lines, ""]), "utf-8")


def _overview_page() -> Iterator[str]:
    yield from (".SH NAME", r"persum \- summarize Persian documents and evaluate summaries")
    yield from (".SH SYNOPSIS", r"\fBpersum\fR COMMAND [OPTIONS] [FILE]...", ".SH COMMANDS")
    for name, summary in SUMMARIES.items():
        yield from (".TP", rf"\fBpersum\-{name}\fR(1)", _roff(summary))


def _command_page(name: str, command: Command) -> Iterator[str]:
    yield from (".SH NAME", rf"persum\-{name} \- {_roff(SUMMARIES[name])}")
    yield from (".SH SYNOPSIS", rf"\fBpersum\-{name}\fR [OPTIONS] [FILE]...")
    yield from (".SH DESCRIPTION", _roff(command.description), ".SH EXAMPLE", ".nf", _roff(command.example), ".fi")
    yield ".SH OPTIONS"
    for subject, flags in flags_by_subject(name, command).items():
        yield f".SS {subject}"
        for flag in flags:
            yield from (".TP", rf"\fB{_roff(flag.usage)}\fR", _roff(flag.help))
    yield from (".SH SEE ALSO", r"\fBpersum\fR(1)")


def _roff(text: str) -> str:
    """Return text as a line of a man page, in ASCII, with nothing that roff would take for a command."""
    escaped = text.replace("\\", r"\e").replace("-", r"\-")
    return r"\&" + "".join(letter if letter.isascii() else rf"\[u{ord(letter):04X}]" for letter in escaped)
