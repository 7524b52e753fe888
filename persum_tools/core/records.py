"""Records to documents and back. What comes in is checked here, so that stages can trust its types."""

from bisect import bisect_right
from collections.abc import Collection
from itertools import chain, pairwise
from typing import Any, NamedTuple

from persum_tools.core.document import (
    LINE_FIELDS,
    Document,
    Fact,
    Page,
    Record,
    Section,
    Selection,
    Sentences,
    Source,
    main_sentences,
    spare_name,
)
from persum_tools.core.errors import RecordError
from persum_tools.core.origin import Origin
from persum_tools.core.ownership import CLAIMS, all_are, is_persums


class _Field(NamedTuple):
    """The types that a field may have, and how a message describes them."""

    kinds: tuple[type, ...]
    description: str


class _Column(NamedTuple):
    """The list of `Sentences` that holds a field of each sentence, and the types that the field may have."""

    attribute: str
    kinds: tuple[type, ...]


# The fields that make a record bad if they have another type. Those that may be the user's are in ownership.py.
_FIELDS = {
    "id": _Field((str, int), "a string or a whole number"),
    "title": _Field((str,), "a string"),
    "text": _Field((str,), "a string"),
    "references": _Field((list, str), "a list of strings"),
    "sentences": _Field((list,), "a list"),
    "graph": _Field((dict,), "an object"),
    "selected": _Field((list,), "a list of sentence numbers"),
    "summary": _Field((str, list), "a string"),
    "system": _Field((str, int), "a string"),
    "budget": _Field((str, int, float), "a string"),
    "rouge": _Field((dict,), "an object"),
    "pyramid": _Field((dict,), "an object"),
    "settings": _Field((dict,), "an object with an object per stage"),
}
# The fields of a sentence, in the order in which they are written.
_COLUMNS = {
    "text": _Column("texts", (str,)),
    "start": _Column("starts", (int,)),
    "end": _Column("ends", (int,)),
    "source": _Column("sources", (int,)),
    "terms": _Column("terms", (dict,)),
    "vector": _Column("vectors", (list,)),
    "score": _Column("scores", (int, float)),
    "rank": _Column("ranks", (int, float)),
    "features": _Column("features", (dict,)),
}


def to_document(record: Record, origin: Origin) -> Document:
    """Check a record and return it as a document, with the user's own fields in its `extra`.

    A record with no id is named after its origin. RecordError is raised for a field that no stage could use.
    """
    known, extra = _sort_fields(record)
    identifier = known.pop("id") if "id" in known else str(origin)
    sentences = known.pop("sentences", None)
    graph = known.pop("graph", None)
    document = Document(identifier, **known, extra=extra, origin=origin)
    if sources := _claim(document, "sources"):
        document.sources = _to_sources(sources, len(document.text or ""))
    if sentences is not None:
        document.sentences = _to_sentences(sentences, document)
    if graph is not None:
        document.edges = graph.get("edges")
        if type(document.edges) is not list or sentences is None:
            raise RecordError("graph needs a list of edges, and sentences for them to join; run persum-graph")
    _check_selected(document)
    if not CLAIMS.keys().isdisjoint(extra):
        _claim_parts_of_text(document)
        _claim_results(document)
    return document


def to_record(document: Document) -> Record:
    """Return a document as it is written: its id, the user's own fields, and then those of PerSum's that it has."""
    fields: Record = {
        "id": document.id,
        "title": document.title,
        "text": document.text,
        "references": document.references,
        "sources": [_from_source(source) for source in document.sources] if document.sources else None,
        "sections": [section._asdict() for section in document.sections] if document.sections else None,
        "pages": [page._asdict() for page in document.pages] if document.pages else None,
        "facts": document.facts and [_from_fact(fact) for fact in document.facts],
        "sentences": document.sentences and _from_sentences(document.sentences),
        "graph": None if document.edges is None else {"edges": document.edges},
        "selected": document.selected,
        "excerpts": document.excerpts and [[list(piece) for piece in excerpt] for excerpt in document.excerpts],
        "summary": document.summary,
        "speakers": document.speakers,
        "citations": document.citations,
        "rules": document.rules,
        "system": document.system,
        "budget": document.budget,
        "rouge": document.rouge,
        "metrics": document.metrics,
        "pyramid": document.pyramid,
        "settings": document.settings or None,
    }
    written = {name: value for name, value in fields.items() if value is not None}
    return {"id": document.id, **_out_of_the_way(document.extra, written), **written}


