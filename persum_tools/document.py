"""The typed document that stages pass on. docs/record.md describes its JSON form."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from persum_tools.errors import RecordError

STAGES = ("normalize", "group", "split", "vectorize", "graph", "rank", "select", "rouge", "pyramid")
_BETWEEN_SOURCES = "\n\n"

Identifier = str | int
Record = dict[str, Any]
Edge = tuple[int, int, float]


@dataclass(slots=True)
class Source:
    """One member of a group, and where its text lies in the group's."""

    id: Identifier
    title: str | None
    start: int
    end: int
    extra: Record = field(default_factory=dict)


@dataclass(slots=True)
class Sentences:
    """A document's sentences in order, one list per field. A field that no stage has filled is None."""

    texts: list[str]
    starts: list[int] | None = None
    ends: list[int] | None = None
    sources: list[int] | None = None
    terms: list[dict[str, float]] | None = None
    vectors: list[list[float]] | None = None
    scores: list[float] | None = None
    ranks: list[int] | None = None
    features: list[dict[str, float]] | None = None
    extras: list[Record] | None = None

    @classmethod
    def at(cls, text: str, spans: Sequence[tuple[int, int]], sources: list[int] | None = None) -> "Sentences":
        texts = [text[start:end] for start, end in spans]
        return cls(texts, [start for start, _ in spans], [end for _, end in spans], sources)


@dataclass(slots=True)
class Document:
    id: Identifier
    title: str | None = None
    text: str | None = None
    references: list[str] | None = None
    sources: list[Source] | None = None
    sentences: Sentences | None = None
    edges: list[Edge] | None = None
    selected: list[int] | None = None
    summary: str | None = None
    system: str | None = None
    budget: str | None = None
    rouge: Record | None = None
    pyramid: Record | None = None
    settings: dict[str, Record] = field(default_factory=dict)
    extra: Record = field(default_factory=dict)
    origin: str = ""
    """The file and line it came from, for messages."""

    def require_text(self) -> str:
        if self.text is None:
            found = ", ".join(self.extra) or "none"
            raise RecordError(f"no text field (other fields: {found}); add the text, or name it with --text-field")
        return self.text

    def require_summary(self) -> str:
        if self.summary is None:
            raise RecordError(
                "no summary to score; pipe in persum-select or persum-summarize --format jsonl, or give --summary-field"
            )
        return self.summary

    def require_references(self) -> list[str]:
        if not (references := [text for text in self.references or () if text.strip()]):
            raise RecordError("no references; give them with --references FILE or --reference-field")
        return references

    def require_sentences(self) -> Sentences:
        if self.sentences is None:
            raise RecordError("no sentences; run persum-split first")
        return self.sentences

    def key(self, name: str) -> Identifier:
        """A field's value, to group by."""
        value = self.extra.get(name, getattr(self, name) if name in ("id", "title", "system", "budget") else None)
        if value is None or value == "" or isinstance(value, list | dict):
            raise RecordError(f"no {name} to group by (other fields: {', '.join(self.extra) or 'none'}); check --by")
        return value if isinstance(value, str | int) else str(value)

    @property
    def heading(self) -> str:
        """What to call it for a reader. An untitled group of one goes by its member."""
        first = self.sources[0] if self.sources else self
        return self.title or first.title or str(first.id if len(self.sources or ()) == 1 else self.id)

    def join_sources(self, texts: list[str]) -> None:
        """Make the text of a group from one text per source."""
        start = 0
        for source, text in zip(self.sources or (), texts, strict=True):
            source.start, source.end = start, start + len(text)
            start = source.end + len(_BETWEEN_SOURCES)
        self.text = _BETWEEN_SOURCES.join(texts)

    def holds(self, stage: str) -> bool:
        """Whether the result of vectorize, graph or rank is here."""
        if self.sentences is None:
            return False
        if stage == "vectorize":
            return self.sentences.terms is not None or self.sentences.vectors is not None
        if stage == "rank":
            return self.sentences.scores is not None or self.sentences.ranks is not None
        return stage == "graph" and self.edges is not None

    def brought(self, stage: str) -> bool:
        """Whether the user supplied the stage's result, so that no settings can repeat it."""
        return stage not in self.settings and self.holds(stage)

    def drop(self, stage: str) -> None:
        """Forget one stage's fields. A summary from elsewhere is the user's, and stays."""
        made_here = self.settings.pop(stage, None) is not None
        if stage == "split":
            self.sentences = None
        elif stage == "vectorize" and self.sentences:
            self.sentences.terms = self.sentences.vectors = None
        elif stage == "graph":
            self.edges = None
        elif stage == "rank" and self.sentences:
            self.sentences.scores = self.sentences.ranks = self.sentences.features = None
        elif stage == "select":
            self.selected = None
            if made_here:
                self.summary = self.system = self.budget = None
        elif stage == "rouge":
            self.rouge = None
        elif stage == "pyramid":
            self.pyramid = None

    def drop_from(self, stage: str) -> None:
        """Forget a stage's fields and those of every later stage."""
        if self.settings or self.sentences or self.rouge or self.pyramid or self.selected or self.edges:
            for later in STAGES[STAGES.index(stage) :]:
                self.drop(later)

    def adopt_gold_summary(self) -> None:
        """Move a summary that PerSum did not write to the references."""
        if self.summary is not None and "select" not in self.settings:
            if self.summary.strip() and self.summary not in (self.references or ()):
                self.references = [*(self.references or ()), self.summary]
            self.summary = None
