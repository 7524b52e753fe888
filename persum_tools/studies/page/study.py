"""An offline page on which a person picks sentences, rates summaries or answers the thesis' questionnaire."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from persum_tools.core.document import Document, Record
from persum_tools.core.errors import OptionError
from persum_tools.core.options import Options, option
from persum_tools.output.pages.rendering import template
from persum_tools.pipeline.preparing import split_if_needed
from persum_tools.selection.budget import Budget
from persum_tools.studies.keys import key_row
from persum_tools.studies.page import items
from persum_tools.studies.pyramid import DEFAULT_RATIO

# The kinds of page, with the help of each.
KINDS = {
    "extracts": "Pick sentences, for persum-pyramid",
    "ratings": "Rate summaries from 1 to 7, for persum-stats --ratings",
    "questionnaire": "Answer six questions on each summary or gold standard, for persum-stats --questionnaire",
}


@dataclass(frozen=True)
class StudyOptions(Options):
    study: str = option("extracts", "The kind of human study", "NAME", choices=KINDS, switches=True)
    ratio: float | None = option(None, "The share of the sentences to pick; 0.3 by default", "R")
    seed: int = option(0, "The seed that shuffles each topic's summaries", "N")
    key: str | None = option(None, "Add the key to this file; for a blind study's X.html, X.key.jsonl", "FILE")

    def check(self) -> None:
        Budget(ratio=self.ratio)
        if self.ratio and self.study != "extracts":
            raise OptionError("--ratio is for picking sentences; leave it out")


def check_documents(options: StudyOptions, documents: Sequence[Document]) -> None:
    """Get documents ready for a study. Raises RecordError for a record that is neither a summary nor an original."""
    if options.study == "extracts":
        split_if_needed(documents)
    else:
        for document in documents:
            if items.judged_text(document) is None and (document.system or not (document.text or document.title)):
                document.require_summary()


class Study:
    """A study's items, with its page and its key.

    Its name and codes follow from its content alone, so the same input gives the same key again, by any seed.
    """

    def __init__(self, documents: Sequence[Document], options: StudyOptions) -> None:
        self._options, self._ratio = options, options.ratio or DEFAULT_RATIO
        if options.study == "extracts":
            self.items = list(items.texts_to_pick_from(documents, Budget(ratio=self._ratio)))
        elif options.study == "ratings":
            self.items = list(items.topics_to_rate(documents))
        else:
            self.items = list(items.summaries_to_question(documents))
        self.name = _fingerprint(options.study, sorted(self.items, key=lambda item: item.id))

    def key(self) -> list[Record]:
        """Give the rows of the key, one for each code on the page."""
        tasks = (task for item in sorted(self.items, key=lambda item: item.id) for task in item.tasks)
        return [key_row(self._options.study, self.name, self._code(task), task.meaning) for task in tasks]

    def page(self) -> bytes:
        shown = [(item, self._shuffled(item)) for item in self.items]
        page = template("study.html", Path(__file__).parent).render(
            kind=self._options.study, study=self.name, ratio=self._ratio, items=shown
        )
        return page.encode(errors="replace")

    def _shuffled(self, item: items.Item) -> list[tuple[str, items.Task]]:
        """Give an item's tasks with their codes, in an order that the seed and the item's id decide."""
        coded = [(self._code(task), task) for task in item.tasks]
        Random(f"{self._options.seed} {item.id}").shuffle(coded)
        return coded

    def _code(self, task: items.Task) -> str:
        """Give a task's code. It tells a judge nothing, not even that two summaries are by one system."""
        return _fingerprint(self.name, task.meaning)


def _fingerprint(*content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]
