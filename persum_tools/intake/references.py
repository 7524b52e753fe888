"""References kept apart from the summaries: in files that are joined by id, or else row by row."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple, TypeVar

from persum_tools.core.document import Document, Identifier
from persum_tools.core.errors import PersumError, RecordError
from persum_tools.core.options import Options, option
from persum_tools.intake.inputs import InputOptions, document_of, read_entries
from persum_tools.intake.stream import Entry

T = TypeVar("T")


@dataclass(frozen=True)
class ReferenceOptions(Options):
    references: list[str] | None = option(None, "Take references from this file, joined by id; may be repeated", "FILE")


class Gold(NamedTuple):
    """What the files hold for one document."""

    id: Identifier
    references: list[str]
    source: str | None = None
    has_id: bool = True

    def merged(self, others: Iterable["Gold"]) -> "Gold":
        golds = [self, *others]
        source = next((gold.source for gold in golds if gold.source), None)
        return Gold(self.id, [text for gold in golds for text in gold.references], source)


class References:
    """Each file gives a document one row. Several files give it several."""

    def __init__(self, files: Sequence[tuple[str, list[Gold]]]) -> None:
        self._files = files
        self.names = ", ".join(path for path, _ in files)
        self._by_id: dict[str, Gold] = {}
        for path, rows in files:
            for name, gold in _by_id(path, rows).items():
                self._by_id[name] = self._by_id[name].merged([gold]) if name in self._by_id else gold
        # Files without ids name the same documents differently.
        self._lacks_ids = any(not gold.has_id for _, rows in files for gold in rows[:1])
        self.count = max(len(rows) for _, rows in files) if self._lacks_ids else len(self._by_id)

    @classmethod
    def read(cls, paths: Sequence[str], field: str | None, *, with_sources: bool = False) -> "References":
        return cls([(path, read_rows(path, field, with_sources=with_sources)) for path in paths])

    def in_order(self, name: str, count: int, unit: str, remedy: str) -> list[Gold]:
        """The rows for an input that pairs with them by position, which only equal lengths make safe."""
        for path, rows in self._files:
            if len(rows) != count:
                raise PersumError(f"{name} has {count} {unit}, but {path} has {len(rows)}; {remedy}")
        return [first.merged(others) for first, *others in zip(*(rows for _, rows in self._files), strict=True)]

    def join(self, name: str, entries: Iterable[Entry]) -> Iterator[tuple[Entry, Gold | None]]:
        """One input's documents, each with its references in place of its own; or an error, if it has none here."""
        head, entries = look_ahead(entries, lambda entry: isinstance(entry.content, Document))
        if head and self._needs_rows(head[-1]):
            entries = list(entries)
            if all(self._needs_rows(entry) for entry in entries if isinstance(entry.content, Document)):
                rows = self.in_order(name, len(entries), "records without ids", "give both ids, or make them line up")
                for entry, gold in zip(entries, rows, strict=True):
                    if isinstance(entry.content, Document):
                        entry.content.id = gold.id
                    yield self._joined(entry, gold)
                return
        for entry in entries:
            yield self._joined(entry, self._find(entry.content) if isinstance(entry.content, Document) else None)

    def _find(self, document: Document) -> Gold | None:
        return self._by_id.get(_key(document.id)) or self._by_id.get(_key(file_key(document) or document.id))

    def _needs_rows(self, entry: Entry) -> bool:
        return isinstance(entry.content, Document) and lacks_id(entry.content) and not self._find(entry.content)

    def _joined(self, entry: Entry, gold: Gold | None) -> tuple[Entry, Gold | None]:
        if not isinstance(document := entry.content, Document):
            return entry, None
        if gold and (gold.references or gold.source):
            document.references = gold.references or None
            return entry, gold
        if gold:
            remedy = "fill them in, or name their field with --reference-field"
        elif file_key(document):
            remedy = "add --lines if it has a summary a line"
        else:
            remedy = "give it ids too, or take them out of this file" if self._lacks_ids else "add that id there"
        return entry._replace(content=RecordError(f"id {document.id}: no references in {self.names}; {remedy}")), None


def join_references(
    entries: Iterable[Entry], paths: Sequence[str], field: str | None, options: InputOptions
) -> Iterator[Entry]:
    """The entries, each with the references that the files have for it, in place of its own."""
    references = References.read(paths, field)
    for name, own in by_input(entries, options):
        yield from (entry for entry, _ in references.join(name, own))


def by_input(entries: Iterable[Entry], options: InputOptions) -> Iterator[tuple[str, Iterator[Entry]]]:
    """Each input's entries, as documents. A bad one stays as it is, to be reported in its turn."""

    def parsed(entry: Entry) -> Entry:
        try:
            return Entry(entry.origin, document_of(entry, options), entry.before_pause)
        except RecordError:
            return entry

    return groupby(map(parsed, entries), lambda entry: entry.origin.input)


def look_ahead(items: Iterable[T], is_last: Callable[[T], bool]) -> tuple[list[T], Iterable[T]]:
    """The items up to the first that `is_last`, and then all of them, from the start."""
    rest, head = iter(items), []
    for item in rest:
        head.append(item)
        if is_last(item):
            break
    return head, chain(head, rest)


def lacks_id(document: Document) -> bool:
    """Whether it is a row of a file that is known only by its place there."""
    return bool(document.origin.position) and not document.sources and document.id == str(document.origin)


def file_key(document: Document) -> str:
    """A document that is a whole file, such as out/a.txt, also pairs with gold/a.txt and with the id a."""
    origin = document.origin
    return Path(origin.path).stem if origin.is_whole_file and document.id == origin.path else ""


def read_rows(path: str, field: str | None, *, with_sources: bool) -> list[Gold]:
    return to_rows(read_entries([path], InputOptions(reference_field=field)), field, with_sources=with_sources)


def to_rows(entries: Iterable[Entry], field: str | None, *, with_sources: bool) -> list[Gold]:
    options, rows = InputOptions(reference_field=field), []
    for entry in entries:
        try:
            document = document_of(entry, options)
        except RecordError as error:
            raise PersumError(f"{entry.origin}: {error}") from error
        key = file_key(document)
        standard = _gold_standard(document) if document.pyramid and not field else None
        alone = document.summary or (document.text if key else None)
        references = [standard] if standard else document.references or ([alone] if alone else [])
        source = document.text if with_sources and not key else None
        rows.append(Gold(key or document.id, references, source, not lacks_id(document)))
    return rows


def _gold_standard(document: Document) -> str | None:
    from persum_tools.evaluation.human.pyramid import as_reference

    return as_reference(document)


def _key(identifier: Identifier) -> str:
    """A data frame writes 7 as 7.0 once its column has had an empty cell."""
    whole = str(identifier).removesuffix(".0")
    return whole if whole.isdigit() else str(identifier)


def _by_id(path: str, rows: list[Gold]) -> dict[str, Gold]:
    """A row that is repeated exactly leaves no doubt, and counts once."""
    found: dict[str, Gold] = {}
    for gold in rows:
        if found.setdefault(_key(gold.id), gold).references != gold.references:
            raise PersumError(
                f"{path} has id {gold.id} twice; give each document its own id, and list several references for one "
                "in its references field, or in a --references file each"
            )
    return found
