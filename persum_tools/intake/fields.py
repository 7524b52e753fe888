"""Finding a record's text, title, id, references and summary under the names that people give them."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from persum_tools.core.document import Record
from persum_tools.core.errors import RecordError
from persum_tools.core.options import Options, option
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
    def _named(self) -> tuple[tuple[str, str], ...]:
        """Each standard name that an option gives a field for, with that field."""
        named = {"text": self.text_field, "title": self.title_field, "id": self.id_field}
        named |= {"references": self.reference_field, "summary": self.summary_field}
        named |= {"date": self.date_field, "url": self.url_field}
        return tuple((standard, field) for standard, field in named.items() if field is not None)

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
def _plan(names: tuple[str, ...], named: tuple[tuple[str, str], ...]) -> tuple[dict[str, str], frozenset[str]]:
    """The field that each standard name takes its value from, and the fields that go."""
    chosen = {standard: _require(names, field) for standard, field in named}
    recognized = _recognized(names, chosen)
    aliases = {standard: found for standard, usual in _ALSO_KNOWN_AS.items() if (found := find(names, usual))}
    copies = (
        chosen
        | recognized
        | _displaced(names, chosen)
        | {name: aliases[name] for name in aliases if name not in chosen}
    )
    changed = {standard: name for standard, name in copies.items() if standard != name}
    # A field that an option names stays too, unless it is the text.
    moved = {*recognized.values(), chosen.get("text")}
    return changed, frozenset(name for name in changed.values() if name in moved)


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
    return {"references" if name == "summary" and has_gold else f"original_{name}": name for name in displaced}
