"""The two kinds of model that vote on what a sentence is worth.

A `FactExpert` learned from labelled facts, and a `ReferenceExpert` from people's summaries. Each answers with the
logarithm of a worth. If the fact expert gives a sentence a chance of 0.5 to state the main fact, and expects it to
state a tenth of the article's other facts, that worth is 0.5 * MAIN_WEIGHT + 0.1.
"""

from dataclasses import dataclass

import numpy as np

from persum_tools.core.arrays import Floats, totals
from persum_tools.core.words import Words
from persum_tools.ranking.learned.features import Features
from persum_tools.ranking.learned.network import Network
from persum_tools.vectors.corpus_model import WordTable

# What the main fact is worth, where all the other facts of an article together are worth 1.
MAIN_WEIGHT = 1.2
# Added to a sentence's length before its words' weights are scaled, so that one word cannot decide a short sentence.
_LENGTH_SMOOTHING = 3


@dataclass(frozen=True)
class ReferenceExpert:
    """Estimates how much of a sentence, word for word, a person's summary would have."""

    features: list[str]
    network: Network

    def log_worth(self, features: Features) -> Floats:
        """Give the logarithm of each sentence's worth per word, up to a constant for each article."""
        return self.network.predict(features.table(self.features))

    def explain(self, features: Features) -> dict[str, Floats]:
        """Give each feature's part of `log_worth`."""
        parts = self.network.contributions(features.table(self.features))
        return dict(zip(self.features, parts.T, strict=True))


@dataclass(frozen=True)
class FactExpert:
    """Estimates how likely a sentence is to state its article's main fact, and what share of the others it states."""

    features: list[str]
    # Its two answers are the log-odds of those two estimates, before the words and the intercepts are added.
    network: Network
    # What each word adds to the two log-odds. Here a teaser's «تشریح» differs from a fact's «تومان».
    words: WordTable
    intercepts: Floats

    def log_worth(self, features: Features) -> Floats:
        """Give the logarithm of each sentence's worth."""
        return np.log(self.estimates(features) @ (MAIN_WEIGHT, 1))

    def explain(self, features: Features) -> dict[str, Floats]:
        """Give each feature's part of `log_worth`. Each of the two answers counts by its share of the worth.

        The worth is not linear in the log-odds, and what that leaves over is called `saturation`.
        """
        table, worths = features.table(self.features), self.estimates(features) * (MAIN_WEIGHT, 1)
        shares = worths / worths.sum(axis=1, keepdims=True)
        of_main = self.network.only_answer(0).contributions(table) * shares[:, :1]
        of_others = self.network.only_answer(1).contributions(table) * shares[:, 1:]
        parts = dict(zip(self.features, (of_main + of_others).T, strict=True))
        parts["wording"] = (self._wording(features.batch.words) * shares).sum(axis=1)
        parts["saturation"] = self.log_worth(features) - sum(parts.values())
        return parts

    def estimates(self, features: Features) -> Floats:
        """Give two columns: each sentence's chance of stating the main fact, and its share of the other facts."""
        log_odds = self.network.predict(features.table(self.features))
        log_odds += self._wording(features.batch.words) + self.intercepts
        return 1 / (1 + np.exp(-log_odds))

    def _wording(self, words: Words) -> Floats:
        """Give what each sentence's words add to its two log-odds."""
        weights = self.words.look_up(words.vocabulary, missing=0)
        sums = [totals(words.owners, column[words.ids], len(words.lengths)) for column in weights.T]
        return (np.array(sums) * word_scale(words)).T


def word_scale(words: Words) -> Floats:
    """Give the factor by which each word of a sentence counts, which is smaller in a long one."""
    return 1 / np.sqrt(words.lengths + _LENGTH_SMOOTHING)
