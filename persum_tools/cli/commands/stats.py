from collections.abc import Iterator
from functools import partial
from itertools import chain

from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.document import Document, Record
from persum_tools.errors import PersumError
from persum_tools.evaluation import questionnaire, ratings
from persum_tools.evaluation.aggregates import AggregateOptions, Observation, aggregate, observe
from persum_tools.evaluation.judgements import JudgementOptions
from persum_tools.formats import rows
from persum_tools.formats.judgements import JudgementReader
from persum_tools.parallel import ParallelOptions
from persum_tools.preparing import split_if_needed


def observe_all(options: AggregateOptions, documents: list[Document]) -> list[Observation]:
    split_if_needed(document for document in documents if document.rouge is None and document.pyramid is None)
    return [observe(document, options) for document in documents]


def analyse_study(run: Run, options: JudgementOptions) -> Iterator[Record]:
    study = ratings if options.study == "ratings" else questionnaire
    judgements = list(run.records(JudgementReader(study.COLUMNS, options.bounds()).read))
    if run.is_failing:  # statistics without the bad rows would look like the real ones
        raise PersumError("no statistics were computed; mend those rows, or leave them out with --skip-bad")
    return study.analyse(judgements, options) if judgements else iter(())


def main(run: Run) -> None:
    judging, options = run.options(JudgementOptions), run.options(AggregateOptions)
    if judging.study:
        results = analyse_study(run, judging)
    else:
        results = aggregate(chain.from_iterable(run.map(partial(observe_all, options))), options)
    run.write(run.writer(list(results)))


COMMAND = Command(
    main,
    example="persum-sweep news.jsonl --methods learned,first | persum-stats --baseline first --format table",
    description=(
        "For documents, counts and length quartiles. For scored records, each system's means, bootstrap intervals and "
        "paired t-tests. For pyramids, their averages. With --ratings or --questionnaire, a human study's statistics."
    ),
    options=[AggregateOptions, JudgementOptions, ParallelOptions],
    formats=rows.WRITERS,
)
