"""Parsumist as the paper re-implements it (section 3.2), and the parts of the original that it left out.

Each feature is a count over the sentence's length, and the score is their weighted sum. A sentence of 10 words with 2
terms of the title and 1 proper noun gets 0.2 for `title`, 0.1 for `proper_nouns` and 0.1 for `length`.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from persum_tools.core.arrays import Floats, changes, divide
from persum_tools.core.errors import OptionError
from persum_tools.core.options import split_list, unknown
from persum_tools.persian.tags import count_tags
from persum_tools.persian.terms import read_list
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.query import in_query
from persum_tools.ranking.scores import MethodOptions, Scores
from persum_tools.ranking.surface import Surface

# The features that the paper sums, each with a weight of 1.
PAPER_FEATURES = ("title", "length", "proper_nouns", "english", "quotes", "pronouns", "percent", "parentheses")
# The features that count the user's own words, each with the option that gives them.
_NEEDS = {"query": "query", "cue": "cue_words", "taboo": "taboo_words"}
# So many of a document's most frequent terms are its main ones.
_MAIN_TERMS = 10
# Parts of a document that a sentence may refer to.
_PLACES = "بخش فصل قسمت شکل جدول نمودار تصویر بند صفحه مورد موارد مطلب مطالب".split()
# Where such a part may stand.
_DIRECTIONS = "قبل قبلی پیش پیشین بعد بعدی بالا زیر فوق ذیل".split()
# Phrases that refer to another part of the document.
_REFERENTIAL = (
    *(f"{place} {direction}" for place in _PLACES for direction in _DIRECTIONS),
    *("مذکور", "مزبور", "یادشده", "یاد شده", "فوق الذکر", "به شرح زیر", "که گفته شد", "که ذکر شد", "که اشاره شد"),
)


def weights(options: MethodOptions) -> dict[str, float]:
    """Give each feature's weight, after --feature-weights. Raise OptionError for a setting that cannot be used.

    The paper's features weigh 1, as do those whose words the user gave. Any other is left out while it weighs 0.
    """
    chosen = dict.fromkeys(PAPER_FEATURES, 1.0) | {"main": 0.0, "referential": 0.0}
    chosen |= {name: 1.0 for name, needed in _NEEDS.items() if getattr(options, needed)}
    for setting in split_list(options.feature_weights or ""):
        written, _, value = setting.partition("=")
        name = written.strip().replace("-", "_")
        if name in _NEEDS and name not in chosen:
            raise OptionError(f"the {name} feature has no words; give --{_NEEDS[name].replace('_', '-')}")
        if name not in chosen:
            raise OptionError(unknown("feature", name, {**chosen, **_NEEDS}))
        try:
            chosen[name] = float(value)
        except ValueError:
            chosen[name] = math.nan
        if not abs(chosen[name]) < 1e9:
            raise OptionError(f"{setting!r} gives no usable weight; write it as {name}=2")
    return {name: weight for name, weight in chosen.items() if weight or name in PAPER_FEATURES}


def score(batch: Batch, options: MethodOptions) -> Scores:
    """Score each sentence by the weighted sum of its features, which is the paper's equation 1."""
    features = explain(batch, options)
    return Scores(np.sum([weight * features[name] for name, weight in weights(options).items()], axis=0))


def explain(batch: Batch, options: MethodOptions) -> dict[str, Floats]:
    """Give each feature's values before weighting: a count over the sentence's length in words."""
    surface, counts, tags = Surface(batch), batch.counts, count_tags(batch.texts)
    length, marks = surface.lengths, surface.marks
    measures: dict[str, Callable[[], Any]] = {
        "title": lambda: counts.row_sums(counts.values * surface.in_title),
        "length": lambda: np.ones(batch.size),
        "proper_nouns": lambda: tags["PROPN"],
        "english": lambda: surface.english_words,
        "quotes": lambda: marks["quotes"],
        "pronouns": lambda: length - tags["PRON"],
        "percent": lambda: marks["percent"],
        "parentheses": lambda: length * divide(length, length + marks["parentheses"]),
        "main": lambda: _main_words(batch),
        "referential": lambda: -surface.phrases(_REFERENTIAL),
        "query": lambda: counts.row_sums(counts.values * in_query(batch, options.query or "")),
        "cue": lambda: surface.phrases(read_list(options.cue_words)),
        "taboo": lambda: -surface.phrases(read_list(options.taboo_words)),
    }
    return {name: surface.per_word(measures[name]()) for name in weights(options)}


def _main_words(batch: Batch) -> Floats:
    """Count each sentence's uses of its document's ten most frequent terms, among those that it repeats."""
    counts = batch.counts
    frequency, documents = counts.column_sums(counts.values), batch.owners[counts.rows]
    order = np.lexsort((counts.columns, -frequency, documents))
    place = np.cumsum(changes(counts.columns[order]), dtype=np.int64)
    place -= place[documents.searchsorted(documents)]
    is_main = np.zeros(len(order), bool)
    is_main[order] = place < _MAIN_TERMS
    return counts.row_sums(counts.values * is_main * (frequency > 1))
