"""A whole digest, arranged and worded once for all formats.

A digest has a section for each watched subject and one for the top stories. A section holds its stories in one run or,
under --timeline, in a run for each day. The stories that --top leaves out follow as headlines.
"""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from itertools import chain, groupby
from typing import TYPE_CHECKING, NamedTuple

from persum_tools.core.document import Document, Source
from persum_tools.core.options import Flags
from persum_tools.core.text import printable
from persum_tools.output.pages.digest import times
from persum_tools.output.pages.digest.chart import Chart, chart_of
from persum_tools.output.pages.digest.times import Known
from persum_tools.output.pages.digest.view import (
    LineView,
    Part,
    StoryView,
    count_coverage,
    counted,
    listed,
    shown_name,
    story_of,
)
from persum_tools.persian.dates import date_of
from persum_tools.stories.articles import copies_of, sources_of, story_key

if TYPE_CHECKING:
    from persum_tools.pipeline.edition import Edition, Mention

# The heading over the stories that are only listed.
OTHERS = "خبرهای دیگر"

# The heading over the listed stories that only mention a subject.
PASSING = "اشاره‌های گذرا به این موضوع"

# The heading over the top stories, where subjects have sections too.
_TOP_STORIES = "مهم‌ترین خبرها"

# News that spans more than this is of several days. A morning's digest touches two dates, but stays below it.
_ONE_DAY = timedelta(hours=36)


class Day(NamedTuple):
    """A run of stories. Without --timeline a section is one run, whose heading is empty."""

    heading: str
    stories: list[StoryView]


class Section(NamedTuple):
    title: str
    days: list[Day]
    # The stories about a subject that its section has no room for.
    others: list[StoryView]
    # The stories that only mention it, and are not summarized.
    passing: list[StoryView]
    # What the section says if it has nothing else to show.
    nothing: str

    @property
    def stories(self) -> list[StoryView]:
        return [story for day in self.days for story in day.stories]


class Digest(NamedTuple):
    title: str
    # Its day or its run of days.
    dated: str
    # How many stories, articles and outlets it holds.
    counts: str
    # What --query and --speaker asked for.
    scope: str
    chart: Chart | None
    sections: list[Section]
    # The top stories, the weightiest first, wherever they stand in the sections.
    top: list[StoryView]
    # The stories that --top leaves out and that are under no subject.
    others: list[StoryView]
    # False for the summaries of documents that are not stories.
    is_news: bool

    @property
    def note(self) -> str:
        return "؛ ".join(filter(None, [self.dated, self.counts]))

    @property
    def is_timeline(self) -> bool:
        return any(day.heading for section in self.sections for day in section.days)

    @property
    def subjects(self) -> list[str]:
        """The names of the watched subjects."""
        return [section.title for section in self.sections if section.title not in ("", _TOP_STORIES)]

    @property
    def told(self) -> list[StoryView]:
        """Each summarized story once, in the order of reading."""
        return [story for section in self.sections for story in section.stories if not story.told_under]


class _Dating(NamedTuple):
    """The days that a digest covers."""

    first: date
    last: date
    is_several_days: bool

    @property
    def written(self) -> str:
        return times.period(self.first if self.is_several_days else self.last, self.last)

    @property
    def known(self) -> Known:
        """What the digest's date tells of a time in it. Over several days, every time needs its day."""
        known = times.known_on(self.last)
        return known._replace(day=None) if self.is_several_days else known


def digest_of_stories(stories: Iterable[StoryView]) -> Digest:
    """Lay out summaries as they came, in one section."""
    stories = [story._replace(anchor=f"s{number}") for number, story in enumerate(stories, 1)]
    is_news = all(story.is_news for story in stories)
    dating = _dating(_times_of(stories))
    # Other documents have no common day, so each gives its date in full.
    stories = [story._replace(known=dating.known if is_news else Known()) for story in stories]
    return Digest(
        title="خلاصهٔ خبرها" if is_news else "خلاصه",
        dated=dating.written if is_news else "",
        counts=_counts(stories) if is_news else "",
        scope="",
        chart=None,
        sections=[Section("", [Day("", stories)], [], [], "" if stories else "خبری نیست.")],
        top=stories,
        others=[],
        is_news=is_news,
    )


