"""Pyramids of sentences, as in Jahan Nia (2013): a sentence weighs as much as the annotators who chose it.

If three annotators choose the sentences [0, 1], [0, 2] and [0, 1] of four, the weights are 3, 2, 1 and 0. A gold
standard of two sentences is [0, 1], and a summary of [0, 2] scores (3 + 1) / (3 + 2).
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from persum_tools.core.arrays import Bools
from persum_tools.core.document import Document, Record
from persum_tools.core.errors import RecordError
from persum_tools.core.text import count_words
from persum_tools.evaluation.statistics.agreement import krippendorff_alpha
from persum_tools.evaluation.statistics.significance import undefined
from persum_tools.persian.excerpts import summary_text
from persum_tools.selection.budget import Budget
from persum_tools.studies.alignment import Aligner

# The share of the sentences that annotators pick and a gold standard has, unless something says otherwise.
DEFAULT_RATIO = 0.3


def build(documents: Iterable[Document], budget: Budget) -> None:
    """Give each split document its pyramid, with a gold standard within the budget and the score of any summary."""
    for document in documents:
        sentences = document.require_sentences()
        texts = sentences.texts
        chosen, notes = _choices(document, texts)
        weights = chosen.sum(axis=0).tolist()
        ratio = budget.ratio or _collected_ratio(document)
        own_budget = budget if budget.settings() else replace(budget, ratio=ratio)
        order = sorted(range(len(texts)), key=lambda sentence: -weights[sentence])
        lengths = list(map(count_words, texts))
        gold = sorted(own_budget.take(order, lengths)) or order[:1]
        document.pyramid = {
            "ratio": ratio,
            "annotators": len(chosen),
            "weights": weights,
            **_figures(chosen),
            "agreement": _agreement(chosen),
            "gold": gold,
            "gold_text": summary_text(texts, sentences.whole(gold)),
            "gold_unchosen": sum(not weights[sentence] for sentence in gold),
            **notes,
            **(_score(document, texts, weights) if document.summary is not None else {}),
        }
        document.settings["pyramid"] = own_budget.settings()


def _collected_ratio(document: Document) -> float:
    """Give the share of the sentences that the annotators were asked for."""
    ratio = document.extra.get("ratio", DEFAULT_RATIO)
    if not isinstance(ratio, int | float) or not 0 < ratio <= 1:
        raise RecordError(f"ratio is {ratio!r}; make it a share such as 0.3, or give --ratio")
    return ratio


def _choices(document: Document, texts: Sequence[str]) -> tuple[Bools, Record]:
    """Give a row for each annotator of which sentences she chose, and the figures of aligning her text."""
    extracts, notes = document.extra.get("extracts"), {}
    if extracts is None:
        if not document.references:
            raise RecordError("no extracts; give `extracts` as sentence numbers per annotator, or `references` as text")
        alignments = list(map(Aligner(texts).align, document.require_references()))
        extracts = [list(alignment.sentences) for alignment in alignments]
        unaligned = [
            {"annotator": annotator, "text": piece}
            for annotator, alignment in enumerate(alignments)
            for piece in alignment.unaligned
        ]
        notes = {"aligned": sum(alignment.pieces for alignment in alignments) - len(unaligned), "unaligned": unaligned}
    if not (extracts and isinstance(extracts, list) and all(isinstance(extract, list) for extract in extracts)):
        raise RecordError("extracts must be a list of sentence numbers per annotator; put text in references")
    chosen = np.zeros((len(extracts), len(texts)), bool)
    for row, extract in zip(chosen, extracts, strict=True):
        if strays := [number for number in extract if type(number) is not int or not 0 <= number < len(texts)]:
            raise RecordError(f"extracts names sentence {strays[0]!r} of {len(texts)}; number them from 0")
        row[extract] = True
    return chosen, notes


def _figures(chosen: Bools) -> Record:
    """Give the thesis' figures of a pyramid, which docs/studies.md lists."""
    weights = chosen.sum(axis=0)
    tiers = np.bincount(weights, minlength=len(chosen) + 1)
    included, weighted_sum = int(tiers[1:].sum()), int(weights.sum())
    chosen_so_far = np.logical_or.accumulate(chosen).sum(axis=1)
    new_sentences = np.diff(chosen_so_far, prepend=0).tolist()
    counts = {
        "tiers": tiers.tolist(),
        "included": included,
        "weighted_sum": weighted_sum,
        "new_sentences": new_sentences,
    }
    if not included:
        return counts | undefined("no annotator chose any sentence", "overlap", "mean_weight", "shape")
    widest = int(tiers[1:].argmax()) + 1
    shape = _shape(widest, annotators=len(chosen))
    return counts | {"overlap": included / len(weights), "mean_weight": weighted_sum / included, "shape": shape}


def _shape(widest: int, annotators: int) -> str:
    """Name a pyramid's shape by the weight of its largest tier."""
    if widest == 1:
        return "pyramid"
    return "inverted" if widest == annotators else "diamond"


def _agreement(chosen: Bools) -> Record:
    """Give the mean Dice overlap of two annotators' extracts, and Krippendorff's alpha over all of them."""
    pairs = [(one, other) for one, other in combinations(chosen, 2) if one.any() or other.any()]
    if not pairs:
        return undefined("fewer than two annotators, or no sentence chosen", "dice", "alpha")
    dice = np.mean([2 * (one & other).sum() / (one.sum() + other.sum()) for one, other in pairs])
    alpha = krippendorff_alpha(chosen.astype(float), "nominal")
    return {"dice": float(dice), "alpha": alpha.pop("value"), **alpha}


def _score(document: Document, texts: Sequence[str], weights: list[int]) -> Record:
    """Give the weight of a document's summary over the most that as many sentences could weigh.

    A shortened line counts as its sentence. One that is not the source's weighs nothing, but adds to the size.
    """
    summary = document.require_summary()
    if document.selected is not None and summary_text(texts, document.selection) == summary:
        sentences, foreign = set(document.selected), 0
    else:
        sentences, unaligned, _ = Aligner(texts).align(summary)
        foreign = len(unaligned)
    best = sum(sorted(weights, reverse=True)[: len(sentences) + foreign])
    if not best:
        return undefined("the summary is empty, or no annotator chose any sentence", "score")
    return {"score": sum(weights[sentence] for sentence in sentences) / best}
