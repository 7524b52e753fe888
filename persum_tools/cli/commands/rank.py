from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.core.parallel import ParallelOptions
from persum_tools.graphs.graph import GraphOptions
from persum_tools.output import text
from persum_tools.output.writer import JSONL
from persum_tools.pipeline.summarizing import Pipeline
from persum_tools.ranking.methods import RankOptions
from persum_tools.vectors.weighting import VectorOptions


def main(run: Run) -> None:
    run.transform(Pipeline(run.flags).rank)


COMMAND = Command(
    main,
    example="cat article.txt | persum-split | persum-rank --pagerank --format text",
    description="Give each sentence a score and a rank; rank 1 is best.",
    options=[RankOptions, VectorOptions, GraphOptions, ParallelOptions],
    formats={"jsonl": JSONL, "text": text.RANKING},
)
