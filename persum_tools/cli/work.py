"""One batch of entries through a command's work, with each bad record set apart. This is what workers run."""

from collections.abc import Callable
from typing import Any, NamedTuple

from persum_tools.cli.problems import Problem
from persum_tools.core.document import Document
from persum_tools.core.errors import RecordError
from persum_tools.intake.inputs import InputOptions, describe, document_of
from persum_tools.intake.recency import is_dated
from persum_tools.intake.stream import Entry

Work = Callable[[list[Document]], Any]


class Outcome(NamedTuple):
    results: list[Any]
    problems: list[Problem]
    good: int
    has_date: bool = False
    """Whether --since had anything to go by."""


def attempt(work: Work, options: InputOptions, entries: list[Entry]) -> Outcome:
    """Try the batch whole. If a record spoils it, halve it until that record stands alone."""
    try:
        documents = [document_of(entry, options) for entry in entries]
        has_date = options.since is not None and any(map(is_dated, documents))
        documents = list(filter(options.admits, documents))
        return Outcome([work(documents)] if documents else [], [], len(entries), has_date)
    except RecordError as error:
        if len(entries) == 1:
            return Outcome([], [problem_of(entries[0], error, options)], 0)
    middle = len(entries) // 2
    first, second = attempt(work, options, entries[:middle]), attempt(work, options, entries[middle:])
    return Outcome(
        first.results + second.results,
        first.problems + second.problems,
        first.good + second.good,
        first.has_date or second.has_date,
    )


def problem_of(entry: Entry, error: RecordError, options: InputOptions) -> Problem:
    return Problem(str(entry.origin), str(error), describe(entry, error, options))


def render_after(stage: Work | None, render: Callable[[Document], Any], documents: list[Document]) -> list[Any]:
    if stage:
        stage(documents)
    return list(map(render, documents))