def digest_of_edition(edition: "Edition", flags: Flags) -> Digest:
    """Lay out an edition. Of the flags, it reads `timeline`, `query`, `speaker` and `state`."""
    documents = [*edition.stories, *edition.listed]
    views = [story_of(document) for document in documents]
    charted = _charted_times(edition, flags)
    all_times = [*_times_of(views), *chain.from_iterable(charted.values())]
    # A report covers all the days that were searched. A digest under --state covers only what is new.
    dating = _dating(_times_of(views) if flags.get("state") else all_times)
    if flags.get("timeline"):
        dating = dating._replace(is_several_days=dating.first != dating.last)
    chart = chart_of(charted, map(times.day_of, times.credible(all_times))) if dating.is_several_days else None
    in_passing = {key for news in (edition.query, *edition.subjects) if news for key in news.in_passing}
    view_of = {
        id(document): view._replace(
            anchor=f"s{number}", known=dating.known, is_in_passing=story_key(document) in in_passing
        )
        for number, (document, view) in enumerate(zip(documents, views, strict=True), 1)
    }
    return Digest(
        title="خلاصهٔ خبرها",
        dated=dating.written,
        counts=_counts(views),
        scope=_scope(edition, flags),
        chart=chart,
        sections=_sections(edition, view_of, dating, flags),
        top=[view_of[id(story)] for story in edition.top],
        others=[view_of[id(story)] for story in edition.others],
        is_news=True,
    )


def in_time_order(documents: Sequence[Document]) -> list[Document]:
    """Order summarized documents as a timeline does: the oldest first, and the undated last."""
    return sorted(documents, key=lambda document: _time_order(story_of(document)))


def _sections(edition: "Edition", view_of: dict[int, StoryView], dating: _Dating, flags: Flags) -> list[Section]:
    """Make the subjects' sections and then that of the top stories. `view_of` is keyed by each document's id()."""
    told_under = {id(story): shown_name(subject.name) for subject in edition.subjects for story in subject.stories}

    def views(stories: list[Document]) -> list[StoryView]:
        return [view_of[id(story)] for story in stories]

    def days(stories: list[StoryView]) -> list[Day]:
        return _by_day(stories) if flags.get("timeline") else [Day("", stories)]

    sections = []
    no_news = _no_news(dating, flags.get("speaker"))
    for subject in edition.subjects:
        stories = views(subject.stories)
        for mention in subject.elsewhere:
            key = id(mention.story)
            stories.append(_as_mention(view_of[key], mention, told_under.get(key, _TOP_STORIES)))
        others, passing = views(subject.others), views(subject.passing)
        nothing = "" if stories or others or passing else no_news
        sections.append(Section(shown_name(subject.name), days(stories), others, passing, nothing))
    if edition.top or not (sections or edition.others):
        nothing = "" if edition.top else "خبری نیست."
        sections.append(Section(_TOP_STORIES if sections else "", days(views(edition.top)), [], [], nothing))
    return sections


def _no_news(dating: _Dating, speaker: str | None) -> str:
    """Word what an empty subject says. Under --speaker there may well be news of it, only not in those words."""
    days = "در این روزها" if dating.is_several_days else "امروز"
    missing = f"گفته‌ای از {shown_name(speaker)}" if speaker else "خبری"
    return f"{days} {missing} دربارهٔ این موضوع نیست."


def _as_mention(story: StoryView, mention: "Mention", told_under: str) -> StoryView:
    """Cut a story down to its headline and the words that name a subject, for that subject's section."""
    story = story._replace(parts=[], told_under=told_under, time=_last_told(story))
    if not mention.line:
        return story
    start = max(story.articles[mention.article].text.find(mention.line), 0)
    line = LineView(printable(mention.line), mention.article, start)
    return story._replace(parts=[Part("", [line])])


