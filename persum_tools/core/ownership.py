"""The one table that decides whether a field of a record is PerSum's or the user's own.

People's records use PerSum's names for other things: a newspaper has `sections`, a book has `pages`, and a data set
has a gold `summary`. Such a field must pass through unchanged. A field is PerSum's only if it meets every condition
in its row of `CLAIMS`. For example, `"pages": 312` is the user's because of its shape, and a `summary` is the user's
unless the record's `settings` show that the select stage has run.
"""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from persum_tools.core.document import Document, Page, Section

_GRADES = ("A", "B", "C")


class Claim(NamedTuple):
    """The conditions on which a field counts as PerSum's."""

    # The record's settings must have an entry for this stage.
    stage: str | None = None
    # That entry must have this option switched on.
    option: str | None = None
    # The value must pass this test, which also sees the rest of the document.
    has_shape: Callable[[Any, Document], bool] | None = None


def all_are(values: Iterable[Any], *kinds: type) -> bool:
    """Return whether each value is of exactly one of these types, so that True is no whole number."""
    return set(map(type, values)).issubset(kinds)


def _is_list_of(value: Any, *kinds: type) -> bool:
    return type(value) is list and all_are(value, *kinds)


def _is_span(span: Any, document: Document) -> bool:
    if type(span) not in (list, tuple) or len(span) != 2 or not all_are(span, int):
        return False
    start, end = span
    return bool(0 <= start <= end <= len(document.text or ""))


def _are_parts_of_text(items: Any, kind: type[Section | Page], document: Document) -> bool:
    """Return whether the items are objects with just the fields of `kind`, and lie in the text in order."""
    if not items or not _is_list_of(items, dict):
        return False
    for item in items:
        if {name: type(value) for name, value in item.items()} != kind.__annotations__:
            return False
        if not _is_span((item["start"], item["end"]), document):
            return False
    return all(earlier["start"] <= later["start"] for earlier, later in pairwise(items))


def _are_sections(items: Any, document: Document) -> bool:
    return _are_parts_of_text(items, Section, document)


def _are_pages(items: Any, document: Document) -> bool:
    return _are_parts_of_text(items, Page, document)


def _are_members(items: Any, _document: Document) -> bool:
    return bool(items) and _is_list_of(items, dict) and all("start" in item for item in items)


def _are_facts(items: Any, document: Document) -> bool:
    if not _is_list_of(items, dict):
        return False
    for item in items:
        if item.get("grade") not in _GRADES or type(item.get("spans")) is not list:
            return False
        if not all(_is_span(span, document) for span in item["spans"]):
            return False
    return True


def _are_excerpts(lines: Any, document: Document) -> bool:
    if document.selected is None or not _is_list_of(lines, list) or not all(lines):
        return False
    return all(_is_list_of(piece, int) and len(piece) == 3 for line in lines for piece in line)


def _has_item_per_line(items: list[Any], document: Document) -> bool:
    """Return whether there are as many items as the summary had lines, before any change by hand to `selected`."""
    excerpts = document.extra.get("excerpts")
    lines = excerpts if type(excerpts) is list else document.selected
    return len(items) == len(lines or ())


def _is_name_per_line(names: Any, document: Document) -> bool:
    return _is_list_of(names, str, type(None)) and _has_item_per_line(names, document)


def _is_list_per_line(lists: Any, document: Document) -> bool:
    if not _is_list_of(lists, list) or not _has_item_per_line(lists, document):
        return False
    return all(all_are(names, str) for names in lists)


def _are_metrics(metrics: Any, _document: Document) -> bool:
    return type(metrics) is dict and all_are(metrics.values(), int, float, type(None))


# Each name that both PerSum and its users give to a field.
CLAIMS = {
    "sources": Claim(has_shape=_are_members),
    "sections": Claim(has_shape=_are_sections),
    "pages": Claim(has_shape=_are_pages),
    "facts": Claim(has_shape=_are_facts),
    "excerpts": Claim(has_shape=_are_excerpts),
    "summary": Claim("select"),
    "system": Claim("select"),
    "budget": Claim("select"),
    "speakers": Claim("select", has_shape=_is_name_per_line),
    "citations": Claim("select", "cite", _is_name_per_line),
    "rules": Claim("select", "explain", _is_list_per_line),
    "metrics": Claim("rouge", has_shape=_are_metrics),
}


def could_be_persums(name: str, settings: Any) -> bool:
    """Return whether a record's `settings` show that PerSum may have written its field of this name.

    That settles it for `summary`, `system` and `budget`, which have no shape of their own.
    `settings` may be anything, so that a record can be asked about before it has been checked.
    """
    claim = CLAIMS[name]
    if claim.stage is None:
        return True
    entry = settings.get(claim.stage) if isinstance(settings, dict) else None
    if not isinstance(entry, dict):
        return False
    return claim.option is None or bool(entry.get(claim.option))


def is_persums(name: str, value: Any, document: Document) -> bool:
    """Return whether `value`, found under `name` in the record of this document, is PerSum's field of that name."""
    has_shape = CLAIMS[name].has_shape
    return could_be_persums(name, document.settings) and (has_shape is None or has_shape(value, document))
