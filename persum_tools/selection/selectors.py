"""The table of selectors, which turn a ranking into a summary's lines. Each ranking method names one.

Under --llm, `llm/selector.py` chooses the lines instead, whatever the method.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from persum_tools.core.document import Selection
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.scores import Ranking
from persum_tools.selection import coherent, greedy
from persum_tools.selection.options import SelectOptions


class Selector(NamedTuple):
    """One way to choose the lines."""

    # Gives each document's excerpts, in the order of its text. The options have their defaults filled in.
    select: Callable[[Batch, Ranking, SelectOptions], Iterable[Selection]]
    # Its default for --redundancy.
    redundancy: str = "off"
    # Whether it shortens sentences, and leaves out those that a later report corrects.
    edits: bool = False


SELECTORS = {
    "greedy": Selector(greedy.select),
    "coherent": Selector(coherent.select, redundancy="facts", edits=True),
}
