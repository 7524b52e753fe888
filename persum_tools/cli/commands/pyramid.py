from functools import partial

from persum_tools.cli.command import Command
from persum_tools.cli.gathering import gather
from persum_tools.cli.run import Run
from persum_tools.core.document import Document
from persum_tools.core.parallel import ParallelOptions
from persum_tools.intake.references import ReferenceOptions
from persum_tools.output import text
from persum_tools.output.writer import JSONL
from persum_tools.pipeline.preparing import split_if_needed
from persum_tools.selection.budget import Budget
from persum_tools.studies import pyramid
from persum_tools.studies.picks import merge_picks


def build(budget: Budget, documents: list[Document]) -> None:
    split_if_needed(documents)
    pyramid.build(documents, budget)


def main(run: Run) -> None:
    run.transform(partial(build, run.options(Budget)), merge_picks(gather(run), run.note))


COMMAND = Command(
    main,
    example="persum-pyramid extracts.jsonl | persum-stats --by type --format table",
    description=(
        "Weigh each sentence by the annotators who chose it, in extracts (sentence numbers) or references (text). "
        "Write the pyramid's figures, a gold standard of 30% by default, and the score of any summary."
    ),
    options=[Budget, ReferenceOptions, ParallelOptions],
    formats={"jsonl": JSONL, "text": text.GOLD},
)
