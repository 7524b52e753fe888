"""Pairing the rows of two files that share no ids, by a field that both have, or else by position.

A field is a key if it tells rows apart, as a url, a row number or the source text does. Position is trusted only while
no shared field speaks against it. For example:

    our urls    their urls    result
    a, b, c     a, b, c       by position
    c, a        a, b, c       our rows pair with their third and first
    x, y, z     a, b, c       no row has a partner, since these are other documents
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from persum_tools.core.document import Document, Record
from persum_tools.core.errors import PersumError
from persum_tools.intake.fields import loose
from persum_tools.persian.characters import ascii_digits

# The name under which the Python API passes on a data frame's own index.
FRAME_INDEX = "__frame_index__"
# The one name that pandas' index has here.
_INDEX = "pandas' index"
# The names, made loose, under which pandas' index is read from a file or a frame.
_INDEX_NAMES = ("column1", "unnamed:0", "indexlevel0", "level0", "index", "frameindex")
# A field with such a name is meant as a key, so it also counts when its values match nothing.
_KEY_NAME = re.compile(r"(?i:(?:.*[\W_])?(?:id|idx|uid|uuid|guid|key|url|link|slug|index|row|ردیف))|.*[a-z]I[Dd]")
# This many characters tell long texts apart, even if one file has them cut short for a model.
_OPENING_LENGTH = 500


class Table(NamedTuple):
    """One file's name, for messages, and the fields of each of its rows."""

    name: str
    rows: Sequence[Record]


class Pairing(NamedTuple):
    """The place in their file of each of our rows' partners, or None where a row has no single partner."""

    places: list[int | None]
    # The fields that decided, for messages.
    keys: str


class _Shared(NamedTuple):
    """A field that both files have, with its value in each row. A blank value is an empty string."""

    name: str
    ours: list[str]
    theirs: list[str]

    def agrees_by_position(self) -> bool:
        if len(self.ours) != len(self.theirs):
            return False
        known = set(self.theirs)
        for ours, theirs in zip(self.ours, self.theirs, strict=True):
            # A text that is unknown to them was only edited. A key that is unknown to them is another document's.
            if ours and theirs and ours != theirs and (ours in known or _is_key_name(self.name)):
                return False
        return True

    def has_counter(self) -> bool:
        return _counts_rows(self.ours) or _counts_rows(self.theirs)


def fields_of(document: Document) -> Record:
    """Give what a document can be recognized by: its own fields, title, summary, first reference and text's opening."""
    return {
        **document.extra,
        "title": document.title,
        "text": document.text and document.text[:_OPENING_LENGTH],
        "summary": document.summary,
        "references": document.references and document.references[0],
    }


def _comparable(value: object) -> str:
    """Give a value as it reads in any format. A data frame writes 7 as 7.0 once its column has had an empty cell."""
    if type(value) not in (str, int, float):
        return ""
    text = " ".join(str(value)[:_OPENING_LENGTH].split())
    whole = text.removesuffix(".0")
    return ascii_digits(whole) if whole.isdigit() else text


def pair_by_key(ours: Table, theirs: Table, id_field: str | None = None) -> Pairing | None:
    """Find the partner of each of our rows by the fields that both files have, or by `id_field` alone.

    Gives None if no field says anything about the order, so that the caller may pair by position.
    Raises PersumError if a field shows another order, but cannot say which.
    """
    shared = list(_shared_fields(ours, theirs))
    if id_field and (named := [field for field in shared if loose(field.name) == loose(_field_name(id_field))]):
        return Pairing(_partners(named), id_field)

    telling = list(filter(_is_telling, shared))
    # Saving a file often numbers its rows afresh, so any other key is better than one that only counts them.
    if any(_tells_rows_apart(field.theirs) and not field.has_counter() for field in telling):
        telling = [field for field in telling if not field.has_counter()]
    keys = [field for field in telling if _tells_rows_apart(field.theirs)]
    names = " and ".join(field.name for field in keys)

    if not keys and (shuffled := _shuffled_row_numbers(ours)):
        raise _doubt(ours, theirs, f"{shuffled} shows that {ours.name} was reordered")
    disagreeing = [field for field in telling if not field.agrees_by_position()]
    if not disagreeing:
        return Pairing(list(range(len(ours.rows))), names) if keys else None
    if not keys:
        raise _doubt(ours, theirs, f"their {disagreeing[0].name} shows another order")
    if [field.name for field in keys] == [_INDEX] and _counts_rows(keys[0].ours):
        raise _doubt(ours, theirs, f"{_INDEX} shows another order, unless {ours.name} was numbered afresh")
    return Pairing(_partners(keys), names)


