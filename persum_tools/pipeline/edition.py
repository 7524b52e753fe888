"""One digest: which stories are summarized, under which heading they stand, and which are only listed.

With `--top 2` and the watched subject «آمریکا», the two weightiest stories are the top stories. The subject's section
has up to two more stories that speak of it, and lists the rest by their headlines. A big story stays among the top
stories even if it mentions the subject, and the section then points to it with the words that do.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from persum_tools.core.brief import Brief
from persum_tools.core.document import Document, Source
from persum_tools.core.options import Flags
from persum_tools.persian.queries import parse_query
from persum_tools.persian.terms import read_list
from persum_tools.pipeline.telling import Summarize, Teller
from persum_tools.stories.articles import coverage, is_story, set_aside, sources_of, story_key
from persum_tools.stories.watching import Match, Subject, matches_of, subjects_of, without_ruled_out
from persum_tools.stories.weight import by_weight

if TYPE_CHECKING:
    from persum_tools.stories.memory import Memory

# Without --top, only this many of the weightiest stories can be too big to stand under a subject.
_BIG_STORIES = 10
# Under --top, a section points to at most this many stories, unless more of the top stories are about its subject.
_MOST_POINTERS = 4
# Lone articles that only mention a subject may take this share of its places.
_PASSING_SHARE = 0.25
# They may always take this many.
_FEWEST_PASSING = 3

# The key under which `summarize_briefed` looks up a story's brief.
brief_key = story_key


class Mention(NamedTuple):
    """A pointer from a subject's section to a story that is told elsewhere in the digest."""

    story: Document
    # The words that name the subject, or "" if the story's headline does.
    line: str
    # The number of the story's article that these words are from.
    article: int


@dataclass
class SubjectNews:
    """What a digest has on one subject."""

    name: str
    # Every article of the input that matches, even if an earlier run has reported it.
    articles: list[Source] = field(default_factory=list)
    # The stories that are summarized under this subject, those that are about it first.
    stories: list[Document] = field(default_factory=list)
    # Those that are told among the top stories or under an earlier subject.
    elsewhere: list[Mention] = field(default_factory=list)
    # Those past --top, which are not summarized.
    others: list[Document] = field(default_factory=list)
    # The keys of the stories that only mention the subject, and are about something else.
    in_passing: set[str] = field(default_factory=set)


class Edition(NamedTuple):
    """A digest's content. A summarized story has an empty summary if only its headline or its date is new."""

    top: list[Document]
    subjects: list[SubjectNews]
    # The stories past --top that speak of no watched subject. They are not summarized.
    others: list[Document]
    # The name and the articles of --query. The stories that answer it are in the fields above.
    query: SubjectNews | None = None

    @property
    def stories(self) -> list[Document]:
        """Every summarized story once: those of each subject, and then the top stories."""
        return [story for subject in self.subjects for story in subject.stories] + self.top

    @property
    def listed(self) -> list[Document]:
        """Every story that has only its headline, once."""
        return [story for subject in self.subjects for story in subject.others] + self.others

    @property
    def unmatched(self) -> list[str]:
        """The names of the query and the subjects that no article of the input matches."""
        return [subject.name for subject in (self.query, *self.subjects) if subject and not subject.articles]


def make_edition(
    stories: list[Document],
    flags: Flags,
    summarize: Summarize,
    *,
    watch: Sequence[str] | None = None,
    memory: "Memory | None" = None,
) -> Edition:
    """Lay out a digest of `stories`, which may be any documents, and have `summarize` tell those that it shows.

    `flags` are the run's. `watch` has a subject in each string, and takes the place of the file that the flags name.
    With a `memory` of the same stories, what earlier runs reported is left out.
    """
    if watch is None:
        watch = read_list(flags["watch"]) if flags.get("watch") else ()
    subjects, limit = subjects_of(watch), flags.get("top")
    are_stories = all(map(is_story, stories))
    query = None
    if are_stories and flags.get("query"):  # other documents are only steered by it, and none is left out
        parsed = parse_query(flags["query"])
        query = Subject(parsed.name, (parsed,))
    sections = _sections(stories, subjects)
    query_news = _sections(stories, [query])[0] if query else None

    if memory:
        stories = memory.unreported()
    if are_stories or limit is not None:
        stories = by_weight(stories)
    answers = _answers(stories, query) if query else {}
    if query_news:
        stories = [match.story for match in answers.values()]
        query_news.in_passing = {key for key, match in answers.items() if not match.is_about_subject}
    teller = Teller(summarize, flags, memory)
    stories = [story for story in stories if teller.can_tell(story, answers.get(story_key(story)))]

    watched = {story_key(story): _mark_watched(story, subjects, teller) for story in stories}
    top, others = _choose_top(stories, watched, limit)
    homes = _fill_sections(sections, [watched[story_key(story)] for story in stories], top, limit)
    shown = [story for section in sections for story in section.stories] + top
    told = teller.tell(shown, required=answers | homes, welcome={key: own[0] for key, own in watched.items() if own})

    top = _as_told(top, told)
    for section in sections:
        section.stories = _as_told(section.stories, told)
    for section in sections:
        elsewhere = top + [story for other in sections if other is not section for story in other.stories]
        matches = [match._replace(story=story) for story in elsewhere for match in watched[story_key(story)]]
        matches = [match for match in matches if match.subject.name == section.name]
        pointed_to = _worth_a_pointer(matches, top, is_full=bool(section.others)) if limit else _about_first(matches)
        section.elsewhere = [Mention(match.story, *teller.line_naming(match)) for match in pointed_to]
    return Edition(top, sections, others, query_news)


