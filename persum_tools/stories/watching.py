"""Which stories speak of a watched subject, or answer a query."""

from collections.abc import Sequence
from typing import NamedTuple

from persum_tools.core.document import Document
from persum_tools.persian.phrases import Phrase, phrases, searchable
from persum_tools.persian.shortening.patterns import INSTITUTION, ROLE, pattern, respell
from persum_tools.persian.terms import read_list
from persum_tools.stories.articles import sources_of, text_of

_COMMA = pattern(r"[،,؛;](?!\d)")
_ONE_BODY = pattern(rf" (?:{INSTITUTION}|{ROLE})\b.*\sو\s")


class Subject(NamedTuple):
    name: str
    names: tuple[Phrase, ...]

    def is_in(self, texts: Sequence[str]) -> bool:
        """For `searchable` texts."""
        return any(name.whole.search(text) for name in self.names for text in texts)


def read_subjects(path: str) -> list[Subject]:
    """A subject that is listed twice has the names of both lines."""
    subjects: dict[str, tuple[Phrase, ...]] = {}
    for line in map(_with_bars, read_list(path)):
        if names := phrases(line):
            name = line.strip(" \t|").partition("|")[0].strip()
            subjects[name] = subjects.get(name, ()) + names
    return [Subject(name, names) for name, names in subjects.items()]


def _with_bars(line: str) -> str:
    """Commas part names too, except within one such as «وزارت صنعت، معدن و تجارت»."""
    return "|".join(name if _ONE_BODY.match(respell(name)) else _COMMA.sub("|", name) for name in line.split("|"))


def subjects_in(story: Document, subjects: Sequence[Subject]) -> list[Subject]:
    texts = _searchable_articles(story) if subjects else []
    return [subject for subject in subjects if subject.is_in(texts)]


def off_subject(story: Document, subject: Subject) -> frozenset[int]:
    """The sentences that do not name the subject, if the story only mentions it. None if a title names it."""
    if subject.is_in(searchable([source.title or "" for source in sources_of(story)])):
        return frozenset()
    texts = searchable(story.require_sentences().texts)
    return frozenset(number for number, text in enumerate(texts) if not subject.is_in([text]))


def answering(stories: Sequence[Document], query: str) -> list[Document]:
    """The stories that have the query as a phrase or, failing any, those with all its words in one article."""
    articles = list(map(_searchable_articles, stories))
    found: set[int] = set()
    for phrase in phrases(query):
        found |= {place for place, texts in enumerate(articles) if any(map(phrase.whole.search, texts))} or {
            place
            for place, texts in enumerate(articles)
            if any(all(word.search(text) for word in phrase.parts) for text in texts)
        }
    return [stories[place] for place in sorted(found)]


def _searchable_articles(story: Document) -> list[str]:
    return searchable([f"{source.title or ''}\n{text_of(story, source)}" for source in sources_of(story)])
