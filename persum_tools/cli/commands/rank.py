from functools import partial

from persum_tools import pipeline
from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.formats import text
from persum_tools.formats.writer import JSONL
from persum_tools.parallel import ParallelOptions
from persum_tools.ranking.graph import GraphOptions
from persum_tools.ranking.methods import RankOptions
from persum_tools.ranking.vectors import VectorOptions


def main(run: Run) -> None:
    run.transform(partial(pipeline.rank, flags=run.flags))


COMMAND = Command(
    main,
    example="cat article.txt | persum-split | persum-rank --pagerank --format text",
    description="Give each sentence a score and a rank; rank 1 is best.",
    options=[RankOptions, VectorOptions, GraphOptions, ParallelOptions],
    formats={"jsonl": JSONL, "text": text.RANKING},
)
