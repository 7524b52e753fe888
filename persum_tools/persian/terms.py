"""Words to terms: stop words removed, the rest stemmed."""

from functools import lru_cache
from pathlib import Path

import Stemmer

from persum_tools.core.files import file_version
from persum_tools.core.words import Numbering, Words
from persum_tools.persian.encoding import read_text_file
from persum_tools.persian.tokenizing import tokenize

_stem = lru_cache(maxsize=2**16)(Stemmer.Stemmer("persian", 0).stemWord)
DATA = Path(__file__).parent / "data"


def read_list(path: str | None) -> tuple[str, ...]:
    """The lines of a user's list, or of the shipped stop list. A line that opens with # is a comment."""
    return _read_list(path, path and file_version(path))


@lru_cache(maxsize=16)
def _read_list(path: str | None, _version: object) -> tuple[str, ...]:
    text = (DATA / "stopwords.txt").read_text("utf-8") if path is None else read_text_file(path)
    return tuple(line for line in text.splitlines() if not line.startswith("#"))


def word_list(path: str | None = None) -> frozenset[str]:
    return _words_of(read_list(path))


@lru_cache(maxsize=16)
def _words_of(lines: tuple[str, ...]) -> frozenset[str]:
    entries = tokenize([entry for line in lines for entry in line.split()])
    return frozenset(word for entry in entries.lists() for word in entry)


def without(words: Words, unwanted: frozenset[str]) -> Words:
    return words.keep(~words.among(unwanted))


def stemmed(words: Words) -> Words:
    """The same texts with each distinct word stemmed once."""
    numbering = Numbering()
    stems = numbering.number(map(_stem, words.vocabulary))
    return Words(list(numbering), stems[words.ids], words.bounds)


def to_terms(words: Words, *, stem: bool, stopwords: frozenset[str]) -> Words:
    content = without(words, stopwords) if stopwords else words
    return stemmed(content) if stem else content
