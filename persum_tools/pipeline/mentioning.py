"""The line that shows a subject's mention, in a story's summary or under a pointer to it.

A sentence that is lifted from its article may open with «وی افزود:». So the line is one that the default selector could
have chosen, which has the speaker's name wherever the lines before it do not.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from persum_tools.core.document import Document, Excerpt, main_sentences
from persum_tools.persian.excerpts import excerpt_text
from persum_tools.persian.lines import last_character
from persum_tools.persian.shortening.lines import Line
from persum_tools.pipeline.storing import add_sentence, rules_behind, store_lines
from persum_tools.ranking.batch import Batch
from persum_tools.selection.candidates import Candidates, candidates_of
from persum_tools.selection.options import SelectOptions
from persum_tools.stories.watching import Subject

# A line of more words is too long for a mention.
_LONGEST_MENTION = 45
# No more than this many mentions are read, since reading a sentence is the main cost of a run.
_MOST_READ = 30


def clear_line(story: Document, subject: Subject, mentions: Sequence[int]) -> Excerpt | None:
    """Return the first line of these sentences that names the subject and needs no other line, if there is one."""
    (candidates,) = candidates_of(Batch([story]), SelectOptions())
    return next((line.excerpt for line in _naming(candidates, subject, mentions) if line.stands_alone), None)


def work_in(story: Document, subject: Subject, mentions: Sequence[int], options: SelectOptions) -> bool:
    """Put a line of these sentences into a summary of the default selector's, and tell whether any would go in.

    The summary's weakest lines make room for it. Its best line stays, even if the two exceed the budget.
    """
    (candidates,) = candidates_of(Batch([story]), options)
    ranks = story.require_sentences().ranks
    told = list(filter(None, map(candidates.line_with, story.selection)))
    if not (ranks and options.words and told) or len(told) < len(story.selection):
        return False
    told.sort(key=lambda line: ranks[line.sentence])
    # Another article of the story may be a comment on it, so those that are quoted come first.
    quoted = {candidates.article_of(line.sentence) for line in told}
    offered = list(_naming(candidates, subject, mentions[:_MOST_READ]))
    for mention in sorted(offered, key=lambda line: candidates.article_of(line.sentence) not in quoted):
        for count in range(len(told), 0, -1):
            kept = [line for line in told[:count] if line.sentence != mention.sentence]
            lines = sorted([*kept, mention], key=lambda line: line.sentence)
            fits = count == 1 or sum(line.words for line in lines) <= options.words
            if fits and all(line.can_join(lines[:place]) for place, line in enumerate(lines)):
                selection = [line.excerpt for line in lines]
                rules = None if story.rules is None else [rules_behind(candidates, own) for own in selection]
                store_lines(candidates, selection, rules)
                return True
    return False


def name_the_asker(story: Document) -> None:
    """Put the start of its paragraph before a question that is quoted from the middle of one.

    A question is quoted only if nothing else names the subject, and by itself it does not say who asks whom.
    """
    sentences, text = story.require_sentences(), story.require_text()
    starts = sentences.starts or []
    for number in main_sentences(story.selection):
        if starts and last_character(sentences.texts[number]) in "؟?":
            opening = bisect_left(starts, text.rfind("\n", 0, starts[number]) + 1)
            if ": " in sentences.texts[opening] and opening not in main_sentences(story.selection):
                add_sentence(story, opening)


def _naming(candidates: Candidates, subject: Subject, sentences: Sequence[int]) -> Iterator[Line]:
    """Yield the clear lines of each sentence in turn that still name the subject, the shortest first."""
    prose = set(candidates.prose)
    for sentence in filter(prose.__contains__, sentences):
        for line in sorted(candidates.lines_of(sentence), key=lambda line: line.words):
            is_sound = line.words <= _LONGEST_MENTION and not line.dangles
            if is_sound and subject.is_named_in(excerpt_text(candidates.texts, line.excerpt)):
                yield line