def _sort_fields(record: Record) -> tuple[Record, Record]:
    """Return the checked fields of `_FIELDS`, less those that are null, and then all the other fields."""
    known: Record = {}
    extra: Record = {}
    for name, value in record.items():
        if name not in _FIELDS:
            extra[name] = value
        elif type(value) in _FIELDS[name].kinds:
            known[name] = value
        elif value is not None:
            raise _wrong_type(name)
    if "references" in known:
        known["references"] = _as_strings(known["references"], "references")
    if "summary" in known:
        known["summary"] = "\n".join(_as_strings(known["summary"], "summary"))
    if "settings" in known:
        if not all_are(known["settings"].values(), dict):
            raise _wrong_type("settings")
        known["settings"] = dict(known["settings"])  # stages change it, and the record may be a caller's
    return known, extra


def _wrong_type(name: str) -> RecordError:
    return RecordError(f"{name} must be {_FIELDS[name].description}; mend or rename the field")


def _as_strings(value: str | list[Any], name: str) -> list[str]:
    if isinstance(value, str):
        return [value]
    if not all_are(value, str):
        raise _wrong_type(name)
    return value


def _check_selected(document: Document) -> None:
    """Raise RecordError unless `selected` holds only numbers of the document's sentences."""
    if not document.selected:
        return
    if not all_are(document.selected, int):
        raise _wrong_type("selected")
    if document.sentences and not _are_indexes(document.selected, len(document.sentences.texts)):
        raise _wrong_type("selected")


def _are_indexes(numbers: list[int], length: int) -> bool:
    return min(numbers) >= 0 and max(numbers) < length


def _claim(document: Document, name: str) -> Any:
    """Take a field out of the document's `extra` and return it, or return None if it is missing or the user's own."""
    if name in document.extra and is_persums(name, document.extra[name], document):
        return document.extra.pop(name)
    return None


def _claim_parts_of_text(document: Document) -> None:
    if sections := _claim(document, "sections"):
        document.sections = [Section(**section) for section in sections]
    if pages := _claim(document, "pages"):
        document.pages = [Page(**page) for page in pages]
    facts = _claim(document, "facts")
    if facts is not None:
        document.facts = [_to_fact(fact) for fact in facts]


def _claim_results(document: Document) -> None:
    """Give the document its metrics, its excerpts, and the notes on each line of its summary.

    If the user has changed `selected`, the excerpts and notes are of other lines. They are dropped, and the
    sentences that the user chose are taken whole.
    """
    document.metrics = _claim(document, "metrics")
    notes = {name: _claim(document, name) for name in LINE_FIELDS}
    lines = _claim(document, "excerpts")
    if lines is not None:
        excerpts = [tuple((number, start, end) for number, start, end in line) for line in lines]
        if main_sentences(excerpts) != document.selected:
            return
        _check_excerpts(excerpts, document)
        document.excerpts = excerpts
    for name, values in notes.items():
        setattr(document, name, values)


def _check_excerpts(excerpts: Selection, document: Document) -> None:
    if not (document.sentences and document.sentences.texts):
        return
    texts = document.sentences.texts
    for number, start, end in chain.from_iterable(excerpts):
        if not (0 <= number < len(texts) and 0 <= start <= end <= len(texts[number])):
            raise RecordError("excerpts point outside their sentences; delete them, or run persum-select again")


