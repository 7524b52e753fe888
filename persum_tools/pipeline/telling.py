"""Telling a digest's stories: the brief that each summary gets, and the checks on what comes back.

A brief is only a wish, which the published methods do not even read. So the promises of a digest are kept here: a story
that is shown for a subject shows the mention, no line is said twice, and a story with new words says some of them.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from persum_tools.core.brief import Brief
from persum_tools.core.document import Document
from persum_tools.core.options import Flags
from persum_tools.core.patterns import lazy
from persum_tools.core.text import one_line
from persum_tools.persian.excerpts import excerpt_text
from persum_tools.pipeline.preparing import split_if_needed
from persum_tools.pipeline.storing import add_sentence, keep_lines
from persum_tools.stories.articles import sources_of, statements, story_key
from persum_tools.stories.channels import is_story_of_posts
from persum_tools.stories.updates import compare_with_told, superseded
from persum_tools.stories.watching import Match

if TYPE_CHECKING:
    from persum_tools.stories.memory import Memory

# A function that returns the stories summarized, each by its brief. It leaves out any that fail.
Summarize = Callable[[list[Document], list[Brief]], list[Document]]
# A sentence that opens so does not say whom it is about.
_LEANS_BACK = lazy(r"\W*(?:و[یي]|او|ا[یي]شان|ا[یي]ن)\s")


class Teller:
    """Has the stories of one digest summarized."""

    def __init__(self, summarize: Summarize, flags: Flags, memory: "Memory | None") -> None:
        self._summarize, self._flags, self._memory = summarize, flags, memory
        self._quotable: dict[str, frozenset[int]] = {}
        self._lines_so_far: set[str] = set()

    def can_tell(self, story: Document, match: Match | None = None) -> bool:
        """Tell whether --speaker, if it is given, says something in the story, and names the match's subject there."""
        if not self._flags.get("speaker"):
            return True
        return bool(self._quotable_in(story) and (match is None or self._mentions(match)))

    def tell(
        self, stories: list[Document], required: Mapping[str, Match], welcome: Mapping[str, Match]
    ) -> dict[str, Document]:
        """Summarize the stories, and return them by their keys.

        A story with a match in `required` must name that subject. One with a match in `welcome` names it if that
        leaves room for its main news.
        """
        split_if_needed(stories)
        briefs: list[Brief] = []
        new_sentences: dict[str, list[int]] = {}
        for story in stories:
            key = story_key(story)
            brief, new_sentences[key] = self._recall(story)
            if key in required:
                mentions = self._mentions(required[key])
            elif is_story_of_posts(story):  # a mention in a side post would take the lead's place, and the headline
                mentions = frozenset()
            else:
                mentions = self._short_mentions(welcome.get(key))
            briefs.append(replace(brief, mentions=(mentions - brief.avoid) or brief.mentions))

        told = {story_key(story): story for story in self._summarize(stories, briefs)}
        for key, story in told.items():
            if key in welcome and key not in required and is_story_of_posts(story):
                self._add_mention_if_it_fits(welcome[key]._replace(story=story))
            if self._memory:
                self._drop_repeats(story, self._memory)
            # A model may judge that nothing is new. Rules cannot, so they must not leave a story at its headline.
            if new_sentences[key] and not story.selection and not self._flags.get("llm"):
                add_sentence(story, new_sentences[key][0])
            if key in required:
                self._show_mention(required[key]._replace(story=story))
        return told

    def line_naming(self, match: Match) -> tuple[str, int]:
        """Return words of a told story that name the subject, and the number of the article that they are from.

        The words are a line of the summary if one will do, or else the best sentence, or else an article's title. They
        are "" if the story's headline names the subject.
        """
        story, sentences = match.story, match.story.require_sentences()
        if match.subject.is_named_in(story.title or ""):
            return "", match.articles[0]
        mentions = self._mentions(match)
        quoted = [excerpt for excerpt in story.selection if excerpt[-1][0] in mentions]
        best_first = _best_first(story, mentions)
        best_first.sort(key=lambda number: bool(_LEANS_BACK.match(sentences.texts[number])))
        for excerpt in quoted + sentences.whole(best_first):
            line = excerpt_text(sentences.texts, excerpt)
            if match.subject.is_named_in(line):
                main_sentence = excerpt[-1][0]
                return line.lstrip("*• "), sentences.sources[
                    main_sentence
                ] if story.sources and sentences.sources else 0
        article = match.naming_article()
        if article is None:
            return "", match.articles[0]
        return one_line(sources_of(story)[article].title or ""), article

    def _quotable_in(self, story: Document) -> frozenset[int]:
        """Return the numbers of the sentences that a summary may quote: all of them, or only those of --speaker."""
        key = story_key(story)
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

    def _short_mentions(self, match: Match | None) -> frozenset[int]:
        """Return the mentions that take at most half of the budget."""
        if match is None or self._flags.get("sentences") == 1:
            return frozenset()
        most_words = self._flags.get("words", math.inf) / 2
        texts = match.story.require_sentences().texts
        return frozenset(number for number in self._mentions(match) if len(texts[number].split()) <= most_words)

    def _recall(self, story: Document) -> tuple[Brief, list[int]]:
        """Return a brief that keeps a story from repeating earlier digests, and its new sentences, the best first."""
        if self._memory is None:
            return Brief(), []
        texts = story.require_sentences().texts
        said = frozenset(number for number, text in enumerate(texts) if self._memory.has_said(text))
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

    def _add_mention_if_it_fits(self, match: Match) -> None:
        """Add a sentence that names the subject to a summary that does not, if the word budget has room left for it."""
        story = match.story
        if not story.summary or match.subject.is_named_in(f"{story.title or ''}\n{story.summary}"):
            return
        room, texts = self._flags.get("words", 0) - len(story.summary.split()), story.require_sentences().texts
        for number in _best_first(story, self._mentions(match) - superseded(story)):
            if len(texts[number].split()) <= room and not _LEANS_BACK.match(texts[number]):
                add_sentence(story, number)
                return

    def _show_mention(self, match: Match) -> None:
        """See that a summarized story names the subject, in its summary or else in its headline."""
        story = match.story
        if match.subject.is_named_in(story.summary or "") or match.subject.is_named_in(story.title or ""):
            return
        mentions = self._mentions(match)
        if mentions:
            # If a quoted sentence lost the name when it was shortened, it comes back whole.
            quoted = mentions.intersection(story.selected or ())
            add_sentence(story, _best_first(story, quoted or mentions)[0])
            return
        article = match.naming_article()
        if article is not None:
            story.title = sources_of(story)[article].title


def _best_first(story: Document, numbers: frozenset[int]) -> list[int]:
    """Sort some of a story's sentences by rank, with those that a later article corrects last."""
    ranks, outdated = story.require_sentences().ranks, superseded(story)
    return sorted(numbers, key=lambda number: (number in outdated, ranks[number] if ranks else number))
