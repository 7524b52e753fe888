"""The default selector: shortened lines that stand on their own, repeat nothing, and cover a long work."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from persum_tools.core.arrays import Floats
from persum_tools.core.document import Excerpt, Selection
from persum_tools.persian.shortening.forms import with_connective
from persum_tools.persian.shortening.lines import Line
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned.form_features import FormTable
from persum_tools.ranking.learned.network import Ranker, load_ranker
from persum_tools.ranking.learned.scoring import is_heading, says_nothing, suits_extract
from persum_tools.ranking.learned.structure import structure_of
from persum_tools.ranking.query import relevance
from persum_tools.ranking.scores import Ranking
from persum_tools.selection import best_set, by_rank
from persum_tools.selection.budget import Budget
from persum_tools.selection.candidates import EASY_LINE, Candidates, candidates_of
from persum_tools.selection.coverage import Stretch, stretches
from persum_tools.selection.options import SelectOptions

_HALVING_WORDS = 14
"""A line that is hard to read loses half its worth for each so many words too many."""
_DANGLING = 0.3
_CONTEXT = 0.01
"""Beside the mention of a watched subject, the lines that explain it count for little."""
_HEADING = 0.01
"""A heading is the main news only if nothing else can be."""
_LEAD_WORDS, _EXTRACT_WORDS = 60, 120
"""Up to the first, a budget asks for what resembles a lead; from the second, for an extract."""


class Shortlist(NamedTuple):
    candidates: Candidates
    scores: list[float]
    stretches: list[Stretch]
    """Each with only the sentences that may come in."""
    fallback: list[int]
    is_heading: list[bool]

    @property
    def sentences(self) -> list[int]:
        return [sentence for stretch in self.stretches for sentence in stretch.order]


def select(batch: Batch, ranking: Ranking, options: SelectOptions) -> list[Selection]:
    return select_with(load_ranker(ranking.options.weights), batch, ranking, options)


def select_with(ranker: Ranker, batch: Batch, ranking: Ranking, options: SelectOptions) -> list[Selection]:
    shortlists = shortlist(batch, ranking, options)
    _weigh(ranker, batch, ranking.scores, shortlists, options)
    return [_arrange(own, options) for own in shortlists]


def shortlist(batch: Batch, ranking: Ranking, options: SelectOptions) -> list[Shortlist]:
    """The promising sentences of each document, with their forms."""
    structure, query = structure_of(batch), ranking.options.query
    is_wanted = structure.is_prose if query is None else structure.is_prose & (relevance(batch, query) > 0)
    is_empty = says_nothing(batch) if _is_searched(options) else says_nothing(batch) | is_heading(batch)
    columns = map(batch.per_document, [is_wanted, is_empty, is_heading(batch)])
    rows = zip(
        candidates_of(batch, options, ranking.briefs),
        ranking.orders(batch),
        batch.per_document(ranking.scores),
        *columns,
        strict=True,
    )
    shortlists = []
    for number, (candidates, order, scores, wanted, empty, headings) in enumerate(rows):
        brief = candidates.brief
        for sentence, factor in brief.emphasis.items():
            scores[sentence] *= factor
        if brief.emphasis:
            order.sort(key=scores.__getitem__, reverse=True)
        eligible = [sentence for sentence in order if wanted[sentence] and sentence not in brief.avoid]
        if brief.mentions:
            eligible = _on_subject(candidates, [sentence for sentence in eligible if not empty[sentence]])
        if brief.already_said:
            eligible = [sentence for sentence in eligible if not (empty[sentence] or headings[sentence])]
        else:
            eligible = [sentence for sentence in eligible if not empty[sentence]] or eligible
        parts = []
        for stretch in stretches(batch, number, eligible, options, spread=query is None):
            promising = _promising(candidates, stretch.order, stretch.budget, stretch.size)
            parts.append(stretch._replace(order=promising or stretch.order[:1] * options.sections))
        fallback = [] if brief.already_said else eligible if query else eligible or order
        shortlists.append(Shortlist(candidates, scores, parts, fallback[:1], headings))
    return shortlists


def _on_subject(candidates: Candidates, order: list[int]) -> list[int]:
    """The mentions of a watched subject and, if none is clear alone, the main news and what they lean on."""
    mentions = {sentence for sentence in order if sentence in candidates.brief.mentions}
    if any(line.stands_alone and not line.dangles for sentence in mentions for line in candidates.lines_of(sentence)):
        return [sentence for sentence in order if sentence in mentions]
    kept = {*order[:1], *mentions, *map(candidates.needs_of, mentions)}
    return [sentence for sentence in order if sentence in kept]


def _is_searched(budget: Budget) -> bool:
    return budget.words is not None and budget.words <= best_set.LONGEST_SEARCH


def _promising(candidates: Candidates, order: list[int], budget: Budget, size: int) -> list[int]:
    if budget.words and _is_searched(budget):
        return best_set.shortlist(candidates, order, budget.words)
    return by_rank.choose(candidates, order, budget.most_sentences(size), budget.words or math.inf)


def _weigh(ranker: Ranker, batch: Batch, scores: Floats, shortlists: list[Shortlist], options: SelectOptions) -> None:
    """Give each line its worth: how many of its word pairs a person's summary would have, up to a factor."""
    lead_share = np.interp(options.words or _EXTRACT_WORDS, (_LEAD_WORDS, _EXTRACT_WORDS), (1, 0))
    suits = suits_extract(ranker, batch) if options.words else np.zeros(batch.size)
    for for_groups in (False, True):
        table, lines, rows = FormTable(), [], []
        for one, first in zip(shortlists, batch.bounds.tolist(), strict=False):
            if (len(one.candidates.document.sources or ()) > 1) == for_groups:
                one.candidates.describe(sentences := one.sentences, table)
                lines += [line for sentence in sentences for line in one.candidates.lines[sentence]]
                rows += [first + sentence for sentence in sentences]
        if not lines:
            continue
        features = table.features(scores[rows], suits[rows])
        words, dangles = np.array([line.words for line in lines]), np.array([line.dangles for line in lines])
        worths = np.exp(ranker.score_forms(features, for_groups=for_groups, lead_share=lead_share)) * (words - 0.5)
        worths *= 0.5 ** (np.maximum(words - EASY_LINE, 0) / _HALVING_WORDS) * _DANGLING**dangles
        for line, worth in zip(lines, worths.tolist(), strict=True):
            line.worth = worth


