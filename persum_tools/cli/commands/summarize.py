"""persum-summarize: every stage in one command, from files to summaries or to a digest."""

from persum_tools.cli.command import Command
from persum_tools.cli.gathering import are_stories, gather
from persum_tools.cli.run import Run
from persum_tools.cli.summaries import FORMATS, TitleOptions, choose_writer
from persum_tools.core.parallel import ParallelOptions
from persum_tools.graphs.graph import GraphOptions
from persum_tools.intake.references import ReferenceOptions
from persum_tools.output.pages.digest.options import LayoutOptions, asks_for_digest
from persum_tools.output.writer import JSONL
from persum_tools.pipeline.summarizing import Pipeline
from persum_tools.ranking.methods import RankOptions
from persum_tools.selection.options import LlmOptions, SelectOptions
from persum_tools.stories.groups import GroupOptions
from persum_tools.stories.options import EditionOptions
from persum_tools.vectors.weighting import VectorOptions


def main(run: Run) -> None:
    """Summarize each document as it comes or, where a digest must choose among them, once all are read."""
    choose_writer(run)
    stage, entries = Pipeline(run.flags, finds_speakers=run.writer is JSONL).summarize, gather(run)
    needs_all = asks_for_digest(run.flags)
    if not needs_all and ("query" in run.flags or "speaker" in run.flags):
        # These choose among stories, but among other documents they only steer each summary.
        needs_all, entries = are_stories(entries)
    if needs_all:
        from persum_tools.cli.editions import write_edition

        write_edition(run, stage, entries)
    else:
        run.transform(stage, entries)


COMMAND = Command(
    main,
    example="persum-summarize article.txt",
    description="Summarize each document: by default in 30% of its sentences, and at most 10.",
    options=[
        SelectOptions,
        LlmOptions,
        GroupOptions,
        EditionOptions,
        LayoutOptions,
        ReferenceOptions,
        RankOptions,
        VectorOptions,
        GraphOptions,
        TitleOptions,
        ParallelOptions,
    ],
    formats=FORMATS,
)
