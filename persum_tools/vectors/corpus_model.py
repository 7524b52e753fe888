"""What PerSum knows of a corpus: document frequencies, sentence lengths and an LSA space."""

from dataclasses import dataclass
from functools import cached_property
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
        rows = np.fromiter(map(self._rows.get, words, repeat(-1)), np.int64, len(words))
        found = np.full((len(words), *self.values.shape[1:]), missing, np.float64)
        found[rows >= 0] = self.values[rows[rows >= 0]]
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
    documents: int
    words: WordTable
    """How many documents have each word. A word that is not listed counts as in one."""
    stems: WordTable
    quartiles: tuple[float, float, float]
    """Of sentence length, in words as `str.split` counts them."""
    space: Space | None = None

    def idf(self, terms: list[str], *, stem: bool) -> Floats:
        frequencies = (self.stems if stem else self.words).look_up(terms, missing=1)
        return np.log((self.documents + 1) / frequencies).round(4)

    def to_bytes(self) -> bytes:
        header: Record = {"documents": self.documents, "quartiles": self.quartiles, "folding": folding.VERSION}
        tables, arrays = {"words": self.words, "stems": self.stems}, {}
        if self.space:
            header["space"] = {"stem": self.space.stem, "keep_stopwords": self.space.keep_stopwords}
            tables["space"], arrays["singular_values"] = self.space.terms, self.space.singular_values
        parts = {f"{name}_values": table.values for name, table in tables.items()}
        texts = {name: words_to_array(table.words) for name, table in tables.items()}
        return pack("model", header, {**texts, **parts, **arrays}, compress=self.space is None)


def load_model(path: str | None = None) -> Model:
    """A file from persum-fit, or the model that ships."""
    return unpack(path or _SHIPPED, "model", _build)


def _refolded(table: WordTable, most: float) -> WordTable:
    """A table of release 0.1.0, with the rows of the spellings that are now one word added up."""
    numbering = Numbering()
    rows = numbering.number(folding.fold_hamzas(" ".join(table.words)).split())
    values = np.zeros((len(numbering), *table.values.shape[1:]), table.values.dtype)
    np.add.at(values, rows, table.values)
    return WordTable(list(numbering), np.minimum(values, most))


def _build(header: Record, arrays: Arrays) -> Model:
    def table(name: str) -> WordTable:
        found = WordTable(array_to_words(arrays[name]), arrays[f"{name}_values"])
        most = np.inf if name == "space" else header["documents"]
        return found if "folding" in header else _refolded(found, most)

    space = Space(table("space"), arrays["singular_values"], **header["space"]) if "space" in header else None
    if space and (space.terms.values.shape[1:] != space.singular_values.shape or space.singular_values.min() <= 0):
        raise ValueError("the space and its singular values disagree")
    low, median, high = map(float, header["quartiles"])
    model = Model(int(header["documents"]), table("words"), table("stems"), (low, median, high), space)
    if any(((counts.values < 1) | (counts.values > model.documents)).any() for counts in (model.words, model.stems)):
        raise ValueError("impossible document frequencies")
    return model
