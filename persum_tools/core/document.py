"""The typed document that stages pass on. docs/record.md describes its JSON form."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from persum_tools.core.errors import RecordError
from persum_tools.core.origin import Origin

# What stands between two members in the text of a group.
_BETWEEN_SOURCES = "\n\n"
# The fields of a document that hold one item for each line of its summary.
LINE_FIELDS = ("speakers", "citations", "rules")

Identifier = str | int
# A document as JSON holds it.
Record = dict[str, Any]
# The numbers of two sentences, and their similarity.
Edge = tuple[int, int, float]
# A sentence's number, and a start and an end within that sentence.
Piece = tuple[int, int, int]
# One line of a summary. Its last piece is of its main sentence.
Excerpt = tuple[Piece, ...]
# The lines of a summary.
Selection = list[Excerpt]


@dataclass(slots=True)
class Source:
    """One member of a group, and where its text lies in the group's."""

    id: Identifier
    title: str | None
    start: int
    end: int
    extra: Record = field(default_factory=dict)


class Section(NamedTuple):
    """A part of a document. It runs from its heading, a line of the text, to the next heading of its level or above."""

    title: str
    level: int
    start: int
    end: int


class Page(NamedTuple):
    """One page of a PDF, and where its text lies in the document's. The first page has number 1."""

    number: int
    start: int
    end: int


@dataclass(slots=True)
class Fact:
    """Something that a good summary should tell, as a user labelled it."""

    # A is the main news, B belongs in a short summary, and C in a longer one.
    grade: str
    # Each (start, end) is a stretch of the document's text that states the fact.
    spans: list[tuple[int, int]]
    # The user's other keys, which pass through unchanged.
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
        """Return the sentences that lie at these (start, end) offsets of a text."""
        texts = [text[start:end] for start, end in spans]
        return cls(texts, [start for start, _ in spans], [end for _, end in spans], sources)

    def whole(self, numbers: Iterable[int]) -> Selection:
        """Return the selection that quotes each of these sentences whole."""
        return [((number, 0, len(self.texts[number])),) for number in numbers]

    @property
    def has_vectors(self) -> bool:
        return self.terms is not None or self.vectors is not None

    @property
    def is_ranked(self) -> bool:
        return self.scores is not None or self.ranks is not None


@dataclass(slots=True)
class Document:
    """One record, with a typed attribute for each of PerSum's fields. A field that the record lacks is None.

    `extra` holds the record's other fields, such as `date`. Each `require_` method returns a field, or raises a
    RecordError that tells the user how to supply it.
    """

    id: Identifier
    title: str | None = None
    text: str | None = None
    references: list[str] | None = None
    sources: list[Source] | None = None
    sections: list[Section] | None = None
    pages: list[Page] | None = None
    facts: list[Fact] | None = None
    sentences: Sentences | None = None
    edges: list[Edge] | None = None
    selected: list[int] | None = None
    excerpts: Selection | None = None
    summary: str | None = None
    speakers: list[str | None] | None = None
    citations: list[str | None] | None = None
    rules: list[list[str]] | None = None
    system: str | None = None
    budget: str | None = None
    rouge: Record | None = None
    metrics: dict[str, float | None] | None = None
    pyramid: Record | None = None
    settings: dict[str, Record] = field(default_factory=dict)
    extra: Record = field(default_factory=dict)
    origin: Origin = Origin()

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

    def source_of(self, sentence: int) -> int:
        """Return the number of the article that a sentence is from, which is 0 unless this is a group."""
        sources = self.require_sentences().sources
        return sources[sentence] if self.sources and sources else 0

    def key(self, name: str) -> Identifier:
        """Return the value of a field to group by, or raise RecordError if it has no single value."""
        if name in ("id", "title", "system", "budget") and name not in self.extra:
            value = getattr(self, name)
        else:
            value = self.extra.get(name)
        if value is None or value == "" or isinstance(value, list | dict):
            raise RecordError(f"no {name} to group by (other fields: {', '.join(self.extra) or 'none'}); check --by")
        return value if isinstance(value, str | int) else str(value)

    @property
    def heading(self) -> str:
        """What to call the document for a reader.

        That is its title, if it has one. A group made by --by then goes by its value. Any other group goes by
        its first member's title, and, if that is its only member, by the member's id.
        """
        if self.title:
            return self.title
        if not self.sources or self.settings.get("group", {}).get("by"):
            return str(self.id)
        first = self.sources[0]
        return first.title or str(first.id if len(self.sources) == 1 else self.id)

    def join_sources(self, texts: list[str]) -> None:
        """Make the text of a group from one text for each source, and give the sources their offsets in it."""
        start = 0
        for source, text in zip(self.sources or (), texts, strict=True):
            source.start, source.end = start, start + len(text)
            start = source.end + len(_BETWEEN_SOURCES)
        self.text = _BETWEEN_SOURCES.join(texts)

    @property
    def selection(self) -> Selection:
        """The lines of the summary: the document's excerpts, or whole sentences if it has only `selected`."""
        if self.excerpts is not None:
            return self.excerpts
        return self.sentences.whole(self.selected or ()) if self.sentences else []


def main_sentences(selection: Selection) -> list[int]:
    """Return the number of each line's main sentence, which is what `selected` holds."""
    return [excerpt[-1][0] for excerpt in selection]


def spare_name(name: str, fields: Record) -> str:
    """Return a name that is free among `fields` for a user's own field, when PerSum writes one of that name."""
    spare = f"original_{name}"
    return spare_name(spare, fields) if spare in fields else spare
