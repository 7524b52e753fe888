"""Which of an article's labelled facts a summary states.

A fact has a grade and one or more spans of the article, each of which states it. A summary states the fact if it has
60% of the distinct words of one span and, if that span has numbers, one of them. Words of one or two letters do not
count. For the span «نرخ دلار به ۵۸ هزار تومان رسید», the summary «نرخ دلار ۵۸ هزار تومان شد» has five of six words and
the number, so it states the fact. «نرخ دلار به هزار تومان رسید» has five too, but lacks the number.
"""

from collections.abc import Sequence
from typing import NamedTuple

from persum_tools.core.document import Fact
from persum_tools.persian.folding import fold

# The grade of an article's main fact.
MAIN_GRADE = "A"
# What a fact of each grade counts for.
GRADE_WEIGHTS = {MAIN_GRADE: 3, "B": 2, "C": 1}
# The share of a span's words that a summary must have.
_LEAST_SHARE = 0.6
# Shorter words than this are prepositions and the like, which tell no fact.
_SHORTEST_WORD = 3


class FactScores(NamedTuple):
    """How much a summary tells, each from 0 to 1."""

    # Whether the main fact is stated. It is None if no fact has grade A.
    main: float | None
    # The stated share of all the facts, each weighed by its grade.
    score: float


def score_facts(summary: str, text: str, facts: Sequence[Fact]) -> FactScores:
    """Score a summary against the facts of `text`, of which there is at least one."""
    (stated,) = stated_facts([summary], text, facts)
    weights = [GRADE_WEIGHTS[fact.grade] for fact in facts]
    told = sum(weight for weight, is_stated in zip(weights, stated, strict=True) if is_stated)
    main = [is_stated for fact, is_stated in zip(facts, stated, strict=True) if fact.grade == MAIN_GRADE]
    return FactScores(sum(main) / len(main) if main else None, told / sum(weights))


def stated_facts(summaries: Sequence[str], text: str, facts: Sequence[Fact]) -> list[list[bool]]:
    """For each summary, whether it states each of the facts of `text`."""
    spans_by_fact = [_telling_words([text[start:end] for start, end in fact.spans]) for fact in facts]
    return [
        [any(_states(said, span) for span in spans) for spans in spans_by_fact] for said in _telling_words(summaries)
    ]


def _states(said: set[str], span: set[str]) -> bool:
    shared = span & said
    if not span or len(shared) < _LEAST_SHARE * len(span):
        return False
    return any(map(str.isdigit, shared)) or not any(map(str.isdigit, span))


def _telling_words(texts: Sequence[str]) -> list[set[str]]:
    """Each text's distinct words and numbers, in folded spelling. A half-space or a decimal point parts two of them."""
    folded = fold(texts).replace(".", " ").split("\n")[: len(texts)]
    return [{word for word in own.split() if len(word) >= _SHORTEST_WORD or word.isdigit()} for own in folded]
