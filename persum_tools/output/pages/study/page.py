"""An offline page on which a person picks sentences, rates summaries or answers the thesis' questionnaire."""

import base64
import hashlib
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from persum_tools.core.document import Document, Identifier, Record
from persum_tools.core.errors import OptionError, PersumError
from persum_tools.core.options import Options, option
from persum_tools.evaluation.human.pyramid import DEFAULT_RATIO
from persum_tools.output.pages.rendering import template
from persum_tools.pipeline.preparing import split_if_needed
from persum_tools.selection.budget import Budget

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

    def check(self) -> None:
        Budget(ratio=self.ratio)
        if self.ratio and self.study != "extracts":
            raise OptionError("--ratio is for picking sentences; leave it out")


def check_documents(options: StudyOptions, documents: Sequence[Document]) -> None:
    if options.study == "extracts":
        split_if_needed(documents)
    else:
        for document in documents:
            _judged_text(document)


def page(documents: Sequence[Document], options: StudyOptions) -> bytes:
    makers = {"extracts": _texts_to_pick_from, "ratings": _topics_to_rate, "questionnaire": _summaries_to_question}
    by_id: dict[Identifier, list[Document]] = defaultdict(list)
    for document in documents:
        by_id[document.id].append(document)
    # In base64 the texts cannot be mistaken for markup, nor system names be seen at a glance.
    items = base64.b64encode(
        json.dumps(list(makers[options.study](by_id, options)), ensure_ascii=False).encode(errors="replace")
    )
    key = f"persum-{hashlib.sha256(items).hexdigest()[:16]}"
    return template("study/study.html").render(kind=options.study, key=key, items=items.decode()).encode()


def _texts_to_pick_from(by_id: dict[Identifier, list[Document]], options: StudyOptions) -> Iterator[Record]:
    budget = Budget(ratio=options.ratio or DEFAULT_RATIO)
    for document, *others in by_id.values():
        if others:
            raise PersumError(f"{others[0].origin}: a second text has the id {document.id}; give each its own")
        sentences = document.require_sentences().texts
        labels = {name: value for name, value in document.extra.items() if isinstance(value, str)}
        record = {
            "id": str(document.id),
            "title": document.title,
            **labels,
            "text": document.text,
            "sentences": sentences,
            "ratio": budget.ratio,
        }
        yield {
            **_heading(document),
            "sentences": sentences,
            "most": budget.most_sentences(len(sentences)),
            "record": record,
        }


def _topics_to_rate(by_id: dict[Identifier, list[Document]], options: StudyOptions) -> Iterator[Record]:
    several_budgets = len({document.budget for same in by_id.values() for document in same}) > 1
    for topic, same in by_id.items():
        named = sorted(_by_system(same, with_budget=several_budgets).items())
        summaries = [{"system": system, "text": _judged_text(document)} for system, document in named]
        Random(f"{options.seed} {topic}").shuffle(summaries)
        record = {"topic": str(topic), **({"documents": len(same[0].sources)} if same[0].sources else {})}
        yield {**_heading(same[0]), "summaries": summaries, "record": record}


def _summaries_to_question(by_id: dict[Identifier, list[Document]], options: StudyOptions) -> Iterator[Record]:
    for text, same in by_id.items():
        named = sorted(_by_system(same, with_budget=True).items())
        Random(f"{options.seed} {text}").shuffle(named)
        for system, document in named:
            record = {"text": f"{text} {system}" if len(same) > 1 else str(text), "type": document.extra.get("type")}
            yield {
                **_heading(document),
                "text": document.text or "",
                "summary": _judged_text(document),
                "record": record,
            }


def _by_system(same: Sequence[Document], *, with_budget: bool) -> dict[str, Document]:
    named: dict[str, Document] = {}
    for document in same:
        system, budget = (
            ("gold", document.pyramid.get("ratio"))
            if document.summary is None and document.pyramid
            else (document.system or "unnamed", document.budget)
        )
        name = f"{system} {budget}" if with_budget and budget else str(system)
        if named.setdefault(name, document) is not document:
            raise PersumError(f"{document.origin}: a second summary of {document.id} by {name}; name it with --system")
    return named


def _heading(document: Document) -> Record:
    title = document.title or next((source.title for source in document.sources or ()), None)
    return {"title": title, "description": str(document.extra.get("description") or "")}


def _judged_text(document: Document) -> str:
    gold = (document.pyramid or {}).get("gold_text")
    return str(gold) if document.summary is None and gold is not None else document.require_summary()
