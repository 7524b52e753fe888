"""Finding proper nouns and pronouns, with a linear classifier for each over a word's spelling and its neighbours.

Every word near a place gives features, such as "the word before is «آقای»" or "this word ends in «ی»". Their weights
are added up, and the word has the tag if the sum is above 0. scripts/build_tagger.py fits the weights.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import repeat

import numpy as np
import orjson

from persum_tools.core.arrays import Floats, Ints, bounds_of, owners, totals
from persum_tools.core.words import Words
from persum_tools.persian.terms import DATA, word_list
from persum_tools.persian.tokenizing import tokenize

# Proper noun and pronoun, as Universal Dependencies names them.
TAGS = ("PROPN", "PRON")
# The places of the words that give features, counted from the word being tagged.
NEIGHBOURS = (-2, -1, 0, 1)
# What stands in for the word beyond either end of a phrase.
EDGE = "|"
# The marks that cut a sentence into phrases. Words are not neighbours across them.
_PUNCTUATION = re.compile(r"[،,؛;:!?؟«»\"()]")
# Longer words count as this long.
_LONGEST_SHAPE = 9


def features(word: str, offset: int) -> list[str]:
    """Return the names of the features that a word gives when it stands `offset` places after the word being tagged.

    In a name, = marks the whole word, < its beginning and > its end.
    """
    if offset:
        return [
            f"{offset}={word}",
            f"{offset}>{word[-1:]}",
            f"{offset}>{word[-2:]}",
            f"{offset}<{word[:2]}",
            f"{offset} stop {word in word_list()}",
        ]
    beginnings = [f"<{word[:size]}" for size in (1, 2, 3, 4)]
    endings = [f">{word[-size:]}" for size in (1, 2, 3, 4)]
    return ["bias", f"={word}", f"shape {_shape(word)}", *beginnings, *endings]


def _shape(word: str) -> str:
    if word[0].isdigit():
        return "number"
    if word.isascii():
        return "latin"
    return str(min(len(word), _LONGEST_SHAPE))


def neighbours(words: Words, offset: int) -> Ints:
    """Return the number of the word `offset` places after each word. EDGE is numbered after the vocabulary."""
    places = np.arange(len(words.ids)) + offset
    is_inside = (places >= words.bounds[words.owners]) & (places < words.bounds[words.owners + 1])
    return np.where(is_inside, words.ids.take(places, mode="clip"), len(words.vocabulary))


def count_tags(sentences: Sequence[str]) -> dict[str, Floats]:
    """Return, for each tag, how many words of each sentence have it."""
    phrases = [_PUNCTUATION.split(sentence) for sentence in sentences]
    words = tokenize([phrase for own in phrases for phrase in own])
    evidence = np.array([_evidence(word) for word in [*words.vocabulary, EDGE]])
    scores = np.zeros((len(words.ids), len(TAGS)))
    for place, offset in enumerate(NEIGHBOURS):
        scores += evidence[neighbours(words, offset), place]
    sentence_of_word = owners(bounds_of(phrases))[words.owners]
    return {tag: totals(sentence_of_word, scores[:, column] > 0, len(sentences)) for column, tag in enumerate(TAGS)}


@lru_cache(maxsize=50_000)
def _evidence(word: str) -> list[list[float]]:
    """Return the summed weights of a word's features, with a row for each of NEIGHBOURS and a column for each tag."""
    weights = _weights()
    rows = []
    for offset in NEIGHBOURS:
        names = features(word, offset)
        rows.append([sum(map(weights[tag].get, names, repeat(0.0))) for tag in TAGS])
    return rows


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = orjson.loads((DATA / "tagger.json").read_bytes())
    return weights
