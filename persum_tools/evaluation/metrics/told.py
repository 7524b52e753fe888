"""The metrics of `--metrics facts`: how much of a document's labelled facts a summary tells."""

from collections.abc import Sequence
from typing import NamedTuple

from persum_tools.core.document import Fact

# The field for facts that came from a file whose text is not the record's. It holds their words in place of spans.
FACTS_APART = "reference_facts"


class WordedFact(NamedTuple):
    """A fact with the words of each passage that states it."""

    grade: str
    texts: list[str]


def worded_facts(text: str, facts: Sequence[Fact]) -> list[WordedFact]:
    """Give the facts with the passages of the text that their spans point to."""
    return [WordedFact(fact.grade, [text[start:end] for start, end in fact.spans]) for fact in facts]
