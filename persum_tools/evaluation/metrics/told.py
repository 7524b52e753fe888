"""The two metrics of `--metrics facts`: whether a summary tells the main fact, and how much it tells in all."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from persum_tools.core.arrays import Floats
from persum_tools.core.document import Document, Fact
from persum_tools.core.errors import RecordError
from persum_tools.evaluation.metrics.comparisons import Group, Labels
from persum_tools.evaluation.metrics.facts import GRADE_WEIGHTS, FactScores, score_facts
from persum_tools.persian.tokenizers import Cut

# The field for facts that came from a file whose text is not the record's. It holds their words in place of spans.
FACTS_APART = "reference_facts"


def in_words(text: str, facts: Sequence[Fact]) -> list[dict[str, Any]]:
    """Give facts as FACTS_APART holds them: each with its `grade`, and the `texts` of its spans."""
    return [{"grade": fact.grade, "texts": [text[start:end] for start, end in fact.spans]} for fact in facts]


def labels_of(document: Document) -> Labels | None:
    """Give the facts to score a document's summary against, or None if it has none."""
    if apart := document.extra.get(FACTS_APART):
        return _from_words(apart)
    if document.facts and document.text:
        return Labels(document.text, document.facts)
    return None


def require_labels(document: Document) -> Labels:
    if labels := labels_of(document):
        return labels
    if document.extra.get("facts"):
        raise RecordError("facts must each have a grade of A, B or C, and spans that lie within text; mend them")
    raise RecordError("no facts to score against; give them in the record, or with --references FILE")


def _from_words(items: Any) -> Labels:
    text, facts = "", []
    try:
        for item in items:
            if item["grade"] not in GRADE_WEIGHTS:
                raise ValueError(item["grade"])
            facts.append(Fact(item["grade"], []))
            for passage in item["texts"]:
                facts[-1].spans.append((len(text), len(text) + len(passage)))
                text += passage
    except (LookupError, TypeError, ValueError) as error:
        raise RecordError(f"{FACTS_APART} is not as PerSum writes it; delete it, and give --references") from error
    return Labels(text, facts)


def by_fact(groups: Sequence[Group], _cut: Cut) -> list[FactScores]:
    """Score each summary against its group's facts. Facts are matched in one way, whatever the tokenizer."""
    scores = []
    for group in groups:
        assert group.labels is not None  # the metric's row says needs_facts
        scores += [score_facts("\n".join(summary), *group.labels) for summary in group.summaries]
    return scores


def main_fact(scores: Sequence[FactScores]) -> Floats:
    """Give 1 for each summary that tells the main fact, 0 for one that does not, and NaN if no fact is the main one."""
    return np.array([np.nan if own.main is None else own.main for own in scores])


def all_facts(scores: Sequence[FactScores]) -> Floats:
    """Give the share of the facts that each summary tells, with each fact weighed by its grade."""
    return np.array([own.score for own in scores])
