"""Finding a record's text, title, id, references and summary under the names that people give them."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from persum_tools.core.document import Record, spare_name
from persum_tools.core.errors import RecordError
from persum_tools.core.options import Options, option
from persum_tools.intake.outlets import outlet_name
from persum_tools.intake.values import plain_text, tidy
from persum_tools.persian.characters import plain_word


def _names(**lists: str) -> dict[str, tuple[str, ...]]:
    return {standard: (standard, *others.split()) for standard, others in lists.items()}


USUAL_NAMES = _names(
    text="article body content document full_text متن متن_خبر محتوا news_text news_body news_content article_text"
    " article_body article_content main_text body_text body_html content_html post_text post_content"
    " متن_کامل متن_مقاله",
    title="headline عنوان تیتر عنوان_خبر تیتر_خبر news_title article_title post_title",
    id="doc_id شناسه news_id article_id post_id کد_خبر شناسه_خبر",
    references="reference",
    summary="highlights خلاصه",
)
"""A field with one of these names takes the standard one. The earliest wins."""
_ALSO_KNOWN_AS = _names(
    date="published pub_date published_at datetime timestamp تاریخ تاریخ_انتشار تاریخ_خبر publish_date published_date"
    " publication_date date_published date_publish publish_time published_time published_on news_date post_date"
    " created_at زمان_انتشار",
    url="link لینک نشانی لینک_خبر news_url news_link article_url permalink",
)
_OUTLET_NAMES = tuple(
    "outlet publisher news_agency agency خبرگزاری رسانه site_name source_name source_domain network site"
    " source منبع".split()
)


@dataclass(frozen=True)
class FieldOptions(Options):
    text_field: str | None = option(None, "The field or column that holds the text; A,B joins several", "NAME")
    title_field: str | None = option(None, "The one that holds the title", "NAME")
    id_field: str | None = option(None, "The one that holds the id", "NAME")
    reference_field: str | None = option(None, "The one that holds the references, such as abstracts", "NAME")
    summary_field: str | None = option(None, "The one that holds the summary", "NAME")
    date_field: str | None = option(None, "The one that holds the date", "NAME")
    url_field: str | None = option(None, "The one that holds the web address", "NAME")

    @cached_property
    def _named(self) -> tuple[tuple[str, str], ...]:
        """Each standard name that an option gives a field for, with that field."""
        named = {"text": self.text_field, "title": self.title_field, "id": self.id_field}
        named |= {"references": self.reference_field, "summary": self.summary_field}
        named |= {"date": self.date_field, "url": self.url_field}
        return tuple((standard, field) for standard, field in named.items() if field is not None)

    def standardize(self, record: Record) -> Record:
        """The record under PerSum's names, with plain text in its texts."""
        copies, moved, text_parts, outlet = _plan(tuple(record), self._named)
        if copies or text_parts:
            taken = {standard: record[name] for standard, name in copies.items()}
            if text_parts:
                taken["text"] = _joined([record[name] for name in text_parts])
            record = {name: value for name, value in record.items() if name not in moved} | taken
        if (outlet or "url" in record) and not record.get("outlet"):
            name = outlet_name(record.get(outlet or ""), record.get("url"))
            record = record | {"outlet": name} if name else record
        return tidy(record)


def loose(name: str) -> str:
    """A field name without the differences of case, spacing and spelling that people type."""
    return "".join(plain_word(name).casefold().replace("\u200c", "").replace("-", "").replace("_", "").split())


def find(names: Record | tuple[str, ...], wanted: tuple[str, ...]) -> str | None:
    """The name that matches the earliest of those wanted."""
    return _find(tuple(names), wanted)


@lru_cache(maxsize=256)
def _find(names: tuple[str, ...], wanted: tuple[str, ...]) -> str | None:
    if wanted[0] in names:
        return wanted[0]
    spellings = _spellings(names)
    return next((spellings[usual] for usual in map(_loose_usual, wanted) if usual in spellings), None)


_loose_usual = lru_cache(maxsize=256)(loose)


@lru_cache(maxsize=8)
def _spellings(names: tuple[str, ...]) -> dict[str, str]:
    return {loose(name): name for name in reversed(names)}


class _Plan(NamedTuple):
    copies: dict[str, str]
    """The field that each standard name takes its value from."""
    moved: frozenset[str]
    """The fields that go."""
    text_parts: tuple[str, ...]
    """The fields that make the text, if there are several."""
    outlet: str | None


@lru_cache(maxsize=256)
def _plan(names: tuple[str, ...], named: tuple[tuple[str, str], ...]) -> _Plan:
    text_parts = _parts(names, dict(named).get("text", ""))
    chosen = {standard: _require(names, field) for standard, field in named if standard != "text" or not text_parts}
    if text_parts:
        chosen["text"] = "text" if "text" in text_parts else text_parts[0]
    recognized = _recognized(tuple(name for name in names if name not in text_parts), chosen)
    aliases = {standard: found for standard, usual in _ALSO_KNOWN_AS.items() if (found := find(names, usual))}
    copies = aliases | chosen | recognized | _displaced(names, chosen)
    changed = {standard: name for standard, name in copies.items() if standard != name}
    # A field that an option names stays too, unless it is the text.
    moved = {*recognized.values(), chosen.get("text")}.intersection(changed.values())
    gone = frozenset(name for name in (*moved, *text_parts) if name)
    return _Plan(changed, gone, text_parts, find(names, _OUTLET_NAMES))


def _parts(names: tuple[str, ...], wanted: str) -> tuple[str, ...]:
    """The fields of --text-field A,B. One column may have a comma in its name."""
    parts = [part for part in map(str.strip, re.split("[,،]", wanted)) if part]
    return () if len(parts) < 2 or find(names, (wanted,)) else tuple(_require(names, part) for part in parts)


def _joined(values: list[Any]) -> str:
    """A line each. A lead that the body repeats stands once."""
    if not all(value is None or isinstance(value, str) for value in values):
        raise RecordError("a field of --text-field is not a string; name only fields of text")
    texts = [text for value in values if value and (text := plain_text(value)["text"].strip())]
    return "\n".join(text for text, after in zip(texts, [*texts[1:], ""], strict=False) if not after.startswith(text))


def _require(names: tuple[str, ...], wanted: str) -> str:
    if (found := find(names, (wanted,))) is None:
        raise RecordError(f"no field {wanted!r}; choose from {', '.join(names)}")
    return found


def _recognized(names: tuple[str, ...], chosen: dict[str, str]) -> dict[str, str]:
    """The fields that go by a usual name, among those that no option claims."""
    unclaimed = tuple(name for name in names if name not in chosen.values())
    found = {standard: find(unclaimed, usual) for standard, usual in USUAL_NAMES.items() if standard not in chosen}
    return {standard: name for standard, name in found.items() if name}


def _displaced(names: tuple[str, ...], chosen: dict[str, str]) -> dict[str, str]:
    """New names for the fields whose own goes to another: original_NAME, or references for a gold summary."""
    displaced = [standard for standard in chosen if standard in names and standard not in chosen.values()]
    has_gold = "references" not in chosen and "settings" not in names
    kept = dict.fromkeys(name for name in names if name not in chosen.values())
    return {"references" if name == "summary" and has_gold else spare_name(name, kept): name for name in displaced}