def _doubt(ours: Table, theirs: Table, cause: str) -> PersumError:
    return PersumError(
        f"the rows of {ours.name} may not line up with those of {theirs.name}, as {cause}; "
        "give both an id field, or take that field out if they do line up"
    )


def _field_name(name: str) -> str:
    return _INDEX if loose(name) in _INDEX_NAMES else name


def _is_key_name(name: str) -> bool:
    return _KEY_NAME.fullmatch(name) is not None


def _columns(table: Table) -> dict[str, list[str]]:
    """Give each field that any row has a value in, with its comparable value in every row."""
    rows = list(map(_flattened, table.rows))
    names = dict.fromkeys(name for row in rows for name in row)
    columns = ((name, [_comparable(row.get(name)) for row in rows]) for name in names)
    return {_field_name(name): values for name, values in columns if any(values)}


def _flattened(row: Record) -> Record:
    """Give a row with the fields of its objects beside its own, since a key is often kept in `meta` or the like."""
    inner = {str(name): value for own in row.values() if isinstance(own, dict) for name, value in own.items()}
    return inner | row


def _shared_fields(ours: Table, theirs: Table) -> Iterator[_Shared]:
    """Yield the fields of the same name, and keys that have the same values under two names, as uuid and id may."""
    their_columns = _columns(theirs)
    their_names = {loose(name): name for name in their_columns}
    for name, values in _columns(ours).items():
        if loose(name) in their_names:
            yield _Shared(name, values, their_columns[their_names[loose(name)]])
        elif _is_key_name(name) and not _counts_rows(values):
            for other_name, other_values in their_columns.items():
                if _is_key_name(other_name) and _holds_the_same_keys(values, other_values):
                    yield _Shared(name, values, other_values)


def _holds_the_same_keys(ours: list[str], theirs: list[str]) -> bool:
    """Tell whether two columns are one key. A few numbers can be among any others by chance, so all must be there."""
    if _are_numbers(ours):
        return set(ours) == set(theirs)
    return _share_found(ours, theirs) >= 0.5


def _is_telling(field: _Shared) -> bool:
    """Tell whether a shared field describes the documents. One that describes a run, such as its time, does not."""
    has_same_values = Counter(field.ours) == Counter(field.theirs)
    if _counts_rows(field.ours):
        return has_same_values and not _counts_rows(field.theirs)
    if has_same_values:
        return True
    if not _tells_rows_apart(field.theirs):
        return False
    if _is_key_name(field.name):
        return not _counts_rows(field.theirs) or _share_found(field.ours, field.theirs) == 1
    return not _are_numbers(field.ours) and _share_found(field.ours, field.theirs) > 0.5


def _tells_rows_apart(values: list[str]) -> bool:
    """Tell whether most rows have a value of their own. Real corpora hold a few documents twice."""
    return 2 * len(set(values) - {""}) > len(values)


def _share_found(ours: list[str], theirs: list[str]) -> float:
    known = set(theirs) - {""}
    return sum(value in known for value in ours) / len(ours)


def _are_numbers(values: list[str]) -> bool:
    return all(value.replace(".", "", 1).isdigit() for value in values if value)


def _counts_rows(values: list[str]) -> bool:
    """Tell whether the values run 0, 1, 2… or 1, 2, 3…"""
    first = 1 if values[:1] == ["1"] else 0
    return all(value == str(number) for number, value in enumerate(values, first))


def _shuffled_row_numbers(table: Table) -> str | None:
    """Give the name of a key that holds each row's number once, but out of order."""
    for name, values in _columns(table).items():
        is_numbering = all(map(str.isdecimal, values)) and _counts_rows(sorted(values, key=int))
        if _is_key_name(name) and is_numbering and not _counts_rows(values):
            return name
    return None


def _partners(keys: Sequence[_Shared]) -> list[int | None]:
    """Give each of our rows the one row of theirs on which all the keys that know it agree."""
    candidates: list[set[int] | None] = [None] * len(keys[0].ours)
    for key in keys:
        places: dict[str, set[int]] = defaultdict(set)
        for place, value in enumerate(key.theirs):
            places[value].add(place)
        for row, value in enumerate(key.ours):
            if value and value in places:
                earlier = candidates[row]
                candidates[row] = places[value] if earlier is None else earlier & places[value]
    return [min(found) if found and len(found) == 1 else None for found in candidates]
