"""The learned ranker: its experts, how they vote, and the weights file that holds them.

The logarithm of a sentence's score is a weighted mean of the experts' answers. The shipped ranker has two. `facts`
alone scores a single article. In a group it has a vote of 1 and `groups` has 2, so their shares are 1/3 and 2/3.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from persum_tools.core.archive import Arrays, array_to_words, pack, unpack, words_to_array
from persum_tools.core.arrays import Floats, Ints
from persum_tools.core.document import Record
from persum_tools.core.errors import PersumError
from persum_tools.ranking.learned.experts import FactExpert, ReferenceExpert
from persum_tools.ranking.learned.features import FEATURES, Features
from persum_tools.ranking.learned.network import Network
from persum_tools.vectors.corpus_model import WordTable

Expert = FactExpert | ReferenceExpert

# Each expert's vote on the sentences of a single article, by what it learned from.
ARTICLE_VOTES = {"facts": 1.0, "extracts": 0.4, "leads": 0.6}
# The same for a group of articles.
GROUP_VOTES = {"facts": 1.0, "groups": 2.0}

_SHIPPED = Path(__file__).parent / "data" / "weights.npz"


@dataclass(frozen=True)
class Ranker:
    """The experts that a weights file holds, by name."""

    experts: Mapping[str, Expert]

    @property
    def scores_per_word(self) -> bool:
        """Whether a score is the worth of each word of a sentence, and not of the whole, as without labelled facts."""
        return "facts" not in self.experts

    def log_scores(self, features: Features, *, for_groups: bool) -> Floats:
        """Give the logarithm of each sentence's score, up to a constant for each document."""
        shares = self._shares(for_groups)
        logarithms = self._length_share(shares) * features["length"]
        for name, share in shares.items():
            logarithms += share * self.experts[name].log_worth(features)
        return logarithms

    def explain(self, features: Features, *, for_groups: bool) -> dict[str, Floats]:
        """Give each feature's part of `log_scores`."""
        shares = self._shares(for_groups)
        parts = {"length": self._length_share(shares) * features["length"]}
        for name, share in shares.items():
            for feature, part in self.experts[name].explain(features).items():
                parts[feature] = parts.get(feature, 0) + share * part
        return parts

    def _shares(self, for_groups: bool) -> dict[str, float]:
        """Give the experts that score an article or a group, each with its share of their votes."""
        votes = ARTICLE_VOTES
        if "groups" in self.experts and (for_groups or len(self.experts) == 1):
            votes = GROUP_VOTES
        present = {name: votes[name] for name in self.experts if name in votes}
        return {name: vote / sum(present.values()) for name, vote in present.items()}

    def _length_share(self, shares: Mapping[str, float]) -> float:
        """Give the share of the votes that are per word, and that so need a sentence's length to be for the whole."""
        return 0.0 if self.scores_per_word else 1 - shares["facts"]

    def to_bytes(self) -> bytes:
        """Give the content of a weights file."""
        arrays: dict[str, Floats | Ints] = {}
        for name, expert in self.experts.items():
            arrays |= {f"{name}_{part}": values for part, values in expert.network._asdict().items()}
            if isinstance(expert, FactExpert):
                arrays |= {"word_weights": expert.words.values, "intercepts": expert.intercepts}
        stored: dict[str, Floats | Ints] = {name: values.astype(np.float32) for name, values in arrays.items()}
        if isinstance(facts := self.experts.get("facts"), FactExpert):
            stored["words"] = words_to_array(facts.words.words)
        return pack("weights", {"experts": {name: expert.features for name, expert in self.experts.items()}}, stored)


def load_ranker(path: str | None = None) -> Ranker:
    """Open a file from persum-train, or the ranker that ships."""
    return unpack(path, "weights", _build) if path else _shipped_ranker()


@cache
def _shipped_ranker() -> Ranker:
    return unpack(_SHIPPED, "weights", _build)


def _build(header: Record, arrays: Arrays) -> Ranker:
    """Make a ranker from the parts of a weights file. Raise ValueError if they do not fit together."""
    features_by_expert: dict[str, list[str]]
    if header["version"] == 1:  # its networks share one list of features
        features_by_expert = {name: list(header["features"]) for name in header["networks"]}
    else:
        features_by_expert = dict(header["experts"])
    if not features_by_expert or not features_by_expert.keys() <= ARTICLE_VOTES.keys() | GROUP_VOTES.keys():
        raise ValueError("no experts, or unknown ones")
    return Ranker({name: _build_expert(name, features, arrays) for name, features in features_by_expert.items()})


def _build_expert(name: str, features: list[str], arrays: Arrays) -> Expert:
    if unknown := set(features) - FEATURES.keys():
        raise PersumError(f"the ranker uses a feature, {min(unknown)}, that this release lacks; upgrade PerSum")
    network = Network(*(arrays[f"{name}_{part}"].astype(np.float64) for part in Network._fields))
    if network.scale.min() <= 0:
        raise ValueError("a scale is not positive")
    answers = network.predict(np.zeros((1, len(features)))).shape[1:]
    if name != "facts":
        if answers != ():
            raise ValueError("a network has several answers")
        return ReferenceExpert(features, network)
    words = WordTable(array_to_words(arrays["words"]), arrays["word_weights"])
    if not answers == words.values.shape[1:] == arrays["intercepts"].shape == (2,):
        raise ValueError("the fact expert does not have two answers")
    return FactExpert(features, network, words, arrays["intercepts"].astype(np.float64))
