"""The learned ranker's weights: a small network for each kind of reference that it was trained on."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import numpy as np

from persum_tools.core.archive import Arrays, pack, unpack
from persum_tools.core.arrays import Floats
from persum_tools.core.document import Record
from persum_tools.ranking.learned.form_features import FORM_FEATURES

EXPERTS = {"extracts": 0.4, "leads": 0.6, "groups": 1.0}
"""Each network's vote. What people copy out differs from what resembles a lead, and both from what sums up a group."""
_SHIPPED = Path(__file__).parent / "data" / "weights.npz"
_FARTHEST = 5


class Network(NamedTuple):
    """A linear part plus one hidden layer. Its output is the logarithm of a sentence's worth per word."""

    mean: Floats
    scale: Floats
    linear: Floats
    hidden: Floats
    bias: Floats
    output: Floats

    def standardize(self, features: Floats) -> Floats:
        inputs = features - self.mean
        inputs /= self.scale
        return inputs.clip(-_FARTHEST, _FARTHEST, out=inputs)

    def predict(self, features: Floats) -> Floats:
        inputs = self.standardize(features)
        return inputs @ self.linear + np.tanh(inputs @ self.hidden + self.bias) @ self.output

    def contributions(self, features: Floats) -> Floats:
        """Each feature's part of the output. A hidden unit's effect is divided as its input is."""
        inputs = self.standardize(features)
        drive = inputs @ self.hidden
        slopes = (np.tanh(drive + self.bias) - np.tanh(self.bias)) / np.where(drive == 0, 1, drive)
        return inputs * (self.linear + slopes * self.output @ self.hidden.T)


@dataclass(frozen=True)
class Ranker:
    features: list[str]
    networks: Mapping[str, Network]
    form_networks: Mapping[str, Network] = field(default_factory=dict)
    """These score the shorter forms of the sentences that the others rank highly."""

    def score_forms(self, features: Floats, *, for_groups: bool, lead_share: float) -> Floats:
        """The logarithm of each form's worth per word. Weights without such networks borrow the shipped ones."""
        networks = self.form_networks or load_ranker().form_networks
        votes = {"groups": 1.0} if for_groups else {"leads": lead_share, "extracts": 1 - lead_share}
        votes = {name: vote for name, vote in votes.items() if vote and name in networks} or dict.fromkeys(
            networks, 1.0
        )
        return np.average([networks[name].predict(features) for name in votes], axis=0, weights=list(votes.values()))

    def predict(self, features: Floats, for_groups: bool) -> Floats:
        """Two columns: the logarithm of each sentence's worth, and how much higher it is in an extract than a lead."""
        votes = self._votes(for_groups)
        answers = {name: self.networks[name].predict(features) for name in votes}
        mean = np.sum([vote * answers[name] for name, vote in votes.items()], axis=0)
        return np.column_stack((mean, answers.get("extracts", mean) - answers.get("leads", mean)))

    def contributions(self, features: Floats, for_groups: bool) -> Floats:
        parts = [vote * self.networks[name].contributions(features) for name, vote in self._votes(for_groups).items()]
        return np.sum(parts, axis=0)

    def _votes(self, for_groups: bool) -> dict[str, float]:
        """The networks that score a document or a group, with votes that sum to 1."""
        names = [name for name in self.networks if (name == "groups") == for_groups] or list(self.networks)
        return {name: EXPERTS[name] / sum(map(EXPERTS.__getitem__, names)) for name in names}

    def to_bytes(self) -> bytes:
        named = {**self.networks, **{f"{name}_forms": network for name, network in self.form_networks.items()}}
        arrays = {
            f"{name}_{part}": values.astype(np.float32)
            for name, network in named.items()
            for part, values in network._asdict().items()
        }
        header = {"features": self.features, "networks": list(self.networks)}
        return pack(
            "weights", header | {"form_features": FORM_FEATURES, "form_networks": list(self.form_networks)}, arrays
        )


def load_ranker(path: str | None = None) -> Ranker:
    """A file from persum-train, or the ranker that ships."""
    return unpack(path or _SHIPPED, "weights", _build)


def _build(header: Record, arrays: Arrays) -> Ranker:
    def networks(names: list[str], suffix: str, width: int) -> dict[str, Network]:
        found = {
            name: Network(*(arrays[f"{name}{suffix}_{part}"].astype(np.float64) for part in Network._fields))
            for name in names
        }
        if not found.keys() <= EXPERTS.keys():
            raise ValueError("unknown networks")
        if not all(own.scale.min() > 0 and own.predict(np.zeros((1, width))).shape == (1,) for own in found.values()):
            raise ValueError("the networks do not fit the features")
        return found

    features = list(map(str, header["features"]))
    if not header["networks"] or tuple(header.get("form_features", FORM_FEATURES)) != FORM_FEATURES:
        raise ValueError("no networks, or unknown features of forms")
    for_forms = networks(header.get("form_networks", []), "_forms", len(FORM_FEATURES))
    return Ranker(features, networks(header["networks"], "", len(features)), for_forms)