def _by_day(stories: list[StoryView]) -> list[Day]:
    """Put stories in order of time, under a heading for each day."""
    timed = [story._replace(time=_last_told(story)) for story in sorted(stories, key=_time_order)]
    days = []
    for day, own in groupby(timed, lambda story: times.day_of(story.time) if story.time else None):
        if day is None:
            days.append(Day("بدون تاریخ", list(own)))
        else:
            days.append(Day(times.with_weekday(day), [story._replace(known=times.known_on(day)) for story in own]))
    return days


def _last_told(story: StoryView) -> datetime | None:
    """Give the time of the latest article that a story's headline or lines are from.

    A timeline goes by this, so that nothing stands under a day on which it was not yet known. A pointer keeps the
    time of the story that it points to.
    """
    if story.told_under:
        return story.time
    told_times = [story.articles[number].time for number in [story.main, *story.quoted]]
    return max(times.credible(told_times), default=story.time)


def _time_order(story: StoryView) -> float:
    """Give the key by which a timeline sorts a story. An undated one sorts last."""
    time = _last_told(story)
    return time.timestamp() if time else float("inf")


def _times_of(stories: Iterable[StoryView]) -> list[datetime]:
    """List the times of all the dated articles of some stories."""
    return [article.time for story in stories for article in story.articles if article.time]


def _dating(article_times: list[datetime]) -> _Dating:
    """Date a digest by its articles, so that the same input gives the same digest. Undated news is today's."""
    credible = times.credible(article_times)
    if not credible:
        return _Dating(times.today(), times.today(), is_several_days=False)
    oldest, newest = min(credible), max(credible)
    return _Dating(times.day_of(oldest), times.day_of(newest), newest - oldest > _ONE_DAY)


def _counts(stories: Sequence[StoryView]) -> str:
    """Write how much news a digest holds, as «۴ خبر، ۸ گزارش، ۳ رسانه»."""
    outlets, articles = count_coverage(stories)
    return listed([counted(len(stories), "خبر"), counted(articles, "گزارش"), counted(outlets, "رسانه")])


def _scope(edition: "Edition", flags: Flags) -> str:
    """Say whose words and what subject a digest is limited to, for a reader who did not see the command."""
    parts = []
    if flags.get("speaker"):
        parts.append(f"گفته‌های {shown_name(flags['speaker'])}")
    if edition.query:
        parts.append(f"دربارهٔ «{_in_words(flags['query'])}»")
    return " ".join(parts)


def _in_words(query: str) -> str:
    """Write a query's operators as words, so that `برجام | گام سوم` reads «برجام یا گام سوم»."""
    return shown_name(" ".join(query.replace("|", " یا ").replace(" & ", " و ").split()))


def _charted_times(edition: "Edition", flags: Flags) -> dict[str, list[datetime]]:
    """Give the times of the articles on the query and on each watched subject, by the name of its row in the chart.

    A timeline that has neither gets one row for all that it holds.
    """
    rows = {_in_words(flags["query"]): edition.query.articles} if edition.query else {}
    for subject in edition.subjects:
        rows[shown_name(subject.name)] = subject.articles
    if not rows and flags.get("timeline"):
        stories = [*edition.stories, *edition.listed]
        rows[_scope(edition, flags) or "همهٔ خبرها"] = [article for story in stories for article in sources_of(story)]
    return {name: _times_of_copies(articles) for name, articles in rows.items()}


def _times_of_copies(articles: Iterable[Source]) -> list[datetime]:
    """List the time of each article and each reprint. A reprint with no date takes its original's."""
    found = [date_of(copy) or date_of(source.extra) for source in articles for copy in copies_of(source)]
    return [time for time in found if time]