def _out_of_the_way(own: Record, written: Collection[str]) -> Record:
    """Return the user's own fields, each renamed if PerSum writes a field of the same name."""
    if own.keys().isdisjoint(written):
        return own
    return {spare_name(name, own) if name in written else name: value for name, value in own.items()}


def _to_fact(item: Record) -> Fact:
    others = {name: value for name, value in item.items() if name not in ("grade", "spans")}
    return Fact(item["grade"], [(start, end) for start, end in item["spans"]], others)


def _from_fact(fact: Fact) -> Record:
    return {"grade": fact.grade, "spans": [list(span) for span in fact.spans], **fact.extra}


def _to_sources(items: list[Record], text_length: int) -> list[Source]:
    sources = []
    offsets = [0]
    for number, item in enumerate(items):
        others = dict(item)
        identifier = others.pop("id", number)
        title = others.pop("title", None)
        start, end = others.pop("start"), others.pop("end", None)
        sources.append(Source(identifier, title and str(title), start, end, others))
        offsets += [start, end]
    offsets.append(text_length)
    if not all_are(offsets, int) or any(before > after for before, after in pairwise(offsets)):
        raise RecordError("sources must have start and end, in order and within text; run persum-group again")
    return sources


def _from_source(source: Source) -> Record:
    item: Record = {"id": source.id}
    if source.title is not None:
        item["title"] = source.title
    item |= _out_of_the_way(source.extra, ("start", "end"))
    item |= {"start": source.start, "end": source.end}
    return item


def _to_sentences(items: list[Any], document: Document) -> Sentences:
    """Return a record's sentences, which may be plain strings, with the offsets and sources that they lack.

    A document with no text gets one, with a sentence on each line.
    """
    sentences = _to_columns(items)
    if document.text is None:
        document.text = "\n".join(sentences.texts)
    if sentences.starts is None or sentences.ends is None:
        _locate(sentences, document.text)
    if not document.sources:
        return sentences
    if sentences.sources is None and sentences.starts:
        openings = [source.start for source in document.sources]
        sentences.sources = [max(0, bisect_right(openings, start) - 1) for start in sentences.starts]
    if sentences.sources and not _are_indexes(sentences.sources, len(document.sources)):
        raise RecordError("sentences[].source names a source that is not there; run persum-split again")
    return sentences


def _to_columns(items: list[Any]) -> Sentences:
    """Turn one object for each sentence into one checked list for each field."""
    if not all_are(items, dict):
        items = [item if type(item) is dict else {"text": item} for item in items]
    names: set[str] = {"text"}.union(*items)
    columns: Record = {}
    for name, column in _COLUMNS.items():
        if name not in names:
            continue
        values = [item.get(name) for item in items]
        if not all_are(values, *column.kinds):
            kind = column.kinds[-1].__name__
            raise RecordError(f"sentences[].{name} must be a {kind} in every sentence; mend the record")
        columns[column.attribute] = values
    sentences = Sentences(**columns)
    if others := names - _COLUMNS.keys():
        sentences.extras = [{name: value for name, value in item.items() if name in others} for item in items]
    return sentences


def _locate(sentences: Sentences, text: str) -> None:
    """Give a user's own sentences their offsets, if they all stand in the text in order."""
    starts, ends = [], []
    end = 0
    for sentence in sentences.texts:
        start = text.find(sentence, end)
        if start < 0:
            return
        end = start + len(sentence)
        starts.append(start)
        ends.append(end)
    sentences.starts, sentences.ends = starts, ends


def _from_sentences(sentences: Sentences) -> list[Record]:
    items: list[Record] = [{"text": text} for text in sentences.texts]
    for name, column in _COLUMNS.items():
        values = getattr(sentences, column.attribute)
        if values and name != "text":
            for item, value in zip(items, values, strict=True):
                item[name] = value
    for item, extra in zip(items, sentences.extras or (), strict=False):
        item.update(extra)
    return items
