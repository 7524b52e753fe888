from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.core.parallel import ParallelOptions
from persum_tools.output import text
from persum_tools.output.writer import JSONL
from persum_tools.pipeline.preparing import split


def main(run: Run) -> None:
    run.transform(split)


COMMAND = Command(
    main,
    example="persum-split article.txt --format text",
    description="Split text into sentences, each with its offsets.",
    options=[ParallelOptions],
    formats={"jsonl": JSONL, "text": text.SENTENCES},
)
