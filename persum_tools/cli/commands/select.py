from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.cli.summaries import FORMATS, TitleOptions, choose_writer
from persum_tools.core.parallel import ParallelOptions
from persum_tools.graphs.graph import GraphOptions
from persum_tools.output.writer import JSONL
from persum_tools.pipeline.summarizing import Pipeline
from persum_tools.ranking.methods import RankOptions
from persum_tools.selection.options import LlmOptions, SelectOptions
from persum_tools.vectors.weighting import VectorOptions


def main(run: Run) -> None:
    choose_writer(run)
    run.transform(Pipeline(run.flags, finds_speakers=run.writer is JSONL).select)


COMMAND = Command(
    main,
    example="persum-rank article.txt --strength | persum-select --ratio 0.25 --format text",
    description="Choose the best sentences within a budget: by default 30% of them, and at most 10.",
    options=[SelectOptions, LlmOptions, RankOptions, VectorOptions, GraphOptions, TitleOptions, ParallelOptions],
    formats={"jsonl": JSONL, **FORMATS},
)
