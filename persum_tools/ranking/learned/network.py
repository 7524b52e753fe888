"""The learned ranker's weights: a small network for each kind of reference that it was trained on."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from persum_tools.core.archive import Arrays, pack, unpack
from persum_tools.core.arrays import Floats
from persum_tools.core.document import Record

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

    def ensemble(self, *, for_groups: bool) -> list[tuple[float, Network]]:
        """The networks that score a document or a group, with votes that sum to 1."""
        names = [name for name in self.networks if (name == "groups") == for_groups] or list(self.networks)
        return [(EXPERTS[name] / sum(map(EXPERTS.__getitem__, names)), self.networks[name]) for name in names]

    def to_bytes(self) -> bytes:
        arrays = {
            f"{name}_{part}": values.astype(np.float32)
            for name, network in self.networks.items()
            for part, values in network._asdict().items()
        }
        return pack("weights", {"features": self.features, "networks": list(self.networks)}, arrays)


def load_ranker(path: str | None = None) -> Ranker:
    """A file from persum-train, or the ranker that ships."""
    return unpack(path or _SHIPPED, "weights", _build)


def _build(header: Record, arrays: Arrays) -> Ranker:
    networks = {
        name: Network(*(arrays[f"{name}_{part}"].astype(np.float64) for part in Network._fields))
        for name in header["networks"]
    }
    ranker = Ranker(list(map(str, header["features"])), networks)
    trial = np.zeros((1, len(ranker.features)))
    if not (networks and networks.keys() <= EXPERTS.keys()):
        raise ValueError("unknown networks")
    if not all(own.scale.min() > 0 and own.predict(trial).shape == (1,) for own in networks.values()):
        raise ValueError("the networks do not fit the features")
    return ranker
