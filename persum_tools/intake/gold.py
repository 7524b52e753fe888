"""References and facts that are kept apart from the summaries, in files that are joined by id, by a key, or by row."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from persum_tools.core.document import Document, Fact, Identifier, Record
from persum_tools.core.errors import PersumError, RecordError
from persum_tools.evaluation.metrics.told import FACTS_APART, in_words
from persum_tools.intake.generated import without_special_tokens
from persum_tools.intake.inputs import InputOptions, document_of, read_entries, record_of
from persum_tools.intake.pairing import Table, fields_of, pair_by_key
from persum_tools.intake.peeking import look_ahead
from persum_tools.intake.stream import Entry
from persum_tools.persian.excerpts import summary_text


class Wanted(NamedTuple):
    """What to take from each row of a file of references."""

    # The field that holds the references, if the user named one.
    field: str | None
    sources: bool = False
    facts: bool = False


class Gold(NamedTuple):
    """What the files of references hold for one document."""

    id: Identifier
    references: list[str]
    source: str | None = None
    # Their spans point into `source`.
    facts: list[Fact] | None = None
    has_id: bool = True
    # What else its row can be recognized by.
    fields: Record | None = None

    def merged(self, others: Iterable["Gold"]) -> "Gold":
        """Give one row with the references of all, and with the first facts or else the first source."""
        golds = [self, *others]
        references = [text for gold in golds for text in gold.references]
        with_source = [gold for gold in golds if gold.facts] or [gold for gold in golds if gold.source] or golds
        return Gold(self.id, references, with_source[0].source, with_source[0].facts, self.has_id)


class References:
    """The rows of one or more files. Each file gives a document one row, so several files give it several."""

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
    def read(cls, paths: Sequence[str], wanted: Wanted) -> "References":
        return cls([(path, read_rows(path, wanted)) for path in paths])

    def for_lines(self, name: str, count: int) -> list[Gold]:
        """Give a row for each of the `count` lines of an input. They follow the order of the first file."""
        for path, rows in self._files:
            if len(rows) != count:
                raise PersumError(f"{name} has {count} lines, but {path} has {len(rows)}; make them line up")
        (first_path, first_rows), *other_files = self._files
        merged = first_rows
        for path, rows in other_files:
            partners = _partners(_table(first_path, first_rows), path, rows)
            merged = [gold.merged([_required(partner)]) for gold, partner in zip(merged, partners, strict=True)]
        return merged

    def join(
        self, name: str, entries: Iterable[Entry], id_field: str | None = None
    ) -> Iterator[tuple[Entry, Gold | None]]:
        """Give each document of one input its references in place of its own, or an error if it has none here.

        Records stream through if they are known by their ids. Otherwise the whole input is read, to see its order.
        """
        head, entries = look_ahead(entries, lambda entry: isinstance(entry.content, Document))
        if head and self._needs_pairing(head[-1]):
            entries = list(entries)
            is_unknown = all(self._needs_pairing(entry) for entry in entries if isinstance(entry.content, Document))
            if is_unknown and (paired := self._paired(name, entries, id_field)):
                yield from paired
                return
        for entry in entries:
            yield self._joined_by_id(entry)

    def _joined_by_id(self, entry: Entry) -> tuple[Entry, Gold | None]:
        """Join by id, unless the record's url is another row's, as when each file's ids only number its rows."""
        if not isinstance(document := entry.content, Document):
            return entry, None
        gold, url = self._find(document), document.extra.get("url")
        ids_of_url = self._ids_by_url.get(url) if isinstance(url, str) else None
        if gold and ids_of_url and _key(gold.id) not in ids_of_url:
            cause = f"id {document.id}: its url has another id in {self.names}; make the ids agree, or take them out"
            return entry._replace(content=RecordError(cause)), None
        return self._joined(entry, gold)

    @cached_property
    def _ids_by_url(self) -> dict[str, set[str]]:
        ids: dict[str, set[str]] = defaultdict(set)
        for _, rows in self._files:
            for gold in rows:
                if gold.fields and (url := gold.fields.get("url")) and isinstance(url, str):
                    ids[url].add(_key(gold.id))
        return ids

    def _find(self, document: Document) -> Gold | None:
        return self._by_id.get(_key(document.id)) or self._by_id.get(_key(file_key(document) or document.id))

    def _needs_pairing(self, entry: Entry) -> bool:
        document = entry.content
        if not isinstance(document, Document):
            return False
        if lacks_id(document) and not document.origin.path:
            return True  # Python's rows are all called "record 1" and so on, so such an id proves nothing
        if self._find(document):
            return False
        return lacks_id(document) or (self._lacks_ids and not file_key(document))

    def _paired(self, name: str, entries: list[Entry], id_field: str | None) -> list[tuple[Entry, Gold | None]]:
        """Join by a key or by position. Gives nothing for records whose ids no field of the files has."""
        table = table_of(name, entries)
        has_ids = any("id" in row for row in table.rows)
        columns = [_partners(table, path, rows, id_field, by_position=not has_ids) for path, rows in self._files]
        if not all(columns):
            return []
        paired: list[tuple[Entry, Gold | None]] = []
        for entry, *found in zip(entries, *columns, strict=True):
            golds = [gold for gold in found if isinstance(gold, Gold)]
            if not isinstance(entry.content, Document):
                paired.append((entry, None))
            elif golds:
                if lacks_id(entry.content):
                    entry.content.id = golds[0].id
                paired.append(self._joined(entry, golds[0].merged(golds[1:])))
            else:
                paired.append((entry._replace(content=found[0]), None))
        return paired

    def _joined(self, entry: Entry, gold: Gold | None) -> tuple[Entry, Gold | None]:
        if not isinstance(document := entry.content, Document):
            return entry, None
        if gold and (gold.references or gold.source):
            document.references = gold.references or None
            return entry, gold
        if gold:
            remedy = "fill them in, name their field with --reference-field, or give --metrics facts if it has facts"
        elif file_key(document):
            remedy = "add --lines if it has a summary a line"
        elif self._lacks_ids:
            remedy = "give it ids too, or take them out of this file"
        else:
            remedy = "add that id there"
        return entry._replace(content=RecordError(f"id {document.id}: no references in {self.names}; {remedy}")), None


