"""Finding a record's text, title, id, references and summary under the names that people give them.

{"Headline": "Snow", "body": "It fell.", "link": "https://example.org/1"} gets `title` and `text` in place of its first
two fields, and `url` and `outlet` beside the third. All records with the same names are treated alike, so the renaming
is planned once for each set of names.
"""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from persum_tools.core.document import Record, spare_name
from persum_tools.core.errors import RecordError
from persum_tools.core.options import Options, option
from persum_tools.core.ownership import could_be_persums
from persum_tools.intake.outlets import outlet_name
from persum_tools.intake.values import plain_text, tidy
from persum_tools.persian.characters import plain_word

# The names of a record's fields, or the names that one field may go by.
Names = tuple[str, ...]


def _with_standard_first(**other_names: str) -> dict[str, Names]:
    """Give all the names of each standard field: its own, and then those in its string."""
    return {standard: (standard, *others.split()) for standard, others in other_names.items()}


# A field with one of these names takes the standard one. The earliest wins.
USUAL_NAMES = _with_standard_first(
    text="article body content document full_text متن متن_خبر محتوا news_text news_body news_content article_text"
    " article_body article_content main_text body_text body_html content_html post_text post_content"
    " متن_کامل متن_مقاله",
    title="headline عنوان تیتر عنوان_خبر تیتر_خبر news_title article_title post_title",
    id="doc_id شناسه news_id article_id post_id کد_خبر شناسه_خبر",
    references="reference",
    summary="highlights خلاصه",
)

# A field with one of these names is copied to the standard one, and stays too.
_ALSO_KNOWN_AS = _with_standard_first(
    date="published pub_date published_at datetime timestamp تاریخ تاریخ_انتشار تاریخ_خبر publish_date published_date"
    " publication_date date_published date_publish publish_time published_time published_on news_date post_date"
    " created_at زمان_انتشار",
    url="link لینک نشانی لینک_خبر news_url news_link article_url permalink",
)

# The fields that may name whoever published an article.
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
        named = {
            "text": self.text_field,
            "title": self.title_field,
            "id": self.id_field,
            "references": self.reference_field,
            "summary": self.summary_field,
            "date": self.date_field,
            "url": self.url_field,
        }
        return tuple((standard, field) for standard, field in named.items() if field is not None)

    def standardize(self, record: Record) -> Record:
        """Give the record under PerSum's names, with plain text in its texts."""
        is_summary_gold = self.summary_field is None or not could_be_persums("summary", record.get("settings"))
        plan = _plan(tuple(record), self._named, is_summary_gold)
        if plan.copies or plan.text_parts:
            taken = {standard: record[name] for standard, name in plan.copies.items()}
            if plan.text_parts:
                taken["text"] = _joined([record[name] for name in plan.text_parts])
            record = {name: value for name, value in record.items() if name not in plan.dropped} | taken
        if (plan.outlet or "url" in record) and not record.get("outlet"):
            outlet = outlet_name(record.get(plan.outlet or ""), record.get("url"))
            if outlet:
                record = record | {"outlet": outlet}
        return tidy(record)


def loose(name: str) -> str:
    """Give a field's name without the differences of case, spacing and spelling that people type."""
    return "".join(plain_word(name).casefold().replace("\u200c", "").replace("-", "").replace("_", "").split())


def find(names: Record | Names, wanted: Names) -> str | None:
    """Give the one of `names` that loosely matches the earliest of those wanted, or None if none does."""
    return _find(tuple(names), wanted)


@lru_cache(maxsize=256)
def _find(names: Names, wanted: Names) -> str | None:
    if wanted[0] in names:
        return wanted[0]
    by_loose_name = _by_loose_name(names)
    return next((by_loose_name[usual] for usual in map(_cached_loose, wanted) if usual in by_loose_name), None)


_cached_loose = lru_cache(maxsize=256)(loose)


@lru_cache(maxsize=8)
def _by_loose_name(names: Names) -> dict[str, str]:
    return {loose(name): name for name in reversed(names)}  # of two alike, the first wins


class _Plan(NamedTuple):
    """How the records with one set of names are renamed."""

    # The field that each new name takes its value from.
    copies: dict[str, str]
    # The fields that go.
    dropped: frozenset[str]
    # The fields that make the text, if there are several.
    text_parts: Names
    # The field that may name the outlet.
    outlet: str | None


@lru_cache(maxsize=256)
def _plan(names: Names, named: tuple[tuple[str, str], ...], is_summary_gold: bool) -> _Plan:
    """Plan the renaming of a record with these names. `named` pairs standard names with the fields of options."""
    by_option = dict(named)
    text_parts = _text_parts(names, by_option.get("text", ""))
    if text_parts:
        by_option["text"] = "text" if "text" in text_parts else text_parts[0]
    chosen = {standard: _require(names, field) for standard, field in by_option.items()}
    recognized = _recognized(tuple(name for name in names if name not in text_parts), chosen)
    aliases = {standard: found for standard, usual in _ALSO_KNOWN_AS.items() if (found := find(names, usual))}
    sources = aliases | chosen | recognized | _displaced(names, chosen, is_summary_gold)
    copies = {standard: name for standard, name in sources.items() if standard != name}
    # A field that an option names stays under its own name too, unless it is the text.
    moved = {name for name in copies.values() if name in recognized.values() or name == chosen.get("text")}
    return _Plan(copies, frozenset((*moved, *text_parts)), text_parts, find(names, _OUTLET_NAMES))


def _text_parts(names: Names, wanted: str) -> Names:
    """Give the fields of --text-field A,B, or none if it names one field, which may have a comma in its name."""
    parts = [part for part in map(str.strip, re.split("[,،]", wanted)) if part]
    if len(parts) < 2 or find(names, (wanted,)):
        return ()
    return tuple(_require(names, part) for part in parts)


def _joined(values: list[Any]) -> str:
    """Join texts with a line break between them. A lead that the body repeats stands once."""
    if not all(value is None or isinstance(value, str) for value in values):
        raise RecordError("a field of --text-field is not a string; name only fields of text")
    texts = list(filter(None, (plain_text(value)["text"].strip() for value in values if value)))
    return "\n".join(text for text, after in zip(texts, [*texts[1:], ""], strict=False) if not after.startswith(text))


def _require(names: Names, wanted: str) -> str:
    found = find(names, (wanted,))
    if found is None:
        raise RecordError(f"no field {wanted!r}; choose from {', '.join(names)}")
    return found


def _recognized(names: Names, chosen: dict[str, str]) -> dict[str, str]:
    """Give the field with a usual name for each standard one, leaving out what options have chosen."""
    unclaimed = tuple(name for name in names if name not in chosen.values())
    found = {standard: find(unclaimed, usual) for standard, usual in USUAL_NAMES.items() if standard not in chosen}
    return {standard: name for standard, name in found.items() if name}


def _displaced(names: Names, chosen: dict[str, str], is_summary_gold: bool) -> dict[str, str]:
    """Give a new name to each field whose own name an option gives to another field.

    That is original_NAME. But a data set's own summary becomes the references, unless an option names those too.
    """
    kept = dict.fromkeys(name for name in names if name not in chosen.values())
    new_names = {}
    for name in chosen:
        if name in kept:
            is_reference = name == "summary" and is_summary_gold and "references" not in chosen
            new_names["references" if is_reference else spare_name(name, kept)] = name
    return new_names
