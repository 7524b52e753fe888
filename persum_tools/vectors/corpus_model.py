"""What PerSum knows of a corpus: document frequencies, sentence lengths and an LSA space."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import repeat
from pathlib import Path

import numpy as np

from persum_tools.core.archive import Arrays, array_to_words, pack, unpack, words_to_array
from persum_tools.core.arrays import Floats, Ints
from persum_tools.core.document import Record
from persum_tools.core.words import Numbering
from persum_tools.persian import folding

_SHIPPED = Path(__file__).parent / "data" / "model.npz"


@dataclass(frozen=True)
class WordTable:
    """A row of numbers for each of some words."""

    words: list[str]
    values: Floats | Ints

    def __post_init__(self) -> None:
        if len(self.words) != len(self.values):
            raise ValueError("words and values differ in number")

    @cached_property
    def _rows(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def look_up(self, words: list[str], missing: float) -> Floats:
        """Return each word's row. A word that the table lacks gets a row filled with `missing`."""
        rows = np.fromiter(map(self._rows.get, words, repeat(-1)), np.int64, len(words))
        is_known = rows >= 0
        found = np.full((len(words), *self.values.shape[1:]), missing, np.float64)
        found[is_known] = self.values[rows[is_known]]
        return found


@dataclass(frozen=True)
class Space:
    """An LSA space: each term's row of U, the singular values, and how its terms were made."""

    terms: WordTable
    singular_values: Floats
    stem: bool
    keep_stopwords: bool


@dataclass(frozen=True)
class Model:
    """What persum-fit writes."""

    # How many documents the corpus has.
    documents: int
    # How many documents have each word. A word that is not listed counts as in one.
    words: WordTable
    # The same for stems.
    stems: WordTable
    # The quartiles of sentence length, in words as `str.split` counts them.
    quartiles: tuple[float, float, float]
    space: Space | None = None

    def idf(self, terms: list[str], *, stem: bool) -> Floats:
        """Return each term's inverse document frequency. `stem` says whether the terms are stems or words."""
        frequencies = (self.stems if stem else self.words).look_up(terms, missing=1)
        return np.log((self.documents + 1) / frequencies).round(4)

    def to_bytes(self) -> bytes:
        """Return the model as a file."""
        header: Record = {"documents": self.documents, "quartiles": self.quartiles, "folding": folding.VERSION}
        tables = {"words": self.words, "stems": self.stems}
        if self.space:
            header["space"] = {"stem": self.space.stem, "keep_stopwords": self.space.keep_stopwords}
            tables["space"] = self.space.terms
        arrays: Record = {name: words_to_array(table.words) for name, table in tables.items()}
        arrays |= {f"{name}_values": table.values for name, table in tables.items()}
        if self.space:
            arrays["singular_values"] = self.space.singular_values
        return pack("model", header, arrays, compress=self.space is None)


def load_model(path: str | None = None) -> Model:
    """Return the model in a file from persum-fit or, without a path, the one that ships."""
    return unpack(path, "model", _build) if path else _shipped_model()


@cache
def _shipped_model() -> Model:
    return unpack(_SHIPPED, "model", _build)


def _refolded(table: WordTable, most: float) -> WordTable:
    """Return a table of release 0.1.0 in today's folding. Rows that are now of one word are added up, to `most`."""
    numbering = Numbering()
    rows = numbering.number(folding.fold_hamzas(" ".join(table.words)).split())
    values = np.zeros((len(numbering), *table.values.shape[1:]), table.values.dtype)
    np.add.at(values, rows, table.values)
    return WordTable(list(numbering), np.minimum(values, most))


def _build(header: Record, arrays: Arrays) -> Model:
    """Return the model that a file's parts make, or raise ValueError if they do not fit together."""

    def table(name: str, most: float) -> WordTable:
        found = WordTable(array_to_words(arrays[name]), arrays[f"{name}_values"])
        return found if "folding" in header else _refolded(found, most)

    documents = int(header["documents"])
    words, stems = table("words", documents), table("stems", documents)
    for frequencies in (words.values, stems.values):
        if (frequencies < 1).any() or (frequencies > documents).any():
            raise ValueError("impossible document frequencies")
    space = None
    if "space" in header:
        space = Space(table("space", np.inf), arrays["singular_values"], **header["space"])
        if space.terms.values.shape[1:] != space.singular_values.shape or space.singular_values.min() <= 0:
            raise ValueError("the space and its singular values disagree")
    low, median, high = map(float, header["quartiles"])
    return Model(documents, words, stems, (low, median, high), space)