def _sections(stories: Sequence[Document], subjects: Sequence[Subject]) -> list[SubjectNews]:
    """Start a section for each subject, with all the articles that match it."""
    sections = {subject.name: SubjectNews(subject.name) for subject in subjects}
    for story in stories:
        for match in matches_of(story, subjects):
            sections[match.subject.name].articles += [sources_of(story)[number] for number in match.articles]
    return list(sections.values())


def _answers(stories: Sequence[Document], query: Subject) -> dict[str, Match]:
    """Return the query's matches by their stories' keys, the stories that are about it first."""
    admitted = filter(None, (without_ruled_out(story, query.queries[0]) for story in stories))
    matches = [match for story in admitted for match in matches_of(story, [query])]
    return {story_key(match.story): match for match in _about_first(matches)}


def _about_first(matches: Sequence[Match]) -> list[Match]:
    return sorted(matches, key=lambda match: not match.is_about_subject)


def _mark_watched(story: Document, subjects: Sequence[Subject], teller: Teller) -> list[Match]:
    """Return a story's matches, and name their subjects in its `watched` field."""
    matches = [match for match in matches_of(story, subjects) if teller.can_tell(story, match)]
    if subjects:
        set_aside(story, "watched")
    if matches:
        story.extra["watched"] = [match.subject.name for match in matches]
    return matches


def _choose_top(
    stories: Sequence[Document], watched: dict[str, list[Match]], limit: int | None
) -> tuple[list[Document], list[Document]]:
    """Return the top stories, and the unwatched ones past them.

    A watched story is among the top only if it is big: it has several articles, and would be there were it not watched.
    """
    top: list[Document] = []
    others: list[Document] = []
    for place, story in enumerate(stories):
        _, articles = coverage(sources_of(story))
        is_big = is_story(story) and articles > 1 and place < (_BIG_STORIES if limit is None else limit)
        if watched[story_key(story)] and not is_big:
            continue
        has_room = limit is None or len(top) < limit
        (top if has_room else others).append(story)
    return top, others


def _fill_sections(
    sections: Sequence[SubjectNews], watched: Sequence[list[Match]], top: Sequence[Document], limit: int | None
) -> dict[str, Match]:
    """Put each watched story that is not among the top into one section, and return its match there, by its key.

    `watched` has each story's matches, weightiest story first. A story goes to the first subject with room that it is
    about, or else to the first with room that it mentions. What no subject has room for is only listed.
    """
    by_name = {section.name: section for section in sections}
    top_keys = set(map(story_key, top))
    waiting = [matches for matches in watched if matches and story_key(matches[0].story) not in top_keys]
    every_match = _about_first([match for matches in waiting for match in matches])
    homes: dict[str, Match] = {}
    for match in every_match:
        section = by_name[match.subject.name]
        if story_key(match.story) not in homes and _has_room(section, match, limit):
            section.stories.append(match.story)
            homes[story_key(match.story)] = match
            if not match.is_about_subject:
                section.in_passing.add(story_key(match.story))
    placed = set(homes)
    for match in every_match:
        if story_key(match.story) not in placed:
            by_name[match.subject.name].others.append(match.story)
            placed.add(story_key(match.story))
    return homes


def _has_room(section: SubjectNews, match: Match, limit: int | None) -> bool:
    """Tell whether a section can take a story. Under --top, lone articles that only mention it get few places."""
    if not limit:  # --top 0 asks for the subjects alone
        return True
    if len(section.stories) >= limit:
        return False
    _, articles = coverage(sources_of(match.story))
    is_slight = is_story(match.story) and articles == 1 and not match.is_about_subject
    return not is_slight or len(section.in_passing) < max(_PASSING_SHARE * limit, _FEWEST_PASSING)


def _worth_a_pointer(matches: Sequence[Match], top: Sequence[Document], *, is_full: bool) -> list[Match]:
    """Choose among a subject's stories that are told elsewhere: every top story that is about it, or else a few.

    `matches` has the top stories first. A full section does not point to mere mentions under other subjects.
    """
    top_keys = set(map(story_key, top))
    if is_full:
        matches = [match for match in matches if match.is_about_subject or story_key(match.story) in top_keys]
    top_and_about = sum(match.is_about_subject for match in matches if story_key(match.story) in top_keys)
    return _about_first(matches)[: max(top_and_about, _MOST_POINTERS)]


def _as_told(stories: Sequence[Document], told: dict[str, Document]) -> list[Document]:
    """Return the summarized form of each story, without those that could not be summarized."""
    return [told[story_key(story)] for story in stories if story_key(story) in told]


def summarize_briefed(
    stage: Callable[[list[Document], list[Brief]], None], briefs: dict[str, Brief], stories: list[Document]
) -> None:
    """Run a stage on some of the stories, each with the brief that is kept under its `brief_key`."""
    stage(stories, [briefs[brief_key(story)] for story in stories])
