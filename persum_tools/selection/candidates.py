"""The lines that one document offers the default selector, and what each needs before it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress

from persum_tools.core.brief import Brief
from persum_tools.persian.shortening.article import Article
from persum_tools.persian.shortening.forms import plainest_statement
from persum_tools.persian.shortening.lines import Line, lines_of
from persum_tools.persian.shortening.patterns import content_words, respell, states_a_fact
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned.form_features import FormTable
from persum_tools.ranking.learned.structure import structure_of
from persum_tools.selection.options import SelectOptions
from persum_tools.selection.redundancy import Redundancy

EASY_LINE = 45
"""Past this many words, a line is hard to read."""


class Candidates:
    """One document's lines by sentence, made when they are first asked for."""

    def __init__(
        self, batch: Batch, number: int, options: SelectOptions, articles: list[int], prose: list[int], brief: Brief
    ) -> None:
        """`articles` gives each sentence's article or section, and `prose` the sentences that are text."""
        self.document, self.texts = batch.documents[number], batch.sentences[number].texts
        self._batch, self._number, self._whole = batch, number, options.whole_sentences
        self._article_numbers, self.prose = articles, prose
        self.brief = brief
        self.redundancy = Redundancy(batch, number, options)
        for line in brief.already_said:
            self.redundancy.add_words(content_words(respell(line)))
        self.lines: dict[int, list[Line]] = {}
        self._facts: dict[int, frozenset[str]] = {}

    @cached_property
    def _articles(self) -> dict[int, Article]:
        members: dict[int, list[int]] = {}
        for sentence in self.prose:
            members.setdefault(self._article_numbers[sentence], []).append(sentence)
        opens = self._batch.opens_paragraph[self._batch.bounds[self._number] :][: len(self.texts)].tolist()
        return {number: Article(self.texts, opens, own) for number, own in members.items()}

    def article_of(self, sentence: int) -> Article:
        return self._articles[self._article_numbers[sentence]]

    def lines_of(self, sentence: int) -> list[Line]:
        if (lines := self.lines.get(sentence)) is None:
            lines = self.lines[sentence] = lines_of(self.article_of(sentence), sentence, whole=self._whole)
        return lines

    def facts_of(self, sentence: int) -> frozenset[str]:
        """The content words of what it says, without the occasion if that can go."""
        if (facts := self._facts.get(sentence)) is None:
            statement = plainest_statement([line.form for line in self.lines_of(sentence)])
            facts = self._facts[sentence] = content_words(statement) if states_a_fact(statement) else frozenset()
        return facts

    def describe(self, sentences: Iterable[int], table: FormTable) -> None:
        sources, held = self.document.sources, self.document.require_sentences().sources
        for sentence in sentences:
            title = (sources and held and sources[held[sentence]].title) or self.document.title or ""
            table.add(self.article_of(sentence), sentence, [line.form for line in self.lines_of(sentence)], title)

    def needs_of(self, sentence: int) -> int | None:
        """The sentence without which none of its forms can come."""
        lines = self.lines_of(sentence)
        if any(line.stands_alone for line in lines):
            return None
        return lines[0].form.voice.introduced if lines[0].antecedent is None else lines[0].antecedent


def candidates_of(batch: Batch, options: SelectOptions, briefs: Sequence[Brief] = ()) -> list[Candidates]:
    structure = structure_of(batch)
    rows = enumerate(zip(batch.per_document(structure.articles), batch.per_document(structure.is_prose), strict=True))
    return [
        Candidates(
            batch,
            number,
            options,
            articles,
            list(compress(range(len(articles)), is_prose)),
            briefs[number] if briefs else Brief(),
        )
        for number, (articles, is_prose) in rows
    ]
