from functools import partial

from persum_tools import pipeline
from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.formats.writer import JSONL
from persum_tools.parallel import ParallelOptions
from persum_tools.ranking.vectors import VectorOptions


def main(run: Run) -> None:
    run.transform(partial(pipeline.vectorize, flags=run.flags))


COMMAND = Command(
    main,
    example="persum-split article.txt | persum-vectorize --tf --keep-stopwords",
    description="Give each sentence weighted terms, or an LSA vector.",
    options=[VectorOptions, ParallelOptions],
    formats={"jsonl": JSONL},
)
