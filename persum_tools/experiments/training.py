"""Training the learned ranker: networks for sentences, and then networks for the forms of the best of them."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from persum_tools.core.arrays import Floats, totals
from persum_tools.core.errors import PersumError
from persum_tools.experiments.examples import Choices, Example, TrainingRecord
from persum_tools.experiments.listwise import fit_network
from persum_tools.ranking.learned.features import TRAINED_FEATURES
from persum_tools.ranking.learned.form_features import FORM_FEATURES, LEAST_SCORE
from persum_tools.ranking.learned.network import EXPERTS, Network, Ranker

_EARLY_BIAS = 0.15
"""The penalties shrink the pull of position, the one feature that holds on every kind of text. This gives some back."""
_SHORTLISTED = {"extracts": 10, "leads": 6, "groups": 60}
"""About how many sentences selection looks at."""
_HITS_POWER = 0.75
"""An example counts by how much of its references the text has, to this power."""


def train(prepared: Sequence[TrainingRecord]) -> Ranker:
    networks = _fit_experts(prepared, lambda example: example.sentences, np.zeros(len(TRAINED_FEATURES)))
    if not networks:
        raise PersumError("no reference shares a word pair with a text of two sentences or more; check the references")
    for expert in networks:
        place = TRAINED_FEATURES.index("place")
        networks[expert].linear[place] -= _EARLY_BIAS * networks[expert].scale[place]
    ranker = Ranker(list(TRAINED_FEATURES), networks)
    follows_score = 1.0 * (np.array(FORM_FEATURES) == "score")
    return Ranker(
        ranker.features, networks, _fit_experts(prepared, lambda example: _best_forms(ranker, example), follows_score)
    )


def _best_forms(ranker: Ranker, example: Example) -> Choices:
    """The forms of the sentences that the ranker would shortlist, with the scores that it gives them."""
    logarithms, contrast = ranker.predict(example.sentences.features, example.expert == "groups").T
    rows = np.flatnonzero(np.isin(example.sentence_of_form, np.argsort(-logarithms)[: _SHORTLISTED[example.expert]]))
    forms = example.forms.take(rows)
    scores = np.maximum(logarithms - logarithms.max(), math.log(LEAST_SCORE))
    forms.features[:, FORM_FEATURES.index("score")] = scores[example.sentence_of_form[rows]]
    forms.features[:, FORM_FEATURES.index("suits_extract")] = (contrast - contrast.mean())[
        example.sentence_of_form[rows]
    ]
    return forms


def _fit_experts(
    prepared: Sequence[TrainingRecord], choices_of: Callable[[Example], Choices], prior: Floats
) -> dict[str, Network]:
    networks = {}
    for expert in EXPERTS:
        found = [
            (number, record.corpus, example.weight, choices)
            for number, record in enumerate(prepared)
            for example in record.examples
            if example.expert == expert and (choices := choices_of(example)).hits.any()
        ]
        if found:
            numbers, corpora, weights, lists = zip(*found, strict=True)
            records = Counter(dict(zip(numbers, corpora, strict=True)).values())
            networks[expert] = fit_network(lists, _importance(corpora, weights, lists, records), records.total(), prior)
    return networks


def _importance(
    corpora: Sequence[str], weights: Sequence[float], lists: Sequence[Choices], records: Counter[str]
) -> Floats:
    """A corpus counts as the square root of its records, so that a large one does not drown a small one."""
    numbers = np.unique(corpora, return_inverse=True)[1]
    importance = np.array(
        [weight * choices.hits.sum() ** _HITS_POWER for weight, choices in zip(weights, lists, strict=True)]
    )
    importance *= np.sqrt([records[corpus] for corpus in corpora]) / totals(numbers, importance, 0)[numbers]
    return np.asarray(importance / importance.sum())