def _table(path: str, rows: Sequence[Gold]) -> Table:
    return Table(path, [gold.fields or {} for gold in rows])


def table_of(name: str, entries: Iterable[Entry]) -> Table:
    """Give what each entry of an input can be recognized by. A bad one offers nothing, but keeps its place."""
    return Table(name, [_fields(entry.content) if isinstance(entry.content, Document) else {} for entry in entries])


def _fields(document: Document) -> Record:
    fields = fields_of(document)
    if not lacks_id(document):
        fields["id"] = document.id
    return fields


def _partners(
    table: Table, path: str, rows: list[Gold], id_field: str | None = None, *, by_position: bool = True
) -> list[Gold | RecordError]:
    """Give each row of the table its row in one file of references, or the reason why it has none."""
    if pairing := pair_by_key(table, _table(path, rows), id_field):
        missing = RecordError(f"no single row of {path} has its {pairing.keys}; give both files an id field")
        return [missing if place is None else rows[place] for place in pairing.places]
    if not by_position:
        return []
    if len(rows) != len(table.rows):
        raise PersumError(
            f"{table.name} has {len(table.rows)} records without ids, but {path} has {len(rows)}; "
            "give both ids, or make them line up"
        )
    return list(rows)


def _required(partner: Gold | RecordError) -> Gold:
    if isinstance(partner, RecordError):
        raise PersumError(f"the files of references do not line up: {partner}")
    return partner


def give_facts(document: Document, gold: Gold) -> None:
    """Give a document the facts of its row. If its text is not the one they point into, it gets their words."""
    if not gold.facts or not gold.source:
        return
    document.extra.pop(FACTS_APART, None)
    if document.text == gold.source:
        document.facts = gold.facts
        document.extra.pop("facts", None)  # its own, whose spans were lost with the text
    else:
        document.extra[FACTS_APART] = in_words(gold.source, gold.facts)


