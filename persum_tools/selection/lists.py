"""Parsumist's rule for bulleted lists (the paper's section 3.4): ignore them, or take a sentence from each item."""

from persum_tools.core.patterns import lazy
from persum_tools.ranking.batch import Batch

_BULLET = lazy(r"[•●▪◦‣]|(?:[-–*]|\d{1,2} ?[-.)])\s")


def order_with_lists(batch: Batch, document: int, order: list[int], rule: str) -> list[int]:
    """Give the order without the sentences of lists under `ignore`, or with each item's best first under `each`.

    An item is a paragraph that opens with a bullet or a number. A single one makes no list.
    """
    texts, opens = batch.sentences[document].texts, batch.opens_paragraph[batch.bounds[document] :]
    item_of: dict[int, int] = {}
    for sentence, text in enumerate(texts):
        if opens[sentence] and _BULLET.match(text):
            item_of[sentence] = sentence
        elif not opens[sentence] and sentence - 1 in item_of:
            item_of[sentence] = item_of[sentence - 1]
    if len(set(item_of.values())) < 2:
        return order
    if rule == "ignore":
        return [sentence for sentence in order if sentence not in item_of]
    best = {item_of[sentence]: sentence for sentence in reversed(order) if sentence in item_of}
    firsts = set(best.values())
    return sorted(order, key=lambda sentence: sentence not in firsts)
