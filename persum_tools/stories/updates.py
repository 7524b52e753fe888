"""Where two articles of a group disagree, the later one holds: which sentences and headlines are out of date."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import chain, groupby, islice
from typing import NamedTuple

from persum_tools.core.document import Document, main_sentences
from persum_tools.persian.dates import date_of
from persum_tools.stories.articles import is_story
from persum_tools.stories.claims import Claim, changed_units, claims_of, corrects, rewords, together

_UPDATES_WITHIN = timedelta(days=3)
"""Reports further apart than this are about different days, and both may be true."""
_KEPT_BY_WORD, _COMPARED = 4, 3
_OPENING_SENTENCES = 3


class _Later(NamedTuple):
    claim: Claim
    article: Claim
    time: datetime


def superseded(document: Document) -> frozenset[int]:
    """The sentences of a split group that a later article contradicts."""
    if len(document.sources or ()) < 2:
        return frozenset()
    texts, numbers = document.require_sentences().texts, _sentences_by_source(document)
    articles = [[texts[number] for number in own] for own in numbers]
    return frozenset(numbers[source][place] for source, place in _outdated(document, articles))


def still_true(lines: Sequence[str], story: Document) -> tuple[str, ...]:
    """Those of a story's earlier lines that its new articles do not correct."""
    claims, record = claims_of([*lines, *story.require_sentences().texts]), _Record(is_one_event=True, is_strict=False)
    record.add(claims[len(lines) :], datetime.min)
    return tuple(line for line, claim in zip(lines, claims, strict=False) if not record.outdates([claim], datetime.min))


def choose_headline(story: Document) -> None:
    """Give a summarized story the title of an article that it quotes, unless a later article has corrected that."""
    if not (is_story(story) and story.sources and len(story.sources) > 1):
        return
    sentences, titles = story.require_sentences(), [source.title for source in story.sources]
    openings = [
        [title or "", *(sentences.texts[number] for number in own[:_OPENING_SENTENCES])]
        for title, own in zip(titles, _sentences_by_source(story), strict=True)
    ]
    outdated = set(_outdated(story, openings, is_strict=True))
    quoted = {sentences.sources[number] for number in main_sentences(story.selection) if sentences.sources}
    words = [claim.words for claim in claims_of([title or "" for title in titles])]
    uses = Counter(chain.from_iterable(words))

    def merit(source: int) -> tuple[int, ...]:
        title, typicality = titles[source], sum(uses[word] - 1 for word in words[source])
        return bool(title), (source, 0) not in outdated, source in quoted, title == story.title, typicality, source

    story.title = titles[max(range(len(titles)), key=merit)] or story.title


def _sentences_by_source(document: Document) -> list[list[int]]:
    numbers: list[list[int]] = [[] for _ in document.sources or ()]
    for number, source in enumerate(document.require_sentences().sources or ()):
        numbers[source].append(number)
    return numbers


def _outdated(group: Document, articles: list[list[str]], *, is_strict: bool = False) -> Iterator[tuple[int, int]]:
    """The article and place of each contradicted sentence. Strictly, a mere change of words does not count."""
    times = {number: time for number, source in enumerate(group.sources or ()) if (time := date_of(source.extra))}
    for spell in _spells(times):
        claims = iter(claims_of([sentence for number in spell for sentence in articles[number]]))
        record = _Record(is_story(group), is_strict)
        for time, same_time in groupby(spell, times.__getitem__):
            said = {number: list(islice(claims, len(articles[number]))) for number in same_time}
            yield from ((number, place) for number, own in said.items() for place in record.outdates(own, time))
            for own in said.values():
                record.add(own, time)


def _spells(times: dict[int, datetime]) -> list[list[int]]:
    """Runs of articles that follow each other closely enough to be updates, newest first."""
    spells: list[list[int]] = []
    for number in sorted(times, key=times.__getitem__, reverse=True):
        if not spells or times[spells[-1][-1]] - times[number] > _UPDATES_WITHIN:
            spells.append([])
        spells[-1].append(number)
    return [spell for spell in spells if times[spell[0]] != times[spell[-1]]]


class _Record:
    """What later articles said. Each word keeps only its last few sentences, so the work stays linear."""

    def __init__(self, is_one_event: bool, is_strict: bool) -> None:
        self._is_one_event, self._is_strict = is_one_event, is_strict
        self._said: list[_Later] = []
        self._by_word: dict[str, deque[int]] = defaultdict(lambda: deque(maxlen=_KEPT_BY_WORD))
        self._tolls: dict[str, _Later] = {}

    def add(self, claims: Sequence[Claim], time: datetime) -> None:
        article = together(claims)
        for claim in claims:
            self._said.append(later := _Later(claim, article, time))
            for word in claim.words:
                self._by_word[word].append(len(self._said) - 1)
            for toll in claim.tolls:
                if toll not in self._tolls or self._tolls[toll].time - time > _UPDATES_WITHIN / 2:
                    self._tolls[toll] = later

    def outdates(self, claims: Sequence[Claim], time: datetime) -> list[int]:
        """The places of an article's contradicted sentences, and if it has any, of those that its update repeats."""
        contradicted, repeated = [], []
        for place, claim in enumerate(claims):
            alike = self._most_alike(claim, time)
            if self._has_new_toll(claim, time) or any(self._conflict(claim, later) for later in alike):
                contradicted.append(place)
            elif not self._is_strict and any(claim == later.claim for later in alike):
                repeated.append(place)
        return contradicted and contradicted + repeated

    def _most_alike(self, claim: Claim, time: datetime) -> list[_Later]:
        shared = Counter(chain.from_iterable(filter(None, map(self._by_word.get, claim.words))))
        best = sorted([(-count, number) for number, count in shared.items() if count > 1])[:_COMPARED]
        return [later for _, number in best if (later := self._said[number]).time - time <= _UPDATES_WITHIN]

    def _conflict(self, claim: Claim, later: _Later) -> bool:
        if corrects(claim, later.claim, later.article):
            return True
        return not self._is_strict and rewords(claim, later.claim, later.article)

    def _has_new_toll(self, claim: Claim, time: datetime) -> bool:
        """One event has one count of its dead, however it is worded."""
        return any(
            later.time - time <= _UPDATES_WITHIN
            and toll in changed_units(claim, later.claim, later.article)
            and (self._is_one_event or len(claim.words & later.claim.words) > 1)
            for toll in claim.tolls
            if (later := self._tolls.get(toll))
        )
