from functools import partial

from persum_tools.cli.command import Command
from persum_tools.cli.gathering import gather
from persum_tools.cli.run import Run
from persum_tools.core.document import Document
from persum_tools.core.parallel import ParallelOptions
from persum_tools.evaluation.metrics.rouge import RougeOptions
from persum_tools.experiments.sweep import Sweep, SweepOptions
from persum_tools.graphs.graph import GraphOptions
from persum_tools.intake.references import ReferenceOptions
from persum_tools.output import jsonl
from persum_tools.ranking.scores import MethodOptions
from persum_tools.selection.options import SelectOptions
from persum_tools.stories.groups import GroupOptions
from persum_tools.vectors.weighting import VectorOptions


def score(sweep: Sweep, documents: list[Document]) -> list[bytes]:
    return list(map(jsonl.dump, sweep.run(documents)))


def main(run: Run) -> None:
    for rows in run.map(partial(score, Sweep(run.flags)), gather(run)):
        run.write(rows)


COMMAND = Command(
    main,
    example="persum-sweep news.jsonl --methods learned,lead,pagerank --budgets 30w | persum-stats --format table",
    description=(
        "Summarize and score each document with a grid of systems and budgets: by default the paper's 42 systems and "
        "3 baselines, unstemmed, with rouge1, rouge2 and rouge3. A flag such as --tf holds for the whole grid."
    ),
    options=[
        SweepOptions,
        RougeOptions,
        ReferenceOptions,
        GroupOptions,
        SelectOptions,
        MethodOptions,
        VectorOptions,
        GraphOptions,
        ParallelOptions,
    ],
    formats={"jsonl": None},
)
