"""The oracle: the summary that greedy selection makes when it may see the references.

It adds, in each step, the excerpt that raises ROUGE-2 F most. If the reference is a document's second and fifth
sentences, it takes those two and stops, since any other would lower F.
"""

from collections.abc import Sequence

import numpy as np

from persum_tools.core.document import Document, Selection, main_sentences
from persum_tools.core.text import count_words
from persum_tools.evaluation.metrics.scoring import Scoring
from persum_tools.experiments.overlap import SharedBigrams
from persum_tools.experiments.scoring import bigrams_in_references
from persum_tools.persian.excerpts import excerpt_text
from persum_tools.ranking.batch import Batch
from persum_tools.selection.budget import Budget
from persum_tools.selection.candidates import candidates_of
from persum_tools.selection.options import SelectOptions


def offers(batch: Batch, *, shortened: bool) -> list[Selection]:
    """Give what each document's oracle may choose from: its sentences and, if `shortened`, their lines too."""
    excerpts = [sentences.whole(range(len(sentences.texts))) for sentences in batch.sentences]
    if shortened:
        for own, candidates in zip(excerpts, candidates_of(batch, SelectOptions()), strict=True):
            own += [line.excerpt for sentence in candidates.prose for line in candidates.lines_of(sentence)]
    return excerpts


def oracles(document: Document, offered: Selection, budgets: Sequence[Budget], scoring: Scoring) -> list[Selection]:
    """Give the oracle's choice among the offered excerpts, for each budget."""
    texts, sentences = document.require_sentences().texts, main_sentences(offered)
    found = bigrams_in_references(document, offered, scoring)
    lengths = [count_words(excerpt_text(texts, excerpt)) for excerpt in offered]
    choices = (_choose(found, sentences, lengths, budget) for budget in budgets)
    return [[offered[row] for row in sorted(rows, key=sentences.__getitem__)] for rows in choices]


def _choose(found: SharedBigrams, sentences: list[int], lengths: list[int], budget: Budget) -> list[int]:
    """Give the places of the excerpts that raise pooled ROUGE-2 F most, one at a time, until none does.

    `sentences` and `lengths` have each excerpt's sentence and words. At most one excerpt of a sentence is taken.
    """
    references = len(found.reference_sizes)
    # F is pooled over the references, so an excerpt's length counts once for each.
    sizes = references * (found.sentence_sizes + 1)
    words, sentence_of = np.array(lengths), np.array(sentences)

    chosen: list[int] = []
    held = np.zeros(found.in_references.shape[1], np.int64)
    is_free = np.ones(len(sentences), bool)
    hits = best = 0.0
    size = found.reference_sizes.sum()
    room = budget.words or np.inf
    for _ in range(budget.most_sentences(len(set(sentences)))):
        gains = found.gains(held).sum(axis=0)
        scores = (is_free & (words <= room)) * (hits + gains) / (size + sizes)
        row = int(scores.argmax())
        if scores[row] <= best:
            break
        chosen.append(row)
        best = scores[row]
        hits += gains[row]
        size += sizes[row]
        room -= lengths[row]
        is_free &= sentence_of != sentences[row]
        held[found.bigrams[found.sentences == row]] += found.counts[found.sentences == row]
    return chosen or budget.last_resort(list(range(len(lengths))), lengths)
