"""Print docs/commands.md, from the command definitions."""

from collections.abc import Iterable, Iterator

from persum_tools.cli.command import Flag, flags_of, flags_of_options
from persum_tools.cli.commands import SUMMARIES, load
from persum_tools.cli.run import OutputOptions
from persum_tools.core.options import Options
from persum_tools.core.parallel import ParallelOptions
from persum_tools.intake.inputs import InputOptions
from persum_tools.intake.references import ReferenceOptions
from persum_tools.pipeline.stages import stage_options
from persum_tools.stories.groups import GroupOptions

SHARED: dict[str, type[Options]] = {
    **{f"{stage} flags": options for stage, options in stage_options().items()},
    "group flags": GroupOptions,
    "reference flags": ReferenceOptions,
    "parallel flags": ParallelOptions,
    "input flags": InputOptions,
    "output flags": OutputOptions,
}


def table(flags: Iterable[Flag]) -> Iterator[str]:
    rows = [f"| `{flag.usage}` | {flag.help} |" for flag in flags]
    yield from ["| flag | meaning |", "|---|---|", *rows, ""] if rows else []


def page() -> Iterator[str]:
    yield from ("# Commands", "")
    yield "`make docs` writes this page from the command definitions, as `--help` and the man pages are written."
    yield from ("[Input and output](usage.md) says what all commands do alike.", "")
    for name, summary in SUMMARIES.items():
        command = load(name)
        flags = flags_of(command)
        groups = [title for title, options in SHARED.items() if all(one in flags for one in flags_of_options(options))]
        shared = [flag for title in groups for flag in flags_of_options(SHARED[title])]
        links = ", ".join(f"[{title.removesuffix(' flags')}](#{title.replace(' ', '-')})" for title in groups)
        yield from (f"## persum-{name}", "", command.description or summary, "", "```sh", command.example, "```", "")
        yield from table(flag for flag in flags if flag not in shared)
        yield from (f"Takes the {links} flags.", "")
    for title, options in SHARED.items():
        yield from (f"## {title.capitalize()}", "")
        yield from table(flags_of_options(options))


if __name__ == "__main__":
    print("\n".join(page()).rstrip())
