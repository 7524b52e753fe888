from persum_tools.cli.command import Command
from persum_tools.cli.gathering import gather
from persum_tools.cli.run import Run
from persum_tools.core.errors import OptionError
from persum_tools.core.parallel import ParallelOptions
from persum_tools.intake.references import ReferenceOptions
from persum_tools.output import text
from persum_tools.output.writer import JSONL
from persum_tools.stories.groups import GroupOptions


def main(run: Run) -> None:
    if not run.options(GroupOptions).is_grouping:
        raise OptionError("no way to group was named; give --by FIELD, --all, --stories or --qrels FILE")
    run.transform(None, gather(run))


COMMAND = Command(
    main,
    example="persum-group news.jsonl --by topic | persum-summarize --words 100",
    description="Join many documents into one per group, with each member listed in sources. Input need not be sorted.",
    options=[GroupOptions, ReferenceOptions, ParallelOptions],
    formats={"jsonl": JSONL, "text": text.TEXT},
)
