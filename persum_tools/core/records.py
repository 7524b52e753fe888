"""Records to documents and back. What comes in is checked here, so that stages can trust its types."""

from bisect import bisect_right
from collections.abc import Collection
from itertools import chain, pairwise
from typing import Any

from persum_tools.core.document import (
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

_NUMBER = (int, float)
_FIELDS: dict[str, tuple[tuple[type, ...], str]] = {
    "id": ((str, int), "a string or a whole number"),
    "title": ((str,), "a string"),
    "text": ((str,), "a string"),
    "references": ((list, str), "a list of strings"),
    "sources": ((list,), "a list of objects"),
    "sentences": ((list,), "a list"),
    "graph": ((dict,), "an object"),
    "selected": ((list,), "a list of sentence numbers"),
    "summary": ((str, list), "a string"),
    "system": ((str, int), "a string"),
    "budget": ((str, *_NUMBER), "a string"),
    "rouge": ((dict,), "an object"),
    "pyramid": ((dict,), "an object"),
    "settings": ((dict,), "an object with an object per stage"),
}
_SENTENCE_FIELDS: dict[str, tuple[str, tuple[type, ...]]] = {
    "text": ("texts", (str,)),
    "start": ("starts", (int,)),
    "end": ("ends", (int,)),
    "source": ("sources", (int,)),
    "terms": ("terms", (dict,)),
    "vector": ("vectors", (list,)),
    "score": ("scores", _NUMBER),
    "rank": ("ranks", _NUMBER),
    "features": ("features", (dict,)),
}


def to_document(record: Record, origin: Origin) -> Document:
    own: Record = {}
    extra: Record = {}
    for name, value in record.items():
        if name not in _FIELDS or (name == "sources" and not _are_members(value)):
            extra[name] = value
        elif type(value) in _FIELDS[name][0]:
            own[name] = value
        elif value is not None:
            raise _wrong(name)
    own["settings"] = dict(own.get("settings", {}))  # stages change it, and the record may be a caller's
    sentences, sources, graph = own.pop("sentences", None), own.pop("sources", None), own.pop("graph", None)
    if "references" in own:
        own["references"] = _strings(own["references"], "references")
    if "summary" in own:
        own["summary"] = "\n".join(_strings(own["summary"], "summary"))
    document = Document(own.pop("id") if "id" in own else str(origin), **own, extra=extra, origin=origin)
    if not _all_of(document.settings.values(), dict):
        raise _wrong("settings")
    if sources:
        document.sources = _to_sources(sources, len(document.text or ""))
    if _are_sections(extra.get("sections"), len(document.text or "")):
        document.sections = [Section(**section) for section in extra.pop("sections")]
    if sentences is not None:
        document.sentences = _to_sentences(sentences, document)
    if _are_pages(extra.get("pages"), len(document.text or "")):
        document.pages = [Page(**page) for page in extra.pop("pages")]
    if _are_facts(extra.get("facts"), len(document.text or "")):
        document.facts = [_to_fact(fact) for fact in extra.pop("facts")]
    if "select" in document.settings and _are_speakers(extra.get("speakers"), document):
        document.speakers = extra.pop("speakers")
    if graph is not None:
        document.edges = graph.get("edges")
        if type(document.edges) is not list or sentences is None:
            raise RecordError("graph needs a list of edges, and sentences for them to join; run persum-graph")
    if document.selected and not (_all_of(document.selected, int) and _within(document.selected, document)):
        raise _wrong("selected")
    if "rouge" in document.settings and _are_metrics(extra.get("metrics")):
        document.metrics = extra.pop("metrics")
    if document.selected is not None and _are_excerpts(extra.get("excerpts")):
        document.excerpts = _to_excerpts(extra.pop("excerpts"), document)
        if document.excerpts is None:
            document.speakers = None
    return document


def to_record(document: Document) -> Record:
    fields: Record = {
        "id": document.id,
        "title": document.title,
        "text": document.text,
        "references": document.references,
        "sources": list(map(_from_source, document.sources)) if document.sources else None,
        "sections": [section._asdict() for section in document.sections] if document.sections else None,
        "pages": [page._asdict() for page in document.pages] if document.pages else None,
        "facts": document.facts and [_from_fact(fact) for fact in document.facts],
        "sentences": document.sentences and _from_sentences(document.sentences),
        "graph": None if document.edges is None else {"edges": document.edges},
        "selected": document.selected,
        "excerpts": document.excerpts and [list(map(list, excerpt)) for excerpt in document.excerpts],
        "summary": document.summary,
        "speakers": document.speakers,
        "system": document.system,
        "budget": document.budget,
        "rouge": document.rouge,
        "metrics": document.metrics,
        "pyramid": document.pyramid,
        "settings": document.settings or None,
    }
    written = {name: value for name, value in fields.items() if value is not None}
    return {"id": document.id, **_beside(document.extra, written), **written}


def _beside(own: Record, written: Collection[str]) -> Record:
    """A user's own fields, renamed where PerSum writes one of the same name."""
    if own.keys().isdisjoint(written):
        return own
    return {spare_name(name, own) if name in written else name: value for name, value in own.items()}


def _wrong(name: str) -> RecordError:
    return RecordError(f"{name} must be {_FIELDS[name][1]}; mend or rename the field")


def _all_of(values: Any, *kinds: type) -> bool:
    return set(map(type, values)).issubset(kinds)


def _within(selected: list[int], document: Document) -> bool:
    return document.sentences is None or 0 <= min(selected) <= max(selected) < len(document.sentences.texts)


def _strings(value: str | list[Any], name: str) -> list[str]:
    if isinstance(value, str):
        return [value]
    if not _all_of(value, str):
        raise _wrong(name)
    return value


def _are_members(sources: Any) -> bool:
    """News records often have `sources` of their own, such as a list of agencies."""
    return type(sources) is list and bool(sources) and all(type(item) is dict and "start" in item for item in sources)


def _are_sections(items: Any, length: int) -> bool:
    """Anything else under that name, such as a newspaper's sections, is the user's own field."""
    if type(items) is not list or not all(type(item) is dict and item.keys() == set(Section._fields) for item in items):
        return False
    sections = [Section(**item) for item in items]
    return (
        bool(sections)
        and all(tuple(map(type, section)) == (str, int, int, int) for section in sections)
        and all(0 <= section.start <= section.end <= length for section in sections)
        and all(earlier.start <= later.start for earlier, later in pairwise(sections))
    )


def _are_pages(items: Any, length: int) -> bool:
    if type(items) is not list or not items:
        return False
    return all(
        type(item) is dict
        and item.keys() == set(Page._fields)
        and type(item["number"]) is int
        and _is_span([item["start"], item["end"]], length)
        for item in items
    )


def _are_facts(items: Any, length: int) -> bool:
    return type(items) is list and all(
        type(item) is dict
        and item.get("grade") in ("A", "B", "C")
        and type(item.get("spans")) is list
        and all(_is_span(span, length) for span in item["spans"])
        for item in items
    )


def _is_span(span: Any, length: int) -> bool:
    return type(span) in (list, tuple) and len(span) == 2 and _all_of(span, int) and 0 <= span[0] <= span[1] <= length


def _to_fact(item: Record) -> Fact:
    others = {name: value for name, value in item.items() if name not in ("grade", "spans")}
    return Fact(item["grade"], [(start, end) for start, end in item["spans"]], others)


def _from_fact(fact: Fact) -> Record:
    return {"grade": fact.grade, "spans": [list(span) for span in fact.spans], **fact.extra}


def _are_speakers(names: Any, document: Document) -> bool:
    return type(names) is list and _all_of(names, str, type(None)) and len(names) == len(document.selected or ())


def _are_metrics(metrics: Any) -> bool:
    return type(metrics) is dict and _all_of(metrics.values(), *_NUMBER, type(None))


def _are_excerpts(lines: Any) -> bool:
    """Anything else under that name is the user's own field."""
    return type(lines) is list and all(
        type(line) is list
        and line
        and all(type(piece) is list and list(map(type, piece)) == [int] * 3 for piece in line)
        for line in lines
    )


def _to_excerpts(lines: list[list[list[int]]], document: Document) -> Selection | None:
    """None if the user has since chosen other sentences, which are then taken whole."""
    excerpts = [tuple([(number, start, end) for number, start, end in line]) for line in lines]
    if main_sentences(excerpts) != document.selected:
        return None
    texts = document.sentences.texts if document.sentences else None
    for number, start, end in chain.from_iterable(excerpts):
        if texts and not (0 <= number < len(texts) and 0 <= start <= end <= len(texts[number])):
            raise RecordError("excerpts point outside their sentences; delete them, or run persum-select again")
    return excerpts


def _to_sources(items: list[Record], length: int) -> list[Source]:
    sources = []
    for number, item in enumerate(items):
        rest = dict(item)
        title = rest.pop("title", None)
        sources.append(
            Source(rest.pop("id", number), title and str(title), rest.pop("start"), rest.pop("end", None), rest)
        )
    offsets = [0, *(offset for source in sources for offset in (source.start, source.end)), length]
    if not _all_of(offsets, int) or any(before > after for before, after in pairwise(offsets)):
        raise RecordError("sources must have start and end, in order and within text; run persum-group again")
    return sources


def _from_source(source: Source) -> Record:
    title = {} if source.title is None else {"title": source.title}
    return {
        "id": source.id,
        **title,
        **_beside(source.extra, ("start", "end")),
        "start": source.start,
        "end": source.end,
    }


def _to_sentences(items: list[Any], document: Document) -> Sentences:
    if not _all_of(items, dict):
        items = [item if type(item) is dict else {"text": item} for item in items]
    names: set[str] = {"text"}.union(*items)
    columns: Record = {}
    for name in names & _SENTENCE_FIELDS.keys():
        attribute, kinds = _SENTENCE_FIELDS[name]
        columns[attribute] = [item.get(name) for item in items]
        if not _all_of(columns[attribute], *kinds):
            raise RecordError(f"sentences[].{name} must be a {kinds[-1].__name__} in every sentence; mend the record")
    sentences = Sentences(**columns)
    if others := names - _SENTENCE_FIELDS.keys():
        sentences.extras = [{name: value for name, value in item.items() if name in others} for item in items]
    if document.text is None:
        document.text = "\n".join(sentences.texts)
    if sentences.starts is None or sentences.ends is None:
        _locate(sentences, document.text)
    if document.sources and sentences.sources is None and sentences.starts:
        openings = [source.start for source in document.sources]
        sentences.sources = [max(0, bisect_right(openings, start) - 1) for start in sentences.starts]
    numbers = sentences.sources
    if numbers and document.sources and not 0 <= min(numbers) <= max(numbers) < len(document.sources):
        raise RecordError("sentences[].source names a source that is not there; run persum-split again")
    return sentences


def _locate(sentences: Sentences, text: str) -> None:
    """Give a user's own sentences their offsets, if they stand in the text in order."""
    starts, ends = [], [0]
    for sentence in sentences.texts:
        if (start := text.find(sentence, ends[-1])) < 0:
            return
        starts.append(start)
        ends.append(start + len(sentence))
    sentences.starts, sentences.ends = starts, ends[1:]


def _from_sentences(sentences: Sentences) -> list[Record]:
    items: list[Record] = [{"text": text} for text in sentences.texts]
    for name, (attribute, _) in _SENTENCE_FIELDS.items():
        if name != "text" and (column := getattr(sentences, attribute)):
            for item, value in zip(items, column, strict=True):
                item[name] = value
    for item, extra in zip(items, sentences.extras or (), strict=False):
        item.update(extra)
    return items
