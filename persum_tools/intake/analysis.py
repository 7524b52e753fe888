"""Documents to the observations that statistics need, and those to the rows of persum-stats."""

from collections.abc import Callable, Sequence

from persum_tools.core.document import Document, Record
from persum_tools.core.errors import RecordError
from persum_tools.evaluation.statistics.aggregates import aggregate
from persum_tools.evaluation.statistics.observations import AggregateOptions, Observation, is_plain, observe
from persum_tools.pipeline.preparing import split_if_needed


def observe_all(options: AggregateOptions, documents: list[Document]) -> list[Observation]:
    """Give an observation of each document. One without scores is split, since its size is all there is to report."""
    plain = [document for document in documents if is_plain(document, options)]
    for document in plain:
        if document.text is None and document.summary is not None:
            raise RecordError("a summary with no scores; run persum-rouge first, or name your own by --value")
    split_if_needed(plain)
    return [observe(document, options) for document in documents]


def rows_of_scores(
    observations: Sequence[Observation], options: AggregateOptions, note: Callable[[str], None]
) -> list[Record]:
    """Give the rows of statistics, and note which documents or systems the comparison had to leave out."""
    rows = list(aggregate(observations, options))
    systems = {row["system"] for row in rows if row["table"] == "scores"}
    missed = {row["system"]: row["unanswered"] for row in rows if row.get("unanswered")}
    if missed and len(systems) > 1:
        worst = max(missed, key=lambda system: missed[system])
        note(f"{worst} left {missed[worst]} unanswered; all are compared on the documents that all answered")
    if untested := [row for row in rows if row["table"] == "tests" and "against" not in row]:
        note(f"{untested[0]['system']} at {untested[0]['budget']} is not tested: {untested[0]['reason']}")
    return rows
