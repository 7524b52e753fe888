"""Which stories speak of a subject, that is, of a line of `--watch` or of `--query`, and where they name it."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from persum_tools.core.document import Document
from persum_tools.persian.phrases import searchable
from persum_tools.persian.queries import Query, parse_query
from persum_tools.stories.articles import copies_of, outlet_of, sentences_by_source, sources_of, text_of
from persum_tools.stories.focus import Focus, focus_on
from persum_tools.stories.groups import with_sources


class Subject(NamedTuple):
    """A name and its queries, of which an article must match one. It has several if several lines give that name."""

    name: str
    queries: tuple[Query, ...]

    def is_named_in(self, text: str) -> bool:
        (searched,) = searchable([text])
        return any(query.is_named_in(searched) for query in self.queries)


class Match(NamedTuple):
    """A story that speaks of a subject, with the numbers of the articles that do."""

    subject: Subject
    story: Document
    articles: list[int]
    # The focus of each of those articles on the subject.
    focuses: list[Focus]

    @property
    def is_about_subject(self) -> bool:
        """Whether any of its articles is about the subject. Otherwise the story only mentions it."""
        return any(focus.is_about for focus in self.focuses)

    @property
    def weight(self) -> float:
        """How much news of the subject it has: each outlet adds the square root of its best article's focus.

        So two outlets with a focus of 4 outweigh one with 9, and one outlet gains nothing by repeating itself.
        """
        sources = sources_of(self.story)
        best: dict[str | int, float] = {}
        for number, focus in zip(self.articles, self.focuses, strict=True):
            for copy in copies_of(sources[number]):
                outlet = outlet_of(copy).casefold() or number
                best[outlet] = max(best.get(outlet, 0), focus.amount)
        return math.fsum(map(math.sqrt, best.values()))

    def mentions(self) -> frozenset[int]:
        """Return the numbers of the split story's sentences that name the subject, within the matching articles."""
        texts, by_source = self.story.require_sentences().texts, sentences_by_source(self.story)
        numbers = [number for article in self.articles for number in by_source[article]]
        searched = searchable([texts[number] for number in numbers])
        return frozenset(
            number
            for number, text in zip(numbers, searched, strict=True)
            if any(query.is_named_in(text) for query in self.subject.queries)
        )

    def naming_article(self) -> int | None:
        """Return the number of the latest matching article whose title names the subject, if there is one."""
        sources = sources_of(self.story)
        naming = [number for number in self.articles if self.subject.is_named_in(sources[number].title or "")]
        return max(naming, default=None)


def subjects_of(lines: Iterable[str]) -> list[Subject]:
    """Read a subject from each line that has a word. Lines that give the same name make one subject."""
    by_name: dict[str, list[Query]] = {}
    for query in map(parse_query, lines):
        if query.needed or query.excluded:
            by_name.setdefault(query.name, []).append(query)
    return [Subject(name, tuple(queries)) for name, queries in by_name.items()]


def matches_of(story: Document, subjects: Sequence[Subject]) -> list[Match]:
    """Return a match for each subject that some article of the story speaks of, in the subjects' order."""
    sources, articles = sources_of(story), _searchable_articles(story) if subjects else []
    matches = []
    for subject in subjects:
        numbers = [
            number
            for number, article in enumerate(articles)
            if any(query.matches(article) for query in subject.queries)
        ]
        if numbers:
            names = [name for query in subject.queries if query.needed for name in query.needed[0]]
            focuses = [focus_on(names, sources[n].title or "", text_of(story, sources[n])) for n in numbers]
            matches.append(Match(subject, story, numbers, focuses))
    return matches


def best_first(matches: Iterable[Match]) -> list[Match]:
    """Sort matches by their weight, with those that only mention their subject last. Ties keep their order."""
    return sorted(matches, key=lambda match: (not match.is_about_subject, -match.weight))


def without_ruled_out(story: Document, query: Query) -> Document | None:
    """Return the story without the articles that the query's `-` rules out, or None if that leaves none."""
    if not query.excluded:
        return story
    sources, articles = sources_of(story), _searchable_articles(story)
    kept = [source for source, article in zip(sources, articles, strict=True) if not query.rules_out(article)]
    if len(kept) == len(sources):
        return story
    return with_sources(story, kept) if kept else None


def _searchable_articles(story: Document) -> list[str]:
    return searchable([f"{source.title or ''}\n{text_of(story, source)}" for source in sources_of(story)])