def _arrange(shortlist: Shortlist, options: SelectOptions) -> Selection:
    candidates, lines, spare = shortlist.candidates, [], 0
    for sentence in set(shortlist.sentences) - candidates.brief.mentions if candidates.brief.mentions else ():
        for line in candidates.lines[sentence]:
            line.worth *= _CONTEXT
    for stretch in shortlist.stretches:
        if not (stretch.budget.words and _is_searched(stretch.budget)):
            lines += by_rank.phrase(candidates, stretch.order) or _placeholder(candidates, stretch, options)
            continue
        room = stretch.budget.words + spare
        claims = {own: shortlist.scores[own] * _HEADING ** shortlist.is_heading[own] for own in stretch.order}
        found = best_set.search(candidates, stretch.order, claims, room) or _placeholder(candidates, stretch, options)
        used = sum(line.words for line in found)
        if stretch.shares_budget:
            found = found if used <= room else []
            spare = room - used * bool(found)
        for line in found if len(shortlist.stretches) > 1 else ():
            candidates.redundancy.add(line.sentence, candidates.facts_of(line.sentence))
        lines += found
    if not lines and shortlist.fallback:
        return [_shortest(candidates, shortlist.fallback[0])]
    spare_words = (
        0 if options.sections and options.words else (options.words or math.inf) - sum(line.words for line in lines)
    )
    return _with_connectives(candidates, lines, spare_words)


def _placeholder(candidates: Candidates, stretch: Stretch, options: SelectOptions) -> list[Line]:
    """An outline has a line under each heading, even if it leans on something or comes close to an earlier one."""
    return [_shortest_line(candidates, sentence) for sentence in stretch.order[:1] if options.sections]


def _shortest(candidates: Candidates, sentence: int) -> Excerpt:
    """For a text in which nothing stands alone."""
    if sentence not in candidates.prose:
        return ((sentence, 0, len(candidates.texts[sentence])),)
    return _shortest_line(candidates, sentence).form.excerpt


def _shortest_line(candidates: Candidates, sentence: int) -> Line:
    return min(candidates.lines_of(sentence), key=lambda line: (line.form.follows_person, line.words))


def _with_connectives(candidates: Candidates, lines: list[Line], spare_words: float) -> Selection:
    """«اما» and its like come back where the sentence that they answer is the line before."""
    selection = [line.form.excerpt for line in lines]
    for place, (previous, line) in enumerate(pairwise(lines), 1):
        article = candidates.article_of(line.sentence)
        if previous.sentence + 1 == line.sentence and (restored := with_connective(article, line.form)):
            excerpt, words = restored
            if words <= spare_words:
                selection[place], spare_words = excerpt, spare_words - words
    return selection
