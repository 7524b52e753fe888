"""persum-train: fit the learned ranker to labelled documents."""

import sys
from itertools import chain

from persum_tools.cli.command import Command
from persum_tools.cli.gathering import gather
from persum_tools.cli.run import Run
from persum_tools.core.parallel import ParallelOptions
from persum_tools.experiments.examples import prepare
from persum_tools.experiments.training import train
from persum_tools.experiments.validation import ValidationOptions, cross_validate
from persum_tools.intake.references import ReferenceOptions
from persum_tools.output import tables
from persum_tools.selection.budget import Budget
from persum_tools.stories.groups import GroupOptions


def main(run: Run) -> None:
    options = run.options(ValidationOptions)
    run.refuse_terminal()
    prepared = list(chain.from_iterable(run.map(prepare, gather(run))))
    run.write([train(prepared).to_bytes()])
    if options.folds:
        scores = b"".join(run.writer(cross_validate(prepared, run.options(Budget), options)))
        beside = sys.stdout if run.flags.get("output", "-") != "-" else sys.stderr
        beside.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
        print(scores.decode(), end="", file=beside, flush=True)


COMMAND = Command(
    main,
    example="persum-train news.jsonl --words 30 -o news.weights",
    description=(
        "Fit the --learned ranker to documents with facts or references, as one file for --weights. Cross-validated "
        "scores are printed beside lead's: on stdout under -o, else on stderr."
    ),
    options=[Budget, ValidationOptions, ReferenceOptions, GroupOptions, ParallelOptions],
    formats=tables.WRITERS,
)
