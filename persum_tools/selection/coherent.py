"""The default selector: lines that tell the most, stand on their own and repeat nothing.

For each document it takes four steps:

1. It finds the sentences that may be quoted, and what each is worth to this summary.
2. It divides the budget, if the document is a long work or --sections is given (coverage.py).
3. It searches for the best set of lines within a budget of words (best_set.py).
4. It adds more lines by rank while there is room (by_rank.py), which is all that a budget of sentences needs.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from persum_tools.core.arrays import Bools, Floats
from persum_tools.core.document import Excerpt, Selection
from persum_tools.persian.shortening.lines import Line, with_connective
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned.fragments import is_heading, says_nothing
from persum_tools.ranking.learned.genres import genres_of, is_in_genre
from persum_tools.ranking.learned.ranker import Ranker, load_ranker
from persum_tools.ranking.learned.structure import structure_of
from persum_tools.ranking.query import relevance
from persum_tools.ranking.scores import Ranking
from persum_tools.selection import best_set, by_rank, constants
from persum_tools.selection.candidates import Candidates, candidates_of
from persum_tools.selection.coverage import Stretch, stretches
from persum_tools.selection.options import SelectOptions


class _Offer(NamedTuple):
    """What one document offers its summary."""

    candidates: Candidates
    # The sentences that may be quoted, best first.
    order: list[int]
    # What each sentence of the document is worth.
    worths: list[float]
    # The sentence to quote as it is written if no line can be made, or None if the summary should then be empty.
    last_resort: int | None


def select(batch: Batch, ranking: Ranking, options: SelectOptions) -> Iterator[Selection]:
    """Choose each document's excerpts, for scores from the ranker that --weights names or from the shipped one."""
    return select_with(load_ranker(ranking.options.weights), batch, ranking, options)


def select_with(ranker: Ranker, batch: Batch, ranking: Ranking, options: SelectOptions) -> Iterator[Selection]:
    """Choose each document's excerpts in turn, for scores from this ranker."""
    is_steered = ranking.options.query is not None or options.speaker is not None
    for number, offer in enumerate(_offers(ranker, batch, ranking, options)):
        is_spread = not is_steered and genres_of(batch)[number] is None
        parts = stretches(batch, number, offer.order, options, spread=is_spread)
        yield _summarize(offer, parts, options)


def _offers(ranker: Ranker, batch: Batch, ranking: Ranking, options: SelectOptions) -> Iterator[_Offer]:
    query = ranking.options.query
    worths = ranking.scores * constants.HEADING ** is_heading(batch)
    if ranker.scores_per_word and options.words:
        worths *= np.where(is_in_genre(batch), 1, batch.words.lengths)
    is_wanted = structure_of(batch).is_prose
    if query is not None:
        is_wanted = is_wanted & (relevance(batch, query) > 0)

    all_worths, all_wanted = batch.per_document(worths), batch.per_document(is_wanted)
    is_empty = says_nothing(batch) | is_heading(batch)
    if options.words:
        is_empty |= _is_filler(batch, ranking.scores)
    all_empty = batch.per_document(is_empty)
    all_orders = ranking.orders(batch)
    for number, candidates in enumerate(candidates_of(batch, options, ranking.briefs)):
        brief, own_worths, ranked = candidates.brief, all_worths[number], all_orders[number]
        for sentence, factor in brief.emphasis.items():
            own_worths[sentence] *= factor
        if brief.emphasis:
            ranked.sort(key=own_worths.__getitem__, reverse=True)
        allowed = [sentence for sentence in ranked if all_wanted[number][sentence] and sentence not in brief.avoid]
        order = [sentence for sentence in allowed if not all_empty[number][sentence] or sentence in brief.mentions]
        if brief.already_said:  # to have nothing new is an answer
            yield _Offer(candidates, order, own_worths, last_resort=None)
            continue
        order = order or allowed
        # With a query or a speaker, to find nothing is an answer too. Otherwise any text has a summary.
        resorts = order if query is not None or options.speaker is not None else order or ranked
        yield _Offer(candidates, order, own_worths, last_resort=resorts[0] if resorts else None)


