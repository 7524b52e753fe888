"""One batch of entries through a command's work, with each bad record set apart. This is what workers run."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from persum_tools.cli.problems import Problem
from persum_tools.core.document import Document
from persum_tools.core.errors import RecordError
from persum_tools.intake.halving import by_halves
from persum_tools.intake.inputs import InputOptions, describe, document_of
from persum_tools.intake.recency import is_dated
from persum_tools.intake.stream import Entry

# What a command does to a batch of documents. It raises RecordError if one of them is bad.
Work = Callable[[list[Document]], Any]


@dataclass
class Outcome:
    """What came of one batch of entries."""

    # What the work returned for each part of the batch that succeeded.
    results: list[Any] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    # How many entries were good, with those that their dates left out.
    good: int = 0
    # Whether any record had a date, when the run is limited to a period.
    has_date: bool = False


def attempt(work: Work, options: InputOptions, entries: list[Entry]) -> Outcome:
    """Do the work on the good entries that `options` admits, and describe each bad one."""
    outcome = Outcome()

    def work_on(part: list[Entry]) -> None:
        documents = [document_of(entry, options) for entry in part]
        admitted = [document for document in documents if options.admits(document)]
        if admitted:
            outcome.results.append(work(admitted))
        outcome.good += len(part)
        if options.period_flag is not None and any(map(is_dated, documents)):
            outcome.has_date = True

    for bad in by_halves(work_on, entries):
        if bad is not None:
            outcome.problems.append(problem_of(bad.entry, bad.error, options))
    return outcome


def problem_of(entry: Entry, error: RecordError, options: InputOptions) -> Problem:
    return Problem(str(entry.origin), str(error), describe(entry, error, options))


def render_after(stage: Work | None, render: Callable[[Document], Any], documents: list[Document]) -> list[Any]:
    """Run the stage, if there is one, and return what `render` makes of each document."""
    if stage:
        stage(documents)
    return list(map(render, documents))
