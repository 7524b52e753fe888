"""Selection under --learned: a set of sentences that reads well, repeats nothing and spends the budget well."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from persum_tools.core.document import Selection
from persum_tools.core.text import count_words
from persum_tools.persian.furniture import opens_with_pronoun
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.scores import Ranking
from persum_tools.selection.budget import Budget
from persum_tools.selection.options import SelectOptions
from persum_tools.selection.redundancy import Redundancy

_SAID_ALREADY = 0.6
"""A sentence with more than this share of its bigrams in the summary is a repeat, whatever its cosine."""
_LONGEST_SEARCH = 2000
_POOL_SENTENCES, _POOL_BUDGETS = 12, 2.2
_LENGTH_STEPS = 500
_SHORT_BUDGET, _LEAST_TRUST = 50, 0.4


def select(batch: Batch, ranking: Ranking, budget: SelectOptions) -> list[Selection]:
    columns = (ranking.orders(batch), batch.per_document(ranking.scores), batch.per_document(batch.is_furniture))
    selections = []
    for number, (order, scores, is_furniture) in enumerate(zip(*columns, strict=True)):
        draft = _Draft(batch, number, budget)
        content = [sentence for sentence in order if not is_furniture[sentence]]
        if budget.words is not None and budget.words <= _LONGEST_SEARCH:
            chosen = _best_set(draft, content, scores, budget.words)
        else:
            chosen = _in_rank_order(draft, content, budget)
        selections.append(
            batch.sentences[number].whole(sorted(chosen) or budget.last_resort(content or order, draft.lengths))
        )
    return selections


class _Draft:
    """One document's sentences, and what ties them together or rules them out."""

    def __init__(self, batch: Batch, number: int, options: SelectOptions) -> None:
        self._batch, self._number, self._first = batch, number, int(batch.bounds[number])
        self.redundancy = Redundancy(batch, number, options)
        self.texts = batch.sentences[number].texts
        self.is_group = len(batch.documents[number].sources or ()) > 1

    @cached_property
    def lengths(self) -> list[int]:
        return list(map(count_words, self.texts))

    def too_close_to(self, sentence: int) -> list[int]:
        return self.redundancy.too_close_to(sentence).nonzero()[0].tolist() if self.redundancy.is_checked else []

    def bigrams(self, sentence: int) -> set[tuple[int, int]]:
        """None where repeats are allowed, so that nothing looks said before."""
        words, place = self._batch.words, self._first + sentence
        own = words.ids[words.bounds[place] : words.bounds[place + 1]].tolist()
        return set(pairwise(own)) if self.redundancy.is_checked else set()

    def antecedents(self, sentence: int) -> list[int]:
        """For a sentence that opens with «وی» or the like, those of which one must come too.

        They are the sentence before it, and the last one that opens otherwise.
        """
        if not opens_with_pronoun(self.texts[sentence]):
            return []
        batch, found = self._batch, []
        for earlier in range(sentence - 1, sentence - 1 - min(batch.source_positions[self._first + sentence], 50), -1):
            if not batch.is_furniture[self._first + earlier]:
                found.append(earlier)
                if not opens_with_pronoun(self.texts[earlier]):
                    break
        return found[:1] + found[1:][-1:]


def _in_rank_order(draft: _Draft, order: list[int], budget: Budget) -> list[int]:
    chosen: set[int] = set()
    lengths = draft.lengths if budget.words else [1] * len(draft.texts)
    for sentence in budget.take(_eligible(draft, order, chosen), lengths):
        chosen.add(sentence)
    return list(chosen)


