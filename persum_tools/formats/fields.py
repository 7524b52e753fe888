"""Finding a record's text, title, id, references and summary under the names that people give them."""

from dataclasses import dataclass, fields
from functools import cached_property, lru_cache

from persum_tools.document import Record
from persum_tools.errors import RecordError
from persum_tools.options import Options, option
from persum_tools.persian.characters import plain_word

USUAL_NAMES = {
    "text": ("text", "article", "body", "content", "document", "full_text", "متن", "متن_خبر", "محتوا"),
    "title": ("title", "headline", "عنوان", "تیتر", "عنوان_خبر", "تیتر_خبر"),
    "id": ("id", "doc_id", "docid", "شناسه"),
    "references": ("references", "reference"),
    "summary": ("summary", "highlights", "خلاصه"),
}
_ALSO_KNOWN_AS = {
    "date": (
        "date",
        "published",
        "pubdate",
        "published_at",
        "datetime",
        "timestamp",
        "تاریخ",
        "تاریخ_انتشار",
        "تاریخ_خبر",
    ),
    "url": ("url", "link", "لینک", "نشانی", "لینک_خبر"),
}


@dataclass(frozen=True)
class FieldOptions(Options):
    text_field: str | None = option(None, "The field or column that holds the text", "NAME")
    title_field: str | None = option(None, "The one that holds the title", "NAME")
    id_field: str | None = option(None, "The one that holds the id", "NAME")
    reference_field: str | None = option(None, "The one that holds the references, such as abstracts", "NAME")
    summary_field: str | None = option(None, "The one that holds the summary", "NAME")
    date_field: str | None = option(None, "The one that holds the date", "NAME")
    url_field: str | None = option(None, "The one that holds the web address", "NAME")

    @cached_property
    def _named(self) -> tuple[str | None, ...]:
        """In the order of the two tables of names."""
        return tuple(getattr(self, declared.name) for declared in fields(FieldOptions))

    def standardize(self, record: Record) -> Record:
        """The record under PerSum's names."""
        copies, moved = _plan(tuple(record), self._named)
        if not copies:
            return record
        return {name: value for name, value in record.items() if name not in moved} | {
            standard: record[name] for standard, name in copies.items()
        }


def loose(name: str) -> str:
    """A field name without the differences of case, spacing and spelling that people type."""
    return "_".join(plain_word(name).casefold().replace("\u200c", " ").replace("-", " ").split())


def find(names: Record | tuple[str, ...], wanted: tuple[str, ...]) -> str | None:
    """The name that matches the earliest of those wanted."""
    return _find(tuple(names), wanted)


@lru_cache(maxsize=256)
def _find(names: tuple[str, ...], wanted: tuple[str, ...]) -> str | None:
    if wanted[0] in names:
        return wanted[0]
    return next((name for usual in wanted for name in names if loose(name) == loose(usual)), None)


@lru_cache(maxsize=256)
def _plan(names: tuple[str, ...], named: tuple[str | None, ...]) -> tuple[dict[str, str], frozenset[str]]:
    """The field that each standard name takes its value from, and the fields that go.

    A field that an option names stays too, unless it is the text. One that loses its name becomes original_NAME.
    """
    copies = {}
    for standard, wanted in zip(USUAL_NAMES | _ALSO_KNOWN_AS, named, strict=True):
        if wanted is not None:
            if (found := find(names, (wanted,))) is None:
                raise RecordError(f"no field {wanted!r}; choose from {', '.join(names)}")
            copies[standard] = found
    moved = {copies["text"]} if "text" in copies else set()
    for standard, usual in USUAL_NAMES.items():
        unclaimed = tuple(name for name in names if name not in copies.values())
        if standard in copies:
            if standard in unclaimed:
                is_gold = standard == "summary" and "references" not in copies and "settings" not in names
                copies["references" if is_gold else f"original_{standard}"] = standard
        elif found := find(unclaimed, usual):
            copies[standard] = found
            moved.add(found)
    for standard, usual in _ALSO_KNOWN_AS.items():
        if (found := find(names, usual)) and copies.setdefault(standard, found) != found and found == standard:
            copies[f"original_{standard}"] = standard
    changed = {standard: name for standard, name in copies.items() if standard != name}
    return changed, frozenset(moved & set(changed.values()))
