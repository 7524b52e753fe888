from functools import partial

from persum_tools import pipeline
from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.formats.graphml import GRAPHML
from persum_tools.formats.writer import JSONL
from persum_tools.parallel import ParallelOptions
from persum_tools.ranking.graph import GraphOptions
from persum_tools.ranking.vectors import VectorOptions


def main(run: Run) -> None:
    run.transform(partial(pipeline.graph, flags=run.flags))


COMMAND = Command(
    main,
    example="persum-graph article.txt --neighbors 3",
    description="Link each document's sentences by similarity. Similarity 0 is no edge.",
    options=[GraphOptions, VectorOptions, ParallelOptions],
    formats={"jsonl": JSONL, "graphml": GRAPHML},
)
