from functools import partial

from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.core.parallel import ParallelOptions
from persum_tools.output import text
from persum_tools.output.writer import JSONL
from persum_tools.pipeline.preparing import NormalizeOptions, normalize


def main(run: Run) -> None:
    run.transform(partial(normalize, options=run.options(NormalizeOptions)))


COMMAND = Command(
    main,
    example="persum-normalize --boilerplate article.txt --format text",
    description="Rewrite text and title in standard Persian spelling. Other commands quote your spelling as it is.",
    options=[NormalizeOptions, ParallelOptions],
    formats={"jsonl": JSONL, "text": text.TEXT},
)
