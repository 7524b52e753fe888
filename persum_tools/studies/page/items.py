"""From documents to what a study shows, and to what only its key may hold.

A study's name is a checksum of its items, and judges' browsers keep their answers under that name. So the fields of
`Task` and `Item`, and what goes into them, must stay as they are.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from persum_tools.core.document import Document, Record
from persum_tools.core.errors import PersumError
from persum_tools.intake.systems import system_names
from persum_tools.selection.budget import Budget


class Task(NamedTuple):
    """One summary to judge, or one text to pick from. It has a code on the page."""

    # What the key says of that code. It never reaches the page.
    meaning: Record
    summary: str = ""
    sentences: Sequence[str] = ()
    # How many of the sentences to pick.
    most: int = 0


class Item(NamedTuple):
    """One text or topic on the page, with what the judge is to do about it."""

    id: str
    title: str
    description: str
    original: str
    tasks: list[Task]


def texts_to_pick_from(documents: Iterable[Document], budget: Budget) -> Iterator[Item]:
    """Yield an item for each document that has sentences, with one task: to pick as many as the budget allows."""
    for name, (document, *others) in _by_id(documents).items():
        if others:
            raise PersumError(f"{others[0].origin}: a second text has the id {name}; give each its own")
        sentences = document.require_sentences().texts
        labels = {field: value for field, value in document.extra.items() if isinstance(value, str)}
        text = {"title": document.title, "text": document.text, "sentences": sentences, "ratio": budget.ratio}
        task = Task({"id": name, **labels, **text}, sentences=sentences, most=budget.most_sentences(len(sentences)))
        if sentences:
            yield Item(name, _title([document]), _field([document], "description"), "", [task])


def topics_to_rate(documents: Sequence[Document]) -> Iterator[Item]:
    """Yield an item for each id, with a task for each system's summary.

    As in the paper, judges see a topic's title and description. The original stands in if it has neither.
    """
    for topic, same, summaries in _summaries_by_id(documents):
        title, description = _title(same), _field(same, "description")
        original = "" if title or description else _original(same, "title, description or text")
        count = next(({"documents": len(document.sources)} for document in same if document.sources), {})
        tasks = [Task({"topic": topic, "system": system, **count}, summary) for system, summary in summaries]
        yield Item(topic, title, description, original, tasks)


def summaries_to_question(documents: Sequence[Document]) -> Iterator[Item]:
    """Yield an item for each id, with its original and a task for each system's summary."""
    for text, same, summaries in _summaries_by_id(documents):
        kind = _field(same, "type") or None
        tasks = [Task({"text": text, "system": system, "type": kind}, summary) for system, summary in summaries]
        yield Item(text, _title(same), _field(same, "description"), _original(same, "text"), tasks)


def judged_text(document: Document) -> str | None:
    """Give a record's summary or else its gold standard, or None if it only supplies the title and the original."""
    gold = (document.pyramid or {}).get("gold_text")
    return str(gold) if document.summary is None and gold is not None else document.summary


def _by_id(documents: Iterable[Document]) -> dict[str, list[Document]]:
    by_id = defaultdict(list)
    for document in documents:
        by_id[str(document.id)].append(document)
    return by_id


def _summaries_by_id(documents: Sequence[Document]) -> Iterator[tuple[str, list[Document], list[tuple[str, str]]]]:
    """Yield each id that has summaries, with all its records, and with each system and its summary."""
    judged = [document for document in documents if judged_text(document) is not None]
    if documents and not judged:
        raise PersumError("no record has a summary to judge; pipe in persum-select, or give --summary-field")
    several_budgets = len({_budget(document) for document in judged} - {None}) > 1
    inputs = list({document.origin.input for document in documents})
    file_names = system_names(inputs) if len(inputs) > 1 else {}
    for name, same in _by_id(documents).items():
        summaries: dict[str, str] = {}
        for document in same:
            if (summary := judged_text(document)) is not None:
                system = _system(
                    document, file_names.get(document.origin.input, "unnamed"), several_budgets=several_budgets
                )
                if system in summaries:
                    raise PersumError(
                        f"{document.origin}: a second summary of {name} by {system}; "
                        "give each system a file of its own, or a name with persum-select --system"
                    )
                summaries[system] = summary
        if summaries:
            yield name, same, sorted(summaries.items())


def _system(document: Document, unnamed: str, *, several_budgets: bool) -> str:
    """Give the name that the key has for a summary's system. `unnamed` serves if the record has none."""
    system = "gold" if document.summary is None else (document.system or unnamed)
    budget = _budget(document)
    return f"{system} {budget}" if several_budgets and budget else str(system)


def _budget(document: Document) -> object:
    """Give the budget of a record's summary, or else the ratio of its gold standard."""
    return (document.pyramid or {}).get("ratio") if document.summary is None else document.budget


def _title(same: Sequence[Document]) -> str:
    """Give the first title among one id's records, or else among their members."""
    of_members = (source.title for document in same for source in document.sources or ())
    return next(filter(None, [*(document.title for document in same), *of_members]), "")


def _field(same: Sequence[Document], name: str) -> str:
    """Give the first value that one id's records have in a field, or an empty string."""
    return str(next(filter(None, (document.extra.get(name) for document in same)), ""))


def _original(same: Sequence[Document], wanted: str) -> str:
    """Give the first text among one id's records. If there is none, the error says that `wanted` is missing."""
    for document in same:
        if document.text and document.text.strip():
            return document.text
    raise PersumError(
        f"{same[0].origin}: no record with the id {same[0].id} has a {wanted} to judge its summaries by; "
        "add the file of the originals to the input"
    )
