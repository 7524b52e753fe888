"""Whole sentences by rank, within a budget, as the publications choose them."""

from persum_tools.core.document import Selection
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.scores import Ranking
from persum_tools.selection.options import SelectOptions
from persum_tools.selection.redundancy import Redundancy
from persum_tools.vectors.corpus_model import load_model


def select(batch: Batch, ranking: Ranking, options: SelectOptions) -> list[Selection]:
    orders = ranking.orders(batch)
    if options.redundancy == "off" and options.words is None:
        chosen = [order[: options.most_sentences(len(order))] for order in orders]
    else:
        rows = enumerate(zip(orders, batch.per_document(batch.budget_words), strict=True))
        chosen = [_choose(batch, document, order, lengths, options) for document, (order, lengths) in rows]
    return [sentences.whole(sorted(own)) for sentences, own in zip(batch.sentences, chosen, strict=True)]


def _choose(batch: Batch, document: int, order: list[int], lengths: list[int], options: SelectOptions) -> list[int]:
    eligible, redundancy, chosen = order, Redundancy(batch, document, options), []
    if options.redundancy == "parsumist":
        shortest, _, longest = load_model(batch.vector_options.model).quartiles
        eligible = [sentence for sentence in order if shortest <= lengths[sentence] <= longest]
    for sentence in options.take(filter(redundancy.allows, eligible), lengths):
        chosen.append(sentence)
        redundancy.add(sentence)
    return chosen or options.last_resort(order, lengths)
