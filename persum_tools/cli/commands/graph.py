from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.core.parallel import ParallelOptions
from persum_tools.graphs.graph import GraphOptions
from persum_tools.output.graphml import GRAPHML
from persum_tools.output.writer import JSONL
from persum_tools.pipeline.summarizing import Pipeline
from persum_tools.vectors.weighting import VectorOptions


def main(run: Run) -> None:
    run.transform(Pipeline(run.flags).graph)


COMMAND = Command(
    main,
    example="persum-graph article.txt --neighbors 3",
    description="Link each document's sentences by similarity. Similarity 0 is no edge.",
    options=[GraphOptions, VectorOptions, ParallelOptions],
    formats={"jsonl": JSONL, "graphml": GRAPHML},
)