def _is_filler(batch: Batch, scores: Floats) -> Bools:
    """Tell which sentences would come in only because they are short enough for a gap, as «اشتباه نشود.» is."""
    found = (batch.words.lengths < constants.FILLER_WORDS) & (scores < constants.FILLER_SCORE)
    for row in np.flatnonzero(found).tolist():
        found[row] = not any(map(str.isdigit, batch.texts[row]))
    return found


def _summarize(offer: _Offer, parts: list[Stretch], options: SelectOptions) -> Selection:
    """Choose the lines of each part in turn. Where parts share a budget, each inherits what the last one left."""
    lines: list[Line] = []
    spare_words = 0
    for part in parts:
        room = part.budget.words + spare_words if part.budget.words else None
        found = _choose(offer, part, room)
        if part.shares_budget and room is not None:
            spare_words = room - _words(found)
        lines += found
    if options.words and not options.sections and len(parts) > 1:
        lines = by_rank.extend(offer.candidates, lines, offer.order, offer.worths, math.inf, options.words)

    # Each section has its own budget, so what one leaves is not the others' to spend.
    is_bound_by_section = options.sections and options.words
    room_left = 0 if is_bound_by_section else (options.words or math.inf) - _words(lines)
    selection = _with_connectives(offer.candidates, lines, room_left)
    if options.sections:
        selection = _with_every_section(offer, parts, selection)
    if not selection and offer.last_resort is not None:
        selection = [_quote_anyway(offer.candidates, offer.last_resort)]
    return selection


def _choose(offer: _Offer, part: Stretch, room: int | None) -> list[Line]:
    """Give the lines of one part, within so many words or else within its budget of sentences."""
    candidates, worths = offer.candidates, offer.worths
    mentions = [sentence for sentence in part.order if sentence in candidates.brief.mentions]
    lines: list[Line] = []
    if room is not None and room <= constants.LONGEST_SEARCH:
        lines = best_set.search(candidates, part.order, worths, room)
        if part.shares_budget and _words(lines) > room:
            lines = []
    if mentions and candidates.brief.mentions.isdisjoint(line.sentence for line in lines):
        mention = best_set.main_news(candidates, mentions, worths)
        lines = [mention] if mention else lines
    for line in lines:
        candidates.mark_as_said(line.sentence)

    most_lines = math.inf if room else part.budget.most_sentences(part.size)
    lines = by_rank.extend(candidates, lines, part.order, worths, most_lines, room or math.inf)
    if not lines and not part.shares_budget:  # every line dangles
        main = best_set.main_news(candidates, filter(candidates.is_new, part.order), worths)
        lines = [main] if main else []
    return lines


def _with_every_section(offer: _Offer, parts: list[Stretch], selection: Selection) -> Selection:
    """An outline has a line under each heading, even if it leans on something or comes close to an earlier one."""
    chosen = {excerpt[-1][0] for excerpt in selection}
    missing = [_quote_anyway(offer.candidates, part.order[0]) for part in parts if chosen.isdisjoint(part.order)]
    return sorted(selection + missing, key=lambda excerpt: excerpt[-1][0])


def _quote_anyway(candidates: Candidates, sentence: int) -> Excerpt:
    """Give a sentence's shortest line that may come first or, if it has none, the sentence as it is written."""
    lines = candidates.lines_of(sentence) if sentence in candidates.prose else []
    openers = [line for line in lines if line.may_follow(None)]
    if openers:
        return min(openers, key=lambda line: line.words).excerpt
    return ((sentence, 0, len(candidates.texts[sentence])),)


def _with_connectives(candidates: Candidates, lines: list[Line], spare_words: float) -> Selection:
    """Give the lines' excerpts. «اما» and its like come back where the sentence that they answer is the line before."""
    selection = [line.excerpt for line in lines]
    for place, (previous, line) in enumerate(pairwise(lines), 1):
        if previous.sentence + 1 != line.sentence:
            continue
        restored = with_connective(candidates.article_of(line.sentence), line)
        if restored is not None:
            excerpt, added_words = restored
            if added_words <= spare_words:
                selection[place] = excerpt
                spare_words -= added_words
    return selection


def _words(lines: list[Line]) -> int:
    return sum([line.words for line in lines])
