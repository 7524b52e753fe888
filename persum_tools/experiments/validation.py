"""Cross-validation of the learned ranker, beside lead."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from persum_tools.core.document import Record
from persum_tools.core.errors import OptionError, PersumError
from persum_tools.core.options import Options, option
from persum_tools.evaluation.metrics.scoring import Scoring, SummaryScores
from persum_tools.experiments.examples import TrainingRecord
from persum_tools.experiments.scoring import score_selections
from persum_tools.experiments.training import train
from persum_tools.pipeline import summarizing
from persum_tools.pipeline.recipe import Recipe
from persum_tools.ranking import methods
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned import scoring as learned
from persum_tools.ranking.learned.ranker import Ranker
from persum_tools.ranking.scores import to_ranking
from persum_tools.selection import coherent
from persum_tools.selection.budget import Budget

_ROUGE = Scoring({"metrics": "rouge1,rouge2"})


@dataclass(frozen=True)
class ValidationOptions(Options):
    folds: int = option(5, "Cross-validate in N folds; 0 to skip it", "N", between=(0, 1000))
    seed: int = option(0, "The seed that deals records into folds", "N")

    def check(self) -> None:
        if self.folds == 1:
            raise OptionError("one fold leaves nothing to train on; give --folds 0, or 2 or more")


def held_out(
    prepared: Sequence[TrainingRecord], options: ValidationOptions
) -> Iterator[tuple[Ranker, list[TrainingRecord]]]:
    """Each fold's records, with a ranker that never saw them. Every corpus is spread evenly over the folds."""
    if len(prepared) < 2:
        raise PersumError("one record cannot be cross-validated; give more, or --folds 0")
    dealt = sorted(Random(options.seed).sample(list(prepared), len(prepared)), key=lambda record: record.corpus)
    folds = min(options.folds, len(dealt))
    for fold in range(folds):
        yield train([record for place, record in enumerate(dealt) if place % folds != fold]), dealt[fold::folds]


def cross_validate(prepared: Sequence[TrainingRecord], budget: Budget, options: ValidationOptions) -> Iterator[Record]:
    """Mean ROUGE F by corpus, for the ranker and for lead."""
    recipes = [Recipe.of({**budget.settings(), "method": method}) for method in ("learned", "lead")]
    results: dict[str, list[list[SummaryScores]]] = defaultdict(list)
    for ranker, unseen in held_out(prepared, options):
        batch = Batch([record.document for record in unseen])
        ranking = to_ranking(batch, learned.score_with(ranker, batch))
        selections = [
            coherent.select_with(ranker, batch, ranking, recipes[0].selection),
            summarizing.choose(batch, methods.rank(batch, recipes[1].rank), recipes[1]),
        ]
        for place, record in enumerate(unseen):
            results[record.corpus].append(
                score_selections(record.document, [selection[place] for selection in selections], _ROUGE)
            )
    for corpus, scores in results.items():
        for recipe, own in zip(recipes, zip(*scores, strict=True), strict=True):
            row = {"table": "cross_validation", "corpus": corpus, "system": recipe.rank.method, "budget": budget.label}
            means = {
                metric: float(np.mean([one.rouge[metric]["f"] for one in own])) for metric in _ROUGE.options.measures
            }
            yield {**row, "n": len(own), **means}
