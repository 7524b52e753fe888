"""Whole sentences by rank, within a budget, as the publications choose them.

With 30 words, and sentences of 20, 15 and 8 words in the order of their ranks, the first and the third are taken.
"""

from persum_tools.core.document import Selection
from persum_tools.core.text import count_words
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.scores import Ranking
from persum_tools.selection.coverage import stretches
from persum_tools.selection.lists import order_with_lists
from persum_tools.selection.options import SelectOptions
from persum_tools.selection.redundancy import Redundancy
from persum_tools.vectors.corpus_model import load_model


def select(batch: Batch, ranking: Ranking, options: SelectOptions) -> list[Selection]:
    """Choose each document's best sentences, and give them whole and in the order of the text."""
    selections = []
    for document, order in enumerate(ranking.orders(batch)):
        if ranking.options.lists:
            order = order_with_lists(batch, document, order, ranking.options.lists)
        if options.speaker is not None:
            order = [sentence for sentence in order if sentence not in ranking.briefs[document].avoid]
        parts = stretches(batch, document, order, options, spread=False)
        chosen = [sentence for part in parts for sentence in _choose(batch, document, part.order, options)]
        selections.append(batch.sentences[document].whole(sorted(chosen)))
    return selections


def _choose(batch: Batch, document: int, order: list[int], options: SelectOptions) -> list[int]:
    """Give the sentences that the budget and the redundancy rule admit, from those in `order`, which is best first."""
    if not order or (options.redundancy == "off" and options.words is None):
        return order[: options.most_sentences(len(order))]
    texts = batch.sentences[document].texts
    lengths = {sentence: count_words(texts[sentence]) for sentence in order}
    eligible, redundancy, chosen = order, Redundancy(batch, document, options), []
    if options.redundancy == "parsumist":
        shortest, _, longest = load_model(batch.vector_options.model).quartiles
        eligible = [sentence for sentence in order if shortest <= lengths[sentence] <= longest]
    for sentence in options.take(filter(redundancy.allows, eligible), lengths):
        chosen.append(sentence)
        redundancy.add(sentence)
    return chosen or options.last_resort(order, lengths)