def by_input(
    entries: Iterable[Entry], options: InputOptions, prepare: Callable[[Record, InputOptions], Record] | None = None
) -> Iterator[tuple[str, Iterator[Entry]]]:
    """Yield each input's name with its entries, as documents. A bad entry stays as it is, to be reported in its turn.

    `prepare` may change each record before it is checked.
    """

    def parsed(entry: Entry) -> Entry:
        try:
            if isinstance(entry.content, Document):
                return entry
            prepared = Entry(entry.origin, prepare(record_of(entry), options)) if prepare else entry
            return Entry(entry.origin, document_of(prepared, options), entry.before_pause, entry.note)
        except RecordError:
            return entry

    return groupby(map(parsed, entries), lambda entry: entry.origin.input)


def lacks_id(document: Document) -> bool:
    """Tell whether a document is a row of a file that is known only by its place there."""
    origin = document.origin
    return document.id == origin.path + origin.position and bool(origin.position) and not document.sources


def file_key(document: Document) -> str:
    """Give the id by which a whole file pairs: out/a.txt pairs with gold/a.txt, and with the id a."""
    origin = document.origin
    return Path(origin.path).stem if document.id == origin.path and origin.is_whole_file else ""


def read_rows(path: str, wanted: Wanted) -> list[Gold]:
    return to_rows(read_entries([path], InputOptions(reference_field=wanted.field)), wanted)


def to_rows(entries: Iterable[Entry], wanted: Wanted) -> list[Gold]:
    """Read the entries of a file of references. A source is kept if it is wanted, or if facts point into it."""
    options, rows = InputOptions(reference_field=wanted.field), []
    for entry in entries:
        try:
            document = document_of(entry, options)
        except RecordError as error:
            raise PersumError(f"{entry.origin}: {error}") from error
        key = file_key(document)
        references = list(map(without_special_tokens, _references_in(document, is_named=bool(wanted.field))))
        facts = document.facts if wanted.facts else None
        source = document.text if facts or (wanted.sources and not key) else None
        rows.append(Gold(key or document.id, references, source, facts, not lacks_id(document), _fields(document)))
    return rows


def _references_in(document: Document, *, is_named: bool) -> list[str]:
    """Give what a row of a file of references holds: a gold standard, references, a summary, or a whole file's text."""
    if document.pyramid and not is_named and (standard := _gold_standard(document, document.pyramid)):
        return [standard]
    if document.references:
        return document.references
    if document.summary:
        return [document.summary]
    return [document.text] if document.text and file_key(document) else []


def _gold_standard(document: Document, pyramid: Record) -> str | None:
    """Give a pyramid's gold standard without the sentences that only fill its budget, which would flatter a lead."""
    if pyramid.get("gold_unchosen") and document.sentences:
        chosen = [place for place in pyramid["gold"] if pyramid["weights"][place]]
        return summary_text(document.sentences.texts, document.sentences.whole(chosen))
    return pyramid.get("gold_text")


def _key(identifier: Identifier) -> str:
    """Give an id as it reads in any format. A data frame writes 7 as 7.0 once its column has had an empty cell."""
    text = str(identifier)
    return text[:-2] if text.endswith(".0") and text[:-2].isdigit() else text


def _by_id(path: str, rows: list[Gold]) -> dict[str, Gold]:
    """Index a file's rows by id. A row that is repeated exactly leaves no doubt, and counts once."""
    found: dict[str, Gold] = {}
    for gold in rows:
        first = found.setdefault(_key(gold.id), gold)
        if first is not gold and (first.references, first.facts) != (gold.references, gold.facts):
            raise PersumError(
                f"{path} has id {gold.id} twice; give each document its own id, and list several references for one "
                "in its references field, or in a --references file each"
            )
    return found
