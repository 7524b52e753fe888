"""Telling a digest's stories: the brief that each summary gets, and the checks on what comes back.

A brief is only a wish, which the published methods do not even read. So the promises of a digest are kept here: a story
that is shown for a subject shows the mention, no line is said twice, and a story with new words says some of them.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from persum_tools.core.brief import Brief
from persum_tools.core.document import Document
from persum_tools.core.options import Flags
from persum_tools.core.text import one_line
from persum_tools.persian.excerpts import excerpt_text
from persum_tools.pipeline.mentioning import clear_line, name_the_asker, work_in
from persum_tools.pipeline.preparing import split_if_needed
from persum_tools.pipeline.recipe import Recipe
from persum_tools.pipeline.storing import add_sentence, keep_lines
from persum_tools.stories.articles import is_story, sentences_by_source, sources_of, statements, story_key
from persum_tools.stories.channels import is_story_of_posts
from persum_tools.stories.groups import with_sources
from persum_tools.stories.steering import toward_subject
from persum_tools.stories.updates import compare_with_told, superseded
from persum_tools.stories.watching import Match

if TYPE_CHECKING:
    from persum_tools.stories.memory import Memory

# A function that returns the stories summarized, each by its brief. It leaves out any that fail.
Summarize = Callable[[list[Document], list[Brief]], list[Document]]


class Teller:
    """Has the stories of one digest summarized."""

    def __init__(self, summarize: Summarize, flags: Flags, memory: "Memory | None") -> None:
        self._summarize, self._flags, self._memory = summarize, flags, memory
        # By the story's key and its text, since leaving articles out numbers the sentences anew.
        self._quotable: dict[tuple[str, str], frozenset[int]] = {}
        self._lines_so_far: set[str] = set()

    def with_speaker(self, story: Document) -> Document | None:
        """Return the story with only the articles in which --speaker, if it is given, says something, or else None."""
        if not self._flags.get("speaker"):
            return story
        spoken = self._quotable_in(story)
        articles = zip(sources_of(story), sentences_by_source(story), strict=True)
        kept = [source for source, numbers in articles if not spoken.isdisjoint(numbers)]
        if not kept:
            return None
        return with_sources(story, kept) if is_story(story) and len(kept) < len(sources_of(story)) else story

    def can_tell(self, match: Match) -> bool:
        """Tell whether --speaker, if it is given, names the match's subject in its story."""
        return not self._flags.get("speaker") or bool(self._mentions(match))

    def tell(self, stories: list[Document], required: Mapping[str, Match]) -> dict[str, Document]:
        """Summarize the stories, and return them by their keys. One with a match in `required` names that subject."""
        split_if_needed(stories)
        briefs: list[Brief] = []
        new_sentences: dict[str, list[int]] = {}
        for story in stories:
            key = story_key(story)
            brief, new_sentences[key] = self._recall(story)
            if key in required:
                mentions = self._mentions(required[key])
                brief = toward_subject(required[key], mentions, brief)
                if self._flags.get("llm"):  # a model reads no emphasis, and can cut a mention to fit
                    brief = replace(brief, mentions=(mentions - brief.avoid) or brief.mentions)
            briefs.append(brief)

        told = {story_key(story): story for story in self._summarize(stories, briefs)}
        for key, story in told.items():
            if self._memory:
                self._drop_repeats(story, self._memory)
            # A model may judge that nothing is new. Rules cannot, so they must not leave a story at its headline.
            if new_sentences[key] and not story.selection and not self._flags.get("llm"):
                add_sentence(story, new_sentences[key][0])
            if key in required:
                self._show_mention(required[key]._replace(story=story))
                if is_story_of_posts(story) and not self._flags.get("speaker"):
                    name_the_asker(story)
        return told

    def line_naming(self, match: Match) -> tuple[str, int]:
        """Return words of a told story that name the subject, and the number of the article that they are from.

        The words are the best line that is clear by itself, or else an article's title. They are "" if the story's
        headline or summary names the subject, which the reader need not read twice.
        """
        story, sentences = match.story, match.story.require_sentences()
        if match.subject.is_named_in(f"{story.title or ''}\n{story.summary or ''}"):
            return "", match.articles[0]
        excerpt = clear_line(story, match.subject, _by_rank(story, self._mentions(match) - superseded(story)))
        if excerpt:
            return excerpt_text(sentences.texts, excerpt), story.source_of(excerpt[-1][0])
        article = match.naming_article()
        if article is None:
            return "", match.articles[0]
        return one_line(sources_of(story)[article].title or ""), article

    def _quotable_in(self, story: Document) -> frozenset[int]:
        """Return the numbers of the sentences that a summary may quote: all of them, or only those of --speaker."""
        key = story_key(story), story.require_text()
        if key not in self._quotable:
            split_if_needed([story])
            if self._flags.get("speaker"):
                from persum_tools.selection.speakers import spoken_in

                self._quotable[key] = spoken_in(story, self._flags["speaker"])
            else:
                self._quotable[key] = frozenset(range(len(story.require_sentences().texts)))
        return self._quotable[key]

    def _mentions(self, match: Match) -> frozenset[int]:
        return self._quotable_in(match.story) & match.mentions()

    def _said(self, story: Document) -> frozenset[int]:
        """Return the numbers of the sentences that an earlier digest's stories had."""
        texts, memory = story.require_sentences().texts, self._memory
        return frozenset(number for number, text in enumerate(texts) if memory and memory.has_said(text))

    def _recall(self, story: Document) -> tuple[Brief, list[int]]:
        """Return a brief that keeps a story from repeating earlier digests, and its new sentences, the best first."""
        if self._memory is None:
            return Brief(), []
        said = self._said(story)
        earlier_lines = self._memory.earlier_lines(story)
        if not (earlier_lines or said):
            return Brief(), []
        sequel = compare_with_told(story, earlier_lines, said)
        usable = self._quotable_in(story) - superseded(story)
        brief = Brief(avoid=said, mentions=usable.intersection(sequel.turns), already_said=sequel.still_true)
        return brief, [number for number in sequel.turns + sequel.additions if number in usable]

    def _drop_repeats(self, story: Document, memory: "Memory") -> None:
        """Take out the lines that an earlier digest, or an earlier story of this one, has had."""
        texts, kept = story.require_sentences().texts, []
        for place, excerpt in enumerate(story.selection):
            line = excerpt_text(texts, excerpt)
            letters = "".join(statements(line)) or line
            if letters not in self._lines_so_far and not memory.has_said(line):
                self._lines_so_far.add(letters)
                kept.append(place)
        keep_lines(story, kept)

    def _show_mention(self, match: Match) -> None:
        """See that a summarized story names the subject, in its summary or else in its headline."""
        story = match.story
        if match.subject.is_named_in(story.summary or "") or match.subject.is_named_in(story.title or ""):
            return
        mentions = self._mentions(match)
        if mentions:
            outdated = superseded(story)
            fresh = mentions - self._said(story) - outdated
            recipe = Recipe.of(self._flags, story, "select")
            is_default = recipe.edits and not recipe.uses_llm
            if is_default and work_in(story, match.subject, _by_rank(story, fresh), recipe.selection):
                return
            # If a quoted sentence lost the name when it was shortened, it comes back whole.
            quoted = mentions.intersection(story.selected or ())
            preferences = (quoted - outdated, quoted, fresh, mentions - outdated, mentions)
            add_sentence(story, _by_rank(story, next(filter(None, preferences)))[0])
            return
        article = match.naming_article()
        if article is not None:
            story.title = sources_of(story)[article].title


def _by_rank(story: Document, numbers: frozenset[int]) -> list[int]:
    """Sort some of a story's sentences, the best first."""
    ranks = story.require_sentences().ranks
    return sorted(numbers, key=lambda number: ranks[number] if ranks else number)
