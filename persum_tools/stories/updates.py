"""Where two articles of a group disagree, the later one holds: which sentences and headlines are out of date.

The articles are read newest first. Each sentence is compared with the few sentences of later articles that share most
words with it. So if the morning's article says «سیل دو کشته داد» and the evening's «سیل چهل کشته داد», the morning's
sentence is superseded, and is not quoted.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain, groupby, islice
from typing import NamedTuple

from persum_tools.core.document import Document
from persum_tools.core.patterns import lazy
from persum_tools.persian.dates import date_of
from persum_tools.persian.furniture import is_furniture
from persum_tools.stories.articles import is_story, opening_sentences, sentences_by_source, sources_of
from persum_tools.stories.claims import (
    Claim,
    changed_units,
    claims_of,
    contradicts,
    corrects,
    overtakes,
    rewords,
    together,
)

# Reports further apart than this are about different days, and both may be true.
_UPDATES_WITHIN = timedelta(days=3)
# For each word, only this many later sentences are kept in the index, so that the work stays linear.
_KEPT_BY_WORD = 4
# A sentence is compared with this many later ones.
_COMPARED = 3
_CONTRAST = lazy(r"(?:اما|ول[یي]|با ا[یي]ن (?:حال|وجود)|با وجود ا[یي]ن)\b")


class Sequel(NamedTuple):
    """What a story's new articles mean for a reader who has had earlier lines of it. Sentences go by their numbers."""

    # The earlier lines that still hold, and need not be said again.
    still_true: tuple[str, ...]
    # The new sentences that take the story somewhere else, the latest first.
    turns: list[int]
    # The other new sentences that have words which the earlier lines lack.
    additions: list[int]


def superseded(document: Document) -> frozenset[int]:
    """Return the numbers of a split group's sentences that a later article contradicts."""
    if len(document.sources or ()) < 2:
        return frozenset()
    texts, numbers = document.require_sentences().texts, sentences_by_source(document)
    articles = [[texts[number] for number in article] for article in numbers]
    outdated = {numbers[article][place] for article, place in _outdated(document, articles)}
    if is_story(document):  # an article's first sentence says what its title does, though often in other words
        for article in _with_outdated_titles(document):
            outdated.update(numbers[article][:1])
    return frozenset(outdated)


def latest_turn(story: Document) -> frozenset[int]:
    """Return the first sentence of the latest article whose title undoes or corrects an earlier one, or nothing."""
    titles = [source.title or "" for source in sources_of(story)]
    for earlier in _with_outdated_titles(story)[:1]:
        for later in reversed(range(earlier + 1, len(titles))):
            if contradicts(titles[earlier], titles[later]):
                return frozenset(sentences_by_source(story)[later][:1])
    return frozenset()


def compare_with_told(story: Document, lines: Sequence[str], said: frozenset[int]) -> Sequel:
    """Compare a split story with the `lines` that earlier digests gave it. Its sentences in `said` are old.

    A correction or a turn of events resembles the line that it follows, and must not pass for a repeat. So a line
    counts as still true only if no new article corrects it, or opens with much the same words and another outcome.
    """
    texts = story.require_sentences().texts
    claims = claims_of([*texts, *lines])
    new_claims, line_claims = claims[: len(texts)], claims[len(texts) :]
    known_words = together(line_claims).words

    turns, additions = [], []
    for article in reversed(sentences_by_source(story)):
        prose = [number for number in article if not is_furniture(texts[number])]
        for previous, number in zip([None, *prose], prose, strict=False):
            claim = new_claims[number]
            if number in said:
                continue
            opens_with_new_outcome = previous is None and (claim.outcome & claim.words) - known_words
            objects_to_old_sentence = previous in said and _CONTRAST.match(texts[number])
            is_correction = any(corrects(line, claim, claim) or overtakes(line, claim) for line in line_claims)
            if opens_with_new_outcome or objects_to_old_sentence or is_correction:
                turns.append(number)
            elif claim.words - known_words:
                additions.append(number)

    later = _LaterClaims(is_one_event=True, counts_rewording=True)
    later.add(new_claims, datetime.min)
    still_true = tuple(
        line
        for line, claim in zip(lines, line_claims, strict=True)
        if not later.outdate([claim], datetime.min)
        and not any(_share_half(claim, new_claims[number]) for number in turns)
    )
    return Sequel(still_true, turns, additions)


def corrected_titles(story: Document) -> set[int]:
    """Return the numbers of a split story's articles whose title a later article's title or opening contradicts."""
    articles = zip(sources_of(story), opening_sentences(story), strict=True)
    openings = [[source.title or "", *sentences] for source, sentences in articles]
    return {article for article, place in _outdated(story, openings, counts_rewording=False) if place == 0}


