"""Cross-validation of the learned ranker, beside lead."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from persum_tools import pipeline
from persum_tools.budget import Budget
from persum_tools.document import Record
from persum_tools.errors import OptionError, PersumError
from persum_tools.evaluation.rouge import RougeOptions
from persum_tools.experiments.scoring import Scorer
from persum_tools.experiments.training import Lesson, train
from persum_tools.options import Options, option
from persum_tools.ranking import learned, methods
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.ranker import Ranker
from persum_tools.ranking.scores import to_ranking
from persum_tools.recipe import Recipe

_ROUGE = RougeOptions(metrics="rouge1,rouge2")


@dataclass(frozen=True)
class ValidationOptions(Options):
    folds: int = option(5, "Cross-validate in N folds; 0 to skip it", "N", between=(0, 1000))
    seed: int = option(0, "The seed that deals records into folds", "N")

    def check(self) -> None:
        if self.folds == 1:
            raise OptionError("one fold leaves nothing to train on; give --folds 0, or 2 or more")


def held_out(lessons: Sequence[Lesson], options: ValidationOptions) -> Iterator[tuple[Ranker, list[Lesson]]]:
    """Each fold's records, with a ranker that never saw them. Every corpus is spread evenly over the folds."""
    if len(lessons) < 2:
        raise PersumError("one record cannot be cross-validated; give more, or --folds 0")
    dealt = sorted(Random(options.seed).sample(list(lessons), len(lessons)), key=lambda lesson: lesson.corpus)
    folds = min(options.folds, len(dealt))
    for fold in range(folds):
        yield train([lesson for place, lesson in enumerate(dealt) if place % folds != fold]), dealt[fold::folds]


def cross_validate(lessons: Sequence[Lesson], budget: Budget, options: ValidationOptions) -> Iterator[Record]:
    """Mean ROUGE F by corpus, for the ranker and for lead."""
    recipes = [Recipe.of({**budget.settings(), "method": method}) for method in ("learned", "lead")]
    results: dict[str, list[list[Record]]] = defaultdict(list)
    for ranker, unseen in held_out(lessons, options):
        batch = Batch([lesson.document for lesson in unseen])
        rankings = to_ranking(batch, learned.score_with(ranker, batch)), methods.rank(batch, recipes[1].rank)
        selections = [
            pipeline.choose(batch, ranking, recipe) for ranking, recipe in zip(rankings, recipes, strict=True)
        ]
        scorer = Scorer(batch, _ROUGE)
        for place, lesson in enumerate(unseen):
            results[lesson.corpus].append(scorer.score(place, [selection[place] for selection in selections]))
    for corpus, scores in results.items():
        for recipe, own in zip(recipes, zip(*scores, strict=True), strict=True):
            row = {"table": "cross_validation", "corpus": corpus, "system": recipe.rank.method, "budget": budget.label}
            means = {metric: float(np.mean([one[metric]["f"] for one in own])) for metric in _ROUGE.measures}
            yield {**row, "n": len(own), **means}