def _eligible(draft: _Draft, order: list[int], chosen: set[int]) -> Iterator[int]:
    """Always the best sentence that may join `chosen`, which the caller extends. A pronoun waits for its antecedent."""
    queue = list(enumerate(order))
    waiting: dict[int, list[tuple[int, int]]] = defaultdict(list)
    said: set[tuple[int, int]] = set()
    while queue:
        _, sentence = entry = heapq.heappop(queue)
        bigrams = draft.bigrams(sentence)
        if (
            not draft.redundancy.allows(sentence)
            or sentence in chosen
            or len(bigrams & said) > _SAID_ALREADY * len(bigrams)
        ):
            continue
        if (antecedents := draft.antecedents(sentence)) and chosen.isdisjoint(antecedents):
            for antecedent in antecedents:
                waiting[antecedent].append(entry)
            continue
        yield sentence
        if sentence in chosen:
            said |= bigrams
            draft.redundancy.add(sentence)
            for released in waiting.pop(sentence, ()):
                heapq.heappush(queue, released)


class _Set(NamedTuple):
    """Sets of sentences and of bigrams are bit masks here."""

    worth: float
    words: int
    sentences: int
    said: int


def _best_set(draft: _Draft, order: list[int], scores: list[float], most_words: int) -> list[int]:
    """A knapsack over the best sentences, for the most expected ROUGE-2 F.

    A short budget asks for a lead, so the search trusts the scores and stops before it pads. A long one asks for an
    extract, in which people agree less, so it flattens the scores and fills the space. A group has a network
    of its own for extracts, whose scores need no flattening.
    """
    trust = 1 if draft.is_group else min(1, max(_LEAST_TRUST, _SHORT_BUDGET / most_words))
    reference_words = most_words**2 / (2 * _SHORT_BUDGET)
    lengths, step = draft.lengths, math.ceil(most_words / _LENGTH_STEPS)
    pool = _pool(draft, [sentence for sentence in order if lengths[sentence] <= most_words], most_words)
    sentence_bits = {sentence: 1 << place for place, sentence in enumerate(pool)}
    bigram_bits: dict[tuple[int, int], int] = defaultdict(lambda: 1 << len(bigram_bits))
    antecedents_of = {sentence: draft.antecedents(sentence) for sentence in pool}
    awaited = {antecedent for own in antecedents_of.values() for antecedent in own}
    # The best set of each length; and apart, the best that ends in each antecedent, for its pronoun to join.
    best_by_length = {(-1, 0): _Set(0, 0, 0, 0)}
    for sentence, bit in sentence_bits.items():
        antecedents, awaited_bit = antecedents_of[sentence], bit * (sentence in awaited)
        needs, clashes = (
            sum(sentence_bits.get(other, 0) for other in own) for own in (antecedents, draft.too_close_to(sentence))
        )
        bigrams = sum(bigram_bits[bigram] for bigram in draft.bigrams(sentence))
        size, length = max(1, bigrams.bit_count()), lengths[sentence]
        worth = max(scores[sentence], 0) ** trust * (length - 0.5)
        for earlier, words, sentences, said in list(best_by_length.values()):
            if words + length > most_words or sentences & clashes or (antecedents and not sentences & needs):
                continue
            repeated = (said & bigrams).bit_count() / size
            total, slot = earlier + worth * (1 - repeated), ((words + length) // step, awaited_bit)
            if repeated <= _SAID_ALREADY and (slot not in best_by_length or total > best_by_length[slot].worth):
                best_by_length[slot] = _Set(total, words + length, sentences | bit, said | bigrams)
    best = max(best_by_length.values(), key=lambda found: found.worth / (found.words + reference_words))
    return [sentence for sentence, bit in sentence_bits.items() if best.sentences & bit]


def _pool(draft: _Draft, order: list[int], most_words: int) -> list[int]:
    """Enough of the best sentences to fill the budget a few times over, in document order. Copies do not count."""
    pool: list[int] = []
    seen: set[frozenset[tuple[int, int]]] = set()
    words = 0
    for sentence in order:
        if len(pool) >= _POOL_SENTENCES and words >= _POOL_BUDGETS * most_words:
            break
        bigrams = frozenset(draft.bigrams(sentence))
        if not bigrams or bigrams not in seen:
            seen.add(bigrams)
            pool.append(sentence)
            words += draft.lengths[sentence]
    return sorted(pool)
