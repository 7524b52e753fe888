"""The selector behind --llm: it asks the model, and makes a summary within the budget from the lines that pass."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from persum_tools.core.errors import RecordError
from persum_tools.llm import requests
from persum_tools.llm.lines import SummaryLine, checked_line, ordinary_line, whole_line
from persum_tools.llm.model import Model
from persum_tools.llm.prompt import LONGEST_PROMPT, Request, write_prompt
from persum_tools.llm.reply import read_lines, says_nothing_is_of_use
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned.structure import structure_of
from persum_tools.ranking.scores import Ranking
from persum_tools.selection.budget import Budget
from persum_tools.selection.candidates import Candidates, candidates_of
from persum_tools.selection.options import LlmOptions, SelectOptions
from persum_tools.selection.speakers import are_different_speakers, label_of, names_speaker

# A shortlist holds some 5,000 words, or 200 sentences. It is too little to choose more than this from.
_MOST_WORDS_FROM_SHORTLIST = 1500
_MOST_SENTENCES_FROM_SHORTLIST = 60


def select(batch: Batch, ranking: Ranking, options: SelectOptions, llm: LlmOptions) -> list[list[SummaryLine]]:
    """Give each document's lines, in the order of its text. A document that gets no usable reply is a RecordError."""
    structure, model, orders = structure_of(batch), Model(llm), ranking.orders(batch)
    chapters = batch.per_document(structure.chapters)
    summaries = []
    for number, candidates in enumerate(candidates_of(batch, options, ranking.briefs)):
        sentences = _offered(candidates)
        request = Request(
            candidates.document,
            candidates.brief,
            options,
            ranking.options.query,
            is_long_work=bool(structure.is_long[number]),
            sentences=sentences,
            budget=requests.exact_budget(options, len(candidates.texts)),
        )
        editor = _Editor(model, candidates, _by_worth(orders[number], candidates), chapters[number])
        parts = requests.by_section(request) if options.sections else [request]
        summaries.append([line for part in parts if part.sentences for line in editor.summarize(part)])
    return summaries


def _offered(candidates: Candidates) -> list[int]:
    """The sentences that may be quoted. Of one that several articles of a group have, only the last copy is shown."""
    sentences = candidates.prose or range(len(candidates.texts))
    allowed = [sentence for sentence in sentences if sentence not in candidates.brief.avoid]
    if not candidates.document.sources:
        return allowed
    return sorted({candidates.texts[sentence]: sentence for sentence in allowed}.values())


def _by_worth(order: Sequence[int], candidates: Candidates) -> list[int]:
    """The ranker's order, with each sentence moved up or down by the brief's emphasis."""
    emphasis = candidates.brief.emphasis
    worths = {sentence: emphasis.get(sentence, 1) / rank for rank, sentence in enumerate(order, 1)}
    return sorted(order, key=worths.__getitem__, reverse=True)


