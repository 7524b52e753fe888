"""One digest: which stories are summarized, under which heading they stand, and which are only listed.

With `--top 2` and the watched subject «آمریکا», the two weightiest stories are the top stories. The subject's section
has up to two more stories that are about it, and lists the rest by their headlines, apart from those that only mention
it. A big story stays among the top stories even if it is about the subject, and the section then points to it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from persum_tools.core.brief import Brief
from persum_tools.core.document import Document, Source
from persum_tools.core.errors import OptionError
from persum_tools.core.options import Flags
from persum_tools.persian.queries import parse_query
from persum_tools.persian.terms import read_list
from persum_tools.pipeline.telling import Summarize, Teller
from persum_tools.stories.articles import coverage, is_story, set_aside, sources_of, story_key
from persum_tools.stories.watching import Match, Subject, best_first, matches_of, subjects_of, without_ruled_out
from persum_tools.stories.weight import by_weight

if TYPE_CHECKING:
    from persum_tools.stories.memory import Memory

# Without --top, only this many of the weightiest stories can be too big to stand under a subject.
_BIG_STORIES = 10
# A section with a cap points to at most this many stories.
_MOST_POINTERS = 4

# The key under which `summarize_briefed` looks up a story's brief.
brief_key = story_key


class Mention(NamedTuple):
    """A pointer from a subject's section to a story that is told elsewhere in the digest."""

    story: Document
    # The words that name the subject, or "" if the story does so where it is told.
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
    # Those that are about it, but that the section has no room for. They are not summarized.
    others: list[Document] = field(default_factory=list)
    # Those that only mention it, and are not summarized.
    passing: list[Document] = field(default_factory=list)
    # The keys of the summarized stories that only mention the subject.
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
        return [story for subject in self.subjects for story in subject.others + subject.passing] + self.others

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
        if flags.get("per_subject") and not flags.get("watch"):
            raise OptionError("--per-subject caps the watched subjects; add --watch FILE")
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
    teller = Teller(summarize, flags, memory)
    stories = list(filter(None, map(teller.with_speaker, stories)))
    answers = _answers(stories, query, teller) if query else {}
    if query_news:
        stories = [match.story for match in answers.values()]
        query_news.in_passing = {key for key, match in answers.items() if not match.is_about_subject}

    cap = flags.get("per_subject") or limit or None  # --top 0 asks for the subjects alone
    matches = best_first(match for story in stories for match in _mark_watched(story, subjects, teller))
    # Whatever a speaker says of a subject is what was asked for, however briefly they say it.
    wanted, passing = _wanted_and_passing(matches) if cap and not flags.get("speaker") else (matches, [])
    top, others = _choose_top(stories, {story_key(match.story) for match in wanted}, limit)
    homes = _fill_sections(sections, wanted, passing, top, cap)
    watched = {story_key(match.story) for match in matches}
    others = [story for story in others if story_key(story) not in watched]

    shown = [story for section in sections for story in section.stories] + top
    told = teller.tell(shown, required=answers | homes)
    for section in sections:
        elsewhere = told.keys() - set(map(story_key, section.stories))
        section.stories = _as_told(section.stories, told)
        own = [match for match in wanted if match.subject.name == section.name and story_key(match.story) in elsewhere]
        for match in own[: _MOST_POINTERS if cap else None]:
            story = told[story_key(match.story)]
            section.elsewhere.append(Mention(story, *teller.line_naming(match._replace(story=story))))
    return Edition(_as_told(top, told), sections, others, query_news)


def _sections(stories: Sequence[Document], subjects: Sequence[Subject]) -> list[SubjectNews]:
    """Start a section for each subject, with all the articles that match it."""
    sections = {subject.name: SubjectNews(subject.name) for subject in subjects}
    for story in stories:
        for match in matches_of(story, subjects):
            sections[match.subject.name].articles += [sources_of(story)[number] for number in match.articles]
    return list(sections.values())


def _answers(stories: Sequence[Document], query: Subject, teller: Teller) -> dict[str, Match]:
    """Return the query's matches by their stories' keys, the best first."""
    admitted = filter(None, (without_ruled_out(story, query.queries[0]) for story in stories))
    matches = [match for story in admitted for match in matches_of(story, [query]) if teller.can_tell(match)]
    return {story_key(match.story): match for match in best_first(matches)}


def _mark_watched(story: Document, subjects: Sequence[Subject], teller: Teller) -> list[Match]:
    """Return a story's matches, and name their subjects in its `watched` field."""
    matches = [match for match in matches_of(story, subjects) if teller.can_tell(match)]
    if subjects:
        set_aside(story, "watched")
    if matches:
        story.extra["watched"] = [match.subject.name for match in matches]
    return matches


def _wanted_and_passing(matches: Sequence[Match]) -> tuple[list[Match], list[Match]]:
    """Set apart the mere mentions of each subject that some story is about. For any other, they are all its news."""
    in_the_news = {match.subject.name for match in matches if match.is_about_subject}
    wanted: list[Match] = []
    passing: list[Match] = []
    for match in matches:
        is_passing = not match.is_about_subject and match.subject.name in in_the_news
        (passing if is_passing else wanted).append(match)
    return wanted, passing


def _choose_top(
    stories: Sequence[Document], wanted: set[str], limit: int | None
) -> tuple[list[Document], list[Document]]:
    """Return the top stories and the rest. `wanted` has the keys of the stories that a subject's section could tell.

    Such a story is among the top only if it is big: it has several articles, and would be there were it not watched.
    """
    top: list[Document] = []
    others: list[Document] = []
    for place, story in enumerate(stories):
        _, articles = coverage(sources_of(story))
        is_big = is_story(story) and articles > 1 and place < (_BIG_STORIES if limit is None else limit)
        has_room = limit is None or len(top) < limit
        (top if has_room and (is_big or story_key(story) not in wanted) else others).append(story)
    return top, others


def _fill_sections(
    sections: Sequence[SubjectNews],
    wanted: Sequence[Match],
    passing: Sequence[Match],
    top: Sequence[Document],
    cap: int | None,
) -> dict[str, Match]:
    """Put each watched story that is not among the top into one section, and return the summarized ones' matches.

    The matches come best first. So a story goes to the subject with room on which it has most to say.
    """
    by_name = {section.name: section for section in sections}
    placed = set(map(story_key, top))
    homes: dict[str, Match] = {}
    for match in wanted:
        section, key = by_name[match.subject.name], story_key(match.story)
        if key not in placed and (cap is None or len(section.stories) < cap):
            section.stories.append(match.story)
            homes[key] = match
            placed.add(key)
            if not match.is_about_subject:
                section.in_passing.add(key)
    for match in [*wanted, *passing]:
        section, key = by_name[match.subject.name], story_key(match.story)
        if key not in placed:
            (section.others if match.is_about_subject else section.passing).append(match.story)
            placed.add(key)
    return homes


def _as_told(stories: Sequence[Document], told: dict[str, Document]) -> list[Document]:
    """Return the summarized form of each story, without those that could not be summarized."""
    return [told[story_key(story)] for story in stories if story_key(story) in told]


def summarize_briefed(
    stage: Callable[[list[Document], list[Brief]], None], briefs: dict[str, Brief], stories: list[Document]
) -> None:
    """Run a stage on some of the stories, each with the brief that is kept under its `brief_key`."""
    stage(stories, [briefs[brief_key(story)] for story in stories])
