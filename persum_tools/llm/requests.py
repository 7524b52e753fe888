"""Which sentences the model sees, so that no prompt outgrows `LONGEST_PROMPT`.

An article is shown whole. A text that is too long for that is either cut into parts, each of which fits, or
shortlisted: first the best sentence of each chapter, then the others by the ranker's order, until the prompt is full.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace

from persum_tools.core.outline import top_sections
from persum_tools.llm.prompt import LONGEST_PROMPT, Heading, Request, write_prompt
from persum_tools.selection.budget import Budget


def by_section(request: Request) -> list[Request]:
    """Divide a request into one for each part that --sections summarizes."""
    starts = request.document.require_sentences().starts
    if not starts:
        return [request]
    openings = [section.start for section in top_sections(request.document, request.options.depth)]
    parts: dict[int, list[int]] = {}
    for sentence in request.sentences:
        parts.setdefault(bisect_right(openings, starts[sentence]), []).append(sentence)
    return [
        replace(request, sentences=sentences, budget=exact_budget(request.options, len(sentences)))
        for sentences in parts.values()
    ]


def exact_budget(budget: Budget, sentences: int) -> Budget:
    """Give a budget in words or in sentences, whatever it was given in, for a text of so many sentences."""
    if budget.words:
        return Budget(words=budget.words)
    return Budget(sentences=max(1, budget.most_sentences(sentences)))


def fits(request: Request) -> bool:
    """Tell whether a request's prompt is within the limit."""
    return len(write_prompt(request)) <= LONGEST_PROMPT


def shortlisted(request: Request, order: Sequence[int], chapters: Sequence[int]) -> Request:
    """Give the request with only as many sentences as fit, which are taken in `order` after each chapter's best.

    `chapters` has a number for each sentence of the document.
    """
    offered = set(request.sentences)
    best_first = [sentence for sentence in order if sentence in offered]
    mentions = [sentence for sentence in best_first if sentence in request.brief.mentions]
    best_of_chapter: dict[int, int] = {}
    for sentence in best_first:
        best_of_chapter.setdefault(chapters[sentence], sentence)

    room = _Room(request)
    for sentence in dict.fromkeys([*mentions, *best_of_chapter.values(), *best_first]):
        room.admit(sentence)
    return replace(request, sentences=sorted(room.sentences), is_shortlist=True)


def in_parts(request: Request) -> list[Request]:
    """Divide a request into runs of sentences that each fit. Each still has the whole budget."""
    rooms = [_Room(request)]
    for sentence in request.sentences:
        if not rooms[-1].admit(sentence):
            rooms.append(_Room(request))
            rooms[-1].admit(sentence)
    return [replace(request, sentences=room.sentences, is_shortlist=True) for room in rooms if room.sentences]


def sharing_budget(parts: Sequence[Request], budget: Budget) -> Iterable[Request]:
    """Give the parts with shares of the budget, by their numbers of sentences, that add up to the whole."""
    total, size = budget.words or budget.sentences or 0, sum(len(part.sentences) for part in parts)
    seen = given = 0
    for part in parts:
        seen += len(part.sentences)
        share = total * seen // size - given
        given += share
        if share:
            yield replace(part, budget=Budget(words=share) if budget.words else Budget(sentences=share))


class _Room:
    """One prompt that is being filled with sentences."""

    # What a sentence may add beside its own line: a line break, and its number in the list of mentions.
    _EXTRA = 10

    # What the instructions may gain once there are sentences.
    _RESERVE = 200

    def __init__(self, request: Request) -> None:
        self._request = request
        self._left = LONGEST_PROMPT - self._RESERVE - len(write_prompt(replace(request, sentences=())))
        self._headings: set[Heading] = set()
        self.sentences: list[int] = []

    def admit(self, sentence: int) -> bool:
        """Take the sentence, with its heading if that is new, and tell whether there was room."""
        size = len(self._request.numbered(sentence)) + self._EXTRA
        heading = self._request.headings.get(sentence)
        if heading and heading not in self._headings:
            size += len(heading.line) + 1
        if size > self._left:
            return False
        self._left -= size
        self.sentences.append(sentence)
        if heading:
            self._headings.add(heading)
        return True
