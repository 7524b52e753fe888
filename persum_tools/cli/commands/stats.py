from collections.abc import Iterator
from functools import partial
from itertools import chain

from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.core.document import Document, Record
from persum_tools.core.errors import OptionError, PersumError, RecordError
from persum_tools.core.parallel import ParallelOptions
from persum_tools.evaluation.human import questionnaire, ratings
from persum_tools.evaluation.human.judgements import JudgementOptions
from persum_tools.evaluation.statistics.aggregates import AggregateOptions, Observation, aggregate, observe
from persum_tools.intake.judgements import JudgementReader, study_of
from persum_tools.output import tables
from persum_tools.pipeline.preparing import split_if_needed

_FLAGS_BY_STUDY = {
    None: AggregateOptions.names(),
    "ratings": frozenset(("scale", "clusters", "cut")),
    "questionnaire": frozenset(("scale", "negative")),
}
_ALL_FLAGS = frozenset().union(*_FLAGS_BY_STUDY.values())


def observe_all(options: AggregateOptions, documents: list[Document]) -> list[Observation]:
    unscored = [document for document in documents if document.rouge is None and document.pyramid is None]
    for document in unscored:
        if study := study_of(document.extra):
            raise OptionError(f"{document.origin} is a judge's row; add --{study}")
        if document.text is None and document.summary is not None:
            raise RecordError("a summary with no scores; run persum-rouge first")
    split_if_needed(unscored)
    return [observe(document, options) for document in documents]


def analyse_study(run: Run, options: JudgementOptions) -> Iterator[Record]:
    study = ratings if options.study == "ratings" else questionnaire
    judgements = list(run.records(JudgementReader(study.COLUMNS, options.bounds()).read))
    if run.is_failing:  # statistics without the bad rows would look like the real ones
        raise PersumError("no statistics were computed; mend those rows, or leave them out with --skip-bad")
    return study.analyse(judgements, options) if judgements else iter(())


def main(run: Run) -> None:
    judging, options = run.options(JudgementOptions), run.options(AggregateOptions)
    for name in sorted(run.flags.keys() & _ALL_FLAGS - _FLAGS_BY_STUDY[judging.study]):
        mode = f"--{judging.study}" if judging.study else "persum-stats without --ratings or --questionnaire"
        raise OptionError(f"{mode} ignores --{name}; leave it out")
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
    formats=tables.WRITERS,
)