class _Editor:
    """Has the model summarize one document, or its sections one by one."""

    def __init__(self, model: Model, candidates: Candidates, order: list[int], chapters: list[int]) -> None:
        self._model, self._candidates, self._order, self._chapters = model, candidates, order, chapters

    def summarize(self, request: Request) -> list[SummaryLine]:
        """Give the lines for a request of any size, in the order of the text."""
        if requests.fits(request):
            return self._ask(request)
        budget = request.budget
        if (budget.words or 0) > _MOST_WORDS_FROM_SHORTLIST or (budget.sentences or 0) > _MOST_SENTENCES_FROM_SHORTLIST:
            return self._ask_each(requests.sharing_budget(requests.in_parts(request), budget))
        if request.query:
            # The ranker knows only the question's own words, so the model reads every part for an answer.
            answers = self._ask_each(requests.in_parts(request))
            if not answers:
                return []
            request = replace(request, sentences=[line.sentence for line in answers])
        return self._ask(requests.shortlisted(request, self._order, self._chapters))

    def _ask_each(self, parts: Iterable[Request]) -> list[SummaryLine]:
        return [line for part in parts for line in self._ask(part)]

    def _ask(self, request: Request) -> list[SummaryLine]:
        if not request.sentences:
            raise RecordError(f"no sentence fits in a prompt of {LONGEST_PROMPT:,} characters; check the punctuation")
        prompt = write_prompt(request)
        if (kept := self._model.recall(prompt)) is not None:
            with suppress(RecordError):  # a damaged file is asked for anew
                return self._read(kept, request)
        reply = self._model.ask(prompt)
        lines = self._read(reply, request)
        self._model.remember(prompt, reply)
        return lines

    def _read(self, reply: str, request: Request) -> list[SummaryLine]:
        """The lines that a reply gives within the request's budget."""
        shown = set(request.sentences)
        replied = {sentence: words for sentence, words in read_lines(reply).items() if sentence in shown}
        if not replied:
            if request.may_find_nothing and says_nothing_is_of_use(reply):
                return []
            raise RecordError(
                f"the model's reply has no line of the form `n: words` for a sentence that it was shown, but reads: "
                f"{self._model.quote(reply)}; try a more capable model"
            )
        if request.options.whole_sentences:
            lines = [whole_line(self._candidates, sentence) for sentence in replied]
        else:
            lines = [checked_line(self._candidates, sentence, words) for sentence, words in replied.items()]
        if summary := self._arrange(self._with_mention(lines, request), request):
            return summary
        raise RecordError(
            f"no line of the model's reply is both sound and within {request.budget.label}; "
            "give a larger budget, or try a more capable model"
        )

    def _with_mention(self, lines: list[SummaryLine], request: Request) -> list[SummaryLine]:
        """The lines, with one that names the watched subject first, so that the budget cannot cost it its place."""
        mentions = request.brief.mentions.intersection(request.sentences)
        if not mentions:
            return lines
        mention = next((line for line in lines if line.sentence in mentions), None)
        if mention is None:
            best = next(sentence for sentence in self._order if sentence in mentions)
            mention = ordinary_line(self._candidates, best, "watched-subject")
        return [mention, *(line for line in lines if line is not mention)]

    def _arrange(self, lines: list[SummaryLine], request: Request) -> list[SummaryLine]:
        """The lines that fit, in the order of the text, where none passes for the words of the speaker before it."""
        while True:
            summary = _within_budget(lines, request.budget)
            misread = None if request.options.whole_sentences else self._first_misread(summary)
            if misread is None:
                return summary
            place = lines.index(misread)
            if misread.is_mended:
                del lines[place]
            else:
                lines[place] = ordinary_line(self._candidates, misread.sentence, "unnamed-speaker")

    def _first_misread(self, summary: list[SummaryLine]) -> SummaryLine | None:
        """The first line that does not name its speaker, while a different one has the floor."""
        last_named = None
        for line in summary:
            if label_of(self._candidates, line.sentence) is None:
                last_named = None
            elif names_speaker(self._candidates, line.sentence, line.text):
                last_named = line.sentence
            elif last_named is not None and are_different_speakers(self._candidates, last_named, line.sentence):
                return line
        return None


def _within_budget(lines: list[SummaryLine], budget: Budget) -> list[SummaryLine]:
    """Take the lines in turn, passing over repeats and any that is too long for what is left.

    The first line is the main news. Any other that was mended waits until the end, since it is long.
    """
    in_turn = [*lines[:1], *sorted(lines[1:], key=lambda line: line.is_mended)]
    offered = {line.sentence for line in lines}
    room, chosen = budget.words or math.inf, dict[str, SummaryLine]()
    for line in in_turn:
        is_explained = line.needs is None or line.needs in offered
        if is_explained and line.words <= room and line.text not in chosen and len(chosen) != budget.sentences:
            chosen[line.text] = line
            room -= line.words

    summary: dict[int, SummaryLine] = {}
    for line in sorted(chosen.values()):
        if line.needs is None or line.needs in summary:
            summary[line.sentence] = line
    return list(summary.values())