def _with_outdated_titles(story: Document) -> list[int]:
    """Return the numbers of the articles whose title a later title contradicts, the newest first."""
    titles = [[source.title or ""] for source in sources_of(story)]
    return [article for article, _ in _outdated(story, titles, counts_rewording=False)]


def _share_half(one: Claim, other: Claim) -> bool:
    return 2 * len(one.words & other.words) >= min(len(one.words), len(other.words))


def _outdated(
    group: Document, articles: list[list[str]], *, counts_rewording: bool = True
) -> Iterator[tuple[int, int]]:
    """Yield the article's number and the place in it of each sentence that a later article contradicts.

    `articles` has some sentences for each of the group's sources. With `counts_rewording`, a sentence is also out of
    date if a later article has it with a word or two changed, as when a name is put right.
    """
    dates = [date_of(source.extra) for source in group.sources or ()]
    times = {number: date for number, date in enumerate(dates) if date}
    for spell in _spells(times):
        claims = iter(claims_of([sentence for number in spell for sentence in articles[number]]))
        later = _LaterClaims(is_story(group), counts_rewording)
        for time, same_time in groupby(spell, key=lambda number: times[number]):
            by_article = {number: list(islice(claims, len(articles[number]))) for number in same_time}
            for number, article in by_article.items():
                for place in later.outdate(article, time):
                    yield number, place
            for article in by_article.values():
                later.add(article, time)


def _spells(times: dict[int, datetime]) -> list[list[int]]:
    """Cut the articles, newest first, into runs that follow each other closely enough to be updates.

    A run whose articles all have one time is left out, since none of them is the later.
    """
    spells: list[list[int]] = []
    for number in sorted(times, key=lambda number: times[number], reverse=True):
        if not spells or times[spells[-1][-1]] - times[number] > _UPDATES_WITHIN:
            spells.append([])
        spells[-1].append(number)
    return [spell for spell in spells if times[spell[0]] != times[spell[-1]]]


class _Later(NamedTuple):
    """A sentence of a later article."""

    claim: Claim
    article: Claim
    time: datetime


class _LaterClaims:
    """What the articles after some time say, indexed by word. Articles are added newest first."""

    def __init__(self, is_one_event: bool, counts_rewording: bool) -> None:
        self._is_one_event, self._counts_rewording = is_one_event, counts_rewording
        self._sentences: list[_Later] = []
        self._by_word: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=_KEPT_BY_WORD))
        self._tolls: dict[str, _Later] = {}

    def add(self, claims: Sequence[Claim], time: datetime) -> None:
        """Add the sentences of one article."""
        article = together(claims)
        for claim in claims:
            later = _Later(claim, article, time)
            for word in claim.words:
                self._by_word[word].append(len(self._sentences))
            self._sentences.append(later)
            for toll in claim.tolls:
                # The newest toll holds, until it is too far off to be an update of the articles still to come.
                if toll not in self._tolls or self._tolls[toll].time - time > _UPDATES_WITHIN / 2:
                    self._tolls[toll] = later

    def outdate(self, claims: Sequence[Claim], time: datetime) -> list[int]:
        """Return the places of an earlier article's sentences that are contradicted.

        If there are any, the sentences that a later article repeats are returned too, so that the update is quoted for
        them in place of the article that it corrects.
        """
        contradicted, repeated = [], []
        for place, claim in enumerate(claims):
            alike = self._most_alike(claim, time)
            if self._has_new_toll(claim, time) or any(self._conflict(claim, later) for later in alike):
                contradicted.append(place)
            elif self._counts_rewording and any(claim == later.claim for later in alike):
                repeated.append(place)
        return contradicted + repeated if contradicted else []

    def _most_alike(self, claim: Claim, time: datetime) -> list[_Later]:
        """Return the few later sentences that share most words with this one, if they follow closely enough."""
        shared = Counter(chain.from_iterable(self._by_word.get(word, ()) for word in claim.words))
        ranked = sorted((-count, number) for number, count in shared.items() if count > 1)
        best = [self._sentences[number] for _, number in ranked[:_COMPARED]]
        return [later for later in best if later.time - time <= _UPDATES_WITHIN]

    def _conflict(self, claim: Claim, later: _Later) -> bool:
        if corrects(claim, later.claim, later.article):
            return True
        if self._is_one_event and overtakes(claim, later.claim):
            return True
        return self._counts_rewording and rewords(claim, later.claim, later.article)

    def _has_new_toll(self, claim: Claim, time: datetime) -> bool:
        """Tell whether a later article counts the same casualties otherwise. One event has one toll, however worded."""
        for toll in claim.tolls & self._tolls.keys():
            later = self._tolls[toll]
            is_same_event = self._is_one_event or len(claim.words & later.claim.words) > 1
            is_update = is_same_event and later.time - time <= _UPDATES_WITHIN
            if is_update and toll in changed_units(claim, later.claim, later.article):
                return True
        return False
