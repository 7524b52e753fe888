"""One thin module per command, each with a COMMAND. This table lets `persum` list them without importing any."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from persum_tools.cli.command import Command

SUMMARIES = {
    "read": "Turn any supported input into records",
    "normalize": "Rewrite text in standard Persian spelling",
    "group": "Join many documents into one",
    "split": "Split text into sentences",
    "vectorize": "Give each sentence a vector",
    "graph": "Link sentences by similarity",
    "rank": "Score and rank sentences",
    "select": "Choose the summary's sentences within a budget",
    "summarize": "Summarize documents: every stage in one process",
    "rouge": "Score summaries against references",
    "pyramid": "Build gold standards from human extracts, and score summaries by them",
    "sweep": "Summarize and score with a grid of systems and budgets",
    "stats": "Sizes, mean scores, intervals and tests; statistics of human studies",
    "report": "Show results as one HTML page with figures",
    "study": "Write a page on which people pick sentences or judge summaries",
    "fit": "Fit IDF, length quartiles and an LSA space to a corpus",
    "train": "Fit the learned ranker to your own documents and references",
}


def load(name: str) -> "Command":
    command: Command = import_module(f"{__name__}.{name}").COMMAND
    return command
