"""Training the learned ranker: one expert for each kind of label that the records have."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from persum_tools.core.arrays import Floats
from persum_tools.core.errors import PersumError
from persum_tools.experiments.examples import Example, TrainingRecord
from persum_tools.experiments.feature_sets import EXPERT_FEATURES
from persum_tools.ranking.learned.ranker import Expert, Ranker

# The penalties shrink the pull of position, the one feature that holds on every kind of text. This gives some back.
_EARLY_BIAS = 0.15
# An example counts by how much of its references the text has, to this power.
_HITS_POWER = 0.75


def train(records: Sequence[TrainingRecord]) -> Ranker:
    """Fit every expert that has examples among these records. Raise PersumError if none has."""
    experts = {}
    for name in EXPERT_FEATURES:
        own = [record for record in records if any(example.expert == name for example in record.examples)]
        if own:
            experts[name] = _train_expert(name, own)
    if not experts:
        raise PersumError(
            "no text of two sentences or more has facts, or shares a word pair with a reference; check the references"
        )
    return Ranker(experts)


def _train_expert(name: str, records: Sequence[TrainingRecord]) -> Expert:
    from persum_tools.experiments import fitting  # it imports scipy, which --help should not wait for

    features = EXPERT_FEATURES[name]
    found = [(record.corpus, example) for record in records for example in record.examples if example.expert == name]
    examples = [example for _, example in found]
    place = features.index("place")
    if name == "facts":
        on_facts = fitting.fit_to_facts(features, examples, len(records))
        # Only the main fact is drawn to the opening. The others lie anywhere.
        on_facts.network.linear[place, 0] -= _EARLY_BIAS * on_facts.network.scale[place]
        return on_facts
    importance = _importance(found, Counter(record.corpus for record in records))
    on_references = fitting.fit_to_references(features, examples, importance, len(records))
    on_references.network.linear[place] -= _EARLY_BIAS * on_references.network.scale[place]
    return on_references


def _importance(examples: Sequence[tuple[str, Example]], records_by_corpus: Counter[str]) -> Floats:
    """Give each example's share of the loss. The examples come with their corpora.

    A corpus counts as the square root of its records, so that a large one does not drown a small one.
    """
    corpora = np.array([corpus for corpus, _ in examples])
    importance = np.array([example.weight * example.labels.sum() ** _HITS_POWER for _, example in examples])
    for corpus, records in records_by_corpus.items():
        importance[corpora == corpus] *= np.sqrt(records) / importance[corpora == corpus].sum()
    shares: Floats = importance / importance.sum()
    return shares
