"""Words to terms: stop words removed, the rest stemmed."""

from functools import lru_cache
from pathlib import Path

import Stemmer

from persum_tools.core.files import file_version
from persum_tools.core.words import Numbering, Words
from persum_tools.persian.encoding import read_text_file
from persum_tools.persian.tokenizing import tokenize

# Snowball's Persian stemmer. Its own cache is off, since this one is quicker.
_stem = lru_cache(maxsize=2**16)(Stemmer.Stemmer("persian", 0).stemWord)

# The shipped stop list and tagger.
DATA = Path(__file__).parent / "data"


def read_list(path: str | None) -> tuple[str, ...]:
    """Give the lines of a user's list, or of the shipped stop list if `path` is None.

    A line that opens with # is a comment, and is left out. A file is read again only once it has changed.
    """
    return _read_list(path, path and file_version(path))


@lru_cache(maxsize=16)
def _read_list(path: str | None, _version: object) -> tuple[str, ...]:
    text = (DATA / "stopwords.txt").read_text("utf-8") if path is None else read_text_file(path)
    return tuple(line for line in text.splitlines() if not line.startswith("#"))


def word_list(path: str | None = None) -> frozenset[str]:
    """Give the words of a user's list, or of the shipped stop list, as the tokenizer spells them."""
    return _words_of(read_list(path))


@lru_cache(maxsize=16)
def _words_of(lines: tuple[str, ...]) -> frozenset[str]:
    entries = tokenize([entry for line in lines for entry in line.split()])
    return frozenset(word for entry in entries.lists() for word in entry)


def without(words: Words, unwanted: frozenset[str]) -> Words:
    """Give the same texts without the unwanted words."""
    return words.keep(~words.among(unwanted))


def stemmed(words: Words) -> Words:
    """Give the same texts in stems. Each distinct word is stemmed only once."""
    numbering = Numbering()
    stems = numbering.number(map(_stem, words.vocabulary))
    return Words(list(numbering), stems[words.ids], words.bounds)


def to_terms(words: Words, *, stem: bool, stopwords: frozenset[str]) -> Words:
    """Give the same texts without their stop words and, if `stem` is set, in stems."""
    content = without(words, stopwords) if stopwords else words
    return stemmed(content) if stem else content
