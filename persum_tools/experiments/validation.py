"""Cross-validation of the learned ranker, beside lead.

With 100 records and five folds, a ranker is trained five times on 80 records, and each summarizes the other 20.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from persum_tools.core.document import Document, Record, Selection
from persum_tools.core.errors import OptionError, PersumError
from persum_tools.core.options import Options, option
from persum_tools.evaluation.metrics.facts import score_facts
from persum_tools.evaluation.metrics.scoring import Scoring
from persum_tools.experiments.examples import TrainingRecord, has_references
from persum_tools.experiments.scoring import score_selections
from persum_tools.experiments.training import train
from persum_tools.persian.excerpts import summary_text
from persum_tools.pipeline import summarizing
from persum_tools.pipeline.recipe import Recipe
from persum_tools.ranking import methods
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned import scoring as learned
from persum_tools.ranking.learned.ranker import Ranker
from persum_tools.ranking.scores import to_ranking
from persum_tools.selection import coherent
from persum_tools.selection.budget import Budget

_SYSTEMS = ("learned", "lead")
_ROUGE = Scoring({"metrics": "rouge1,rouge2"})


@dataclass(frozen=True)
class ValidationOptions(Options):
    """How persum-train tests its ranker on records that it has not seen."""

    folds: int = option(5, "Cross-validate in N folds; 0 to skip it", "N", between=(0, 1000))
    seed: int = option(0, "The seed that deals records into folds", "N")

    def check(self) -> None:
        if self.folds == 1:
            raise OptionError("one fold leaves nothing to train on; give --folds 0, or 2 or more")


def held_out(
    prepared: Sequence[TrainingRecord], options: ValidationOptions
) -> Iterator[tuple[Ranker, list[TrainingRecord]]]:
    """Yield a ranker for each fold, with the records that it never saw. Every corpus is spread over the folds."""
    if len(prepared) < 2:
        raise PersumError("one record cannot be cross-validated; give more, or --folds 0")
    dealt = sorted(Random(options.seed).sample(list(prepared), len(prepared)), key=lambda record: record.corpus)
    folds = min(options.folds, len(dealt))
    for fold in range(folds):
        yield train([record for place, record in enumerate(dealt) if place % folds != fold]), dealt[fold::folds]


def cross_validate(prepared: Sequence[TrainingRecord], budget: Budget, options: ValidationOptions) -> Iterator[Record]:
    """Yield a row for each corpus and each of the ranker and lead, with the mean of every score that it has labels for.

    References give ROUGE F, and facts give `facts_main` and `facts_score`.
    """
    learned_recipe, lead_recipe = (Recipe.of({**budget.settings(), "method": name}) for name in _SYSTEMS)
    results: dict[tuple[str, str], list[dict[str, float]]] = defaultdict(list)
    for ranker, unseen in held_out(prepared, options):
        batch = Batch([record.document for record in unseen])
        ranking = to_ranking(batch, learned.score_with(ranker, batch))
        by_ranker = coherent.select_with(ranker, batch, ranking, learned_recipe.selection)
        by_lead = summarizing.choose(batch, methods.rank(batch, lead_recipe.rank), lead_recipe)
        for record, *selections in zip(unseen, by_ranker, by_lead, strict=True):
            for system, selection in zip(_SYSTEMS, selections, strict=True):
                results[record.corpus, system].append(_scores(record.document, selection))
    for (corpus, system), scores in results.items():
        row = {"table": "cross_validation", "corpus": corpus, "system": system, "budget": budget.label}
        names = dict.fromkeys(name for own in scores for name in own)
        yield row | {"n": len(scores)} | {name: fmean(own[name] for own in scores if name in own) for name in names}


def _scores(document: Document, selection: Selection) -> dict[str, float]:
    """Score one summary against whichever of references and facts its document has."""
    scores: dict[str, float] = {}
    if has_references(document):
        (found,) = score_selections(document, [selection], _ROUGE)
        scores |= {metric: found.rouge[metric]["f"] for metric in _ROUGE.options.measures}
    if document.facts:
        summary = summary_text(document.require_sentences().texts, selection)
        told = score_facts(summary, document.require_text(), document.facts)
        if told.main is not None:
            scores["facts_main"] = told.main
        scores["facts_score"] = told.score
    return scores
