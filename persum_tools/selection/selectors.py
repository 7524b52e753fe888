"""The table of selectors. Each ranking method names one."""

from collections.abc import Callable
from typing import NamedTuple

from persum_tools.core.document import Selection
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.scores import Ranking
from persum_tools.selection import coherent, greedy
from persum_tools.selection.options import SelectOptions


class Selector(NamedTuple):
    select: Callable[[Batch, Ranking, SelectOptions], list[Selection]]
    """Each document's excerpts, in document order. The options have their defaults filled in."""
    redundancy: str = "off"
    """Its default for --redundancy."""
    edits: bool = False
    """It shortens sentences, and leaves out those that a later report corrects."""


SELECTORS = {
    "greedy": Selector(greedy.select),
    "coherent": Selector(coherent.select, redundancy="facts", edits=True),
}
