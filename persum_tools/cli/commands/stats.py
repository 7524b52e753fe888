from collections import deque
from functools import partial
from itertools import chain

from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.core.errors import PersumError
from persum_tools.core.parallel import ParallelOptions
from persum_tools.evaluation.statistics.observations import AggregateOptions
from persum_tools.intake.systems import read_systems
from persum_tools.output import tables
from persum_tools.studies.analysis import Analysis, observe_scores
from persum_tools.studies.judgements import JudgementOptions


def main(run: Run) -> None:
    analysis = Analysis(run.flags, run.note)
    entries = read_systems(run.files, run.input_options)
    if analysis.judging.study:
        deque(run.records(analysis.add, entries), maxlen=0)
        if run.is_failing:  # statistics without the bad rows would look like the real ones
            raise PersumError("no statistics were computed; mend those rows, or leave them out with --skip-bad")
    else:
        analysis.observations += chain.from_iterable(run.map(partial(observe_scores, analysis.options), entries))
    run.write(run.writer(analysis.rows()))


COMMAND = Command(
    main,
    example="persum-sweep news.jsonl --methods learned,first | persum-stats --baseline first --format table",
    description=(
        "For scored records, each system's means, intervals and paired tests, on the documents that all answered; "
        "as table, md or latex, the table for a paper. For documents, counts and length quartiles. For pyramids, "
        "their averages. With --ratings or --questionnaire, a human study's statistics."
    ),
    options=[AggregateOptions, JudgementOptions, ParallelOptions],
    formats=tables.WRITERS,
)
