"""Proper nouns and pronouns: two linear classifiers over a word's spelling and its neighbours."""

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

TAGS = ("PROPN", "PRON")
NEIGHBOURS = (-2, -1, 0, 1)
EDGE = "|"
"""The word beyond either end of a phrase."""
_PUNCTUATION = re.compile(r"[،,؛;:!?؟«»\"()]")


def features(word: str, offset: int) -> list[str]:
    """What a word says about the word `offset` places before it."""
    if offset:
        return [
            f"{offset}={word}",
            f"{offset}>{word[-1:]}",
            f"{offset}>{word[-2:]}",
            f"{offset}<{word[:2]}",
            f"{offset} stop {word in word_list()}",
        ]
    shape = "number" if word[0].isdigit() else "latin" if word.isascii() else min(len(word), 9)
    ends = [f"<{word[:size]}" for size in (1, 2, 3, 4)] + [f">{word[-size:]}" for size in (1, 2, 3, 4)]
    return ["bias", f"={word}", f"shape {shape}", *ends]


def neighbours(words: Words, offset: int) -> Ints:
    """Each word's neighbour, as an index into the vocabulary followed by EDGE."""
    places = np.arange(len(words.ids)) + offset
    is_inside = (places >= words.bounds[words.owners]) & (places < words.bounds[words.owners + 1])
    return np.where(is_inside, words.ids[places * is_inside], len(words.vocabulary))


def count_tags(sentences: Sequence[str]) -> dict[str, Floats]:
    """For each tag, how many words of each sentence have it."""
    phrases = [_PUNCTUATION.split(sentence) for sentence in sentences]
    words = tokenize([phrase for own in phrases for phrase in own])
    evidence = np.array(list(map(_evidence, [*words.vocabulary, EDGE])))
    scores = sum(evidence[neighbours(words, offset), place] for place, offset in enumerate(NEIGHBOURS))
    holders = owners(bounds_of(phrases))[words.owners]
    return {
        name: totals(holders, own > 0, len(sentences)) for name, own in zip(TAGS, np.transpose(scores), strict=True)
    }


@lru_cache(maxsize=50_000)
def _evidence(word: str) -> list[list[float]]:
    weights = _weights()
    return [
        [sum(map(weights[name].get, own, repeat(0.0))) for name in TAGS]
        for own in (features(word, offset) for offset in NEIGHBOURS)
    ]


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = orjson.loads((DATA / "tagger.json").read_bytes())
    return weights
