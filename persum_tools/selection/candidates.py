"""The lines that one document offers a selector. A sentence is read only when its lines are first asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress

from persum_tools.core.brief import Brief
from persum_tools.core.document import Excerpt, Piece
from persum_tools.core.patterns import lazy
from persum_tools.core.text import count_words
from persum_tools.persian.lexicon import respell, word_set
from persum_tools.persian.shortening.lines import Article, Line, content_words, lines_of, states_a_fact
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned.genres import Genre, clause_openings, genres_of
from persum_tools.ranking.learned.structure import structure_of
from persum_tools.selection.options import SelectOptions
from persum_tools.selection.redundancy import Redundancy

_NO_WISHES = Brief()
# A number such as «۵-۲», which already tells its clause.
_SUBCLAUSE_NUMBER = lazy(r"\d+ ?[-–./] ?\d")


class Candidates:
    """One document of a batch, with its sentences' lines and what the summary has said so far."""

    def __init__(self, batch: Batch, number: int, options: SelectOptions, brief: Brief) -> None:
        self.document = batch.documents[number]
        self.texts = batch.sentences[number].texts
        self.brief = brief
        self._batch = batch
        self._number = number
        self._options = options
        self._lines: dict[int, list[Line]] = {}
        self._facts: dict[int, frozenset[str]] = {}

    @cached_property
    def prose(self) -> list[int]:
        """The numbers of the sentences that are text, and no heading, furniture or apparatus."""
        return list(compress(range(len(self.texts)), structure_of(self._batch).is_prose[self._rows].tolist()))

    @cached_property
    def redundancy(self) -> Redundancy:
        """What would be a repeat. At first that is only what the brief says the reader has had."""
        redundancy = Redundancy(self._batch, self._number, self._options)
        for line in self.brief.already_said:
            redundancy.add_words(content_words(respell(line)))
        return redundancy

    def article_of(self, sentence: int) -> Article:
        """Give the article or section that a sentence of the prose is in."""
        return self._articles[sentence]

    def lines_of(self, sentence: int) -> list[Line]:
        """Give the lines in which a sentence of the prose may be quoted, the fullest first. There may be none."""
        if sentence not in self._lines:
            lines = lines_of(self._articles[sentence], sentence, whole=self._options.whole_sentences)
            if self._genre is Genre.CONTRACT and not self._options.whole_sentences:
                lines = list(map(self._with_clause_number, lines))
            self._lines[sentence] = lines
        return self._lines[sentence]

    def line_with(self, excerpt: Excerpt) -> Line | None:
        """Give the line that has this excerpt, or None if the excerpt was made in another way."""
        sentence = excerpt[-1][0]
        lines = self.lines_of(sentence) if sentence in self.prose else []
        return next((line for line in lines if line.excerpt == excerpt), None)

    def facts_of(self, sentence: int) -> frozenset[str]:
        """Give the content words of what a sentence with lines says, without its speaker and occasion."""
        if sentence not in self._facts:
            statement = self.lines_of(sentence)[0].statement
            self._facts[sentence] = content_words(statement) if states_a_fact(statement) else frozenset()
        return self._facts[sentence]

    def needs_of(self, sentence: int) -> int | None:
        """Give the earlier sentence without which none of this one's lines can come, if there is one."""
        needed = None
        for line in self.lines_of(sentence):
            if line.stands_alone:
                return None
            needed = line.needs if needed is None else needed
        return needed

    def is_new(self, sentence: int) -> bool:
        """Tell whether a sentence has lines, and says something that the summary has not said."""
        return bool(self.lines_of(sentence)) and self.redundancy.allows(sentence, self.facts_of(sentence))

    def mark_as_said(self, sentence: int) -> None:
        """Rule out whatever would repeat this sentence."""
        self.redundancy.add(sentence, self.facts_of(sentence))

    def _with_clause_number(self, line: Line) -> Line:
        """Give a contract's line with the number of its clause before it, unless it has a number of its own."""
        opening = self._clause_openings[line.sentence]
        if opening is None or opening[0] == line.sentence or _SUBCLAUSE_NUMBER.match(self.texts[line.sentence]):
            return line
        sentence, start, end = opening
        words = line.words + count_words(self.texts[sentence][start:end])
        return replace(line, excerpt=(opening, *line.excerpt), words=words)

    @property
    def _genre(self) -> Genre | None:
        return genres_of(self._batch)[self._number]

    @property
    def _rows(self) -> slice:
        """Where the document's sentences lie in the batch's arrays."""
        return slice(self._batch.bounds[self._number], self._batch.bounds[self._number + 1])

    @cached_property
    def _clause_openings(self) -> list[Piece | None]:
        return clause_openings(self.texts)

    @cached_property
    def _articles(self) -> dict[int, Article]:
        """Each sentence's article.

        The batch keeps the latest document's, so that finding its speakers need not read its sentences again. To keep
        every document's would make a run a twentieth slower, since they would crowd the processor's cache.
        """
        latest: dict[int, dict[int, Article]] = self._batch.once("latest articles", dict)
        if self._number not in latest:
            latest.clear()
            latest[self._number] = self._find_articles()
        return latest[self._number]

    def _find_articles(self) -> dict[int, Article]:
        article_numbers = structure_of(self._batch).articles[self._rows].tolist()
        members: dict[int, list[int]] = {}
        for sentence in self.prose:
            members.setdefault(article_numbers[sentence], []).append(sentence)
        opens_paragraph = self._batch.opens_paragraph[self._rows].tolist()
        own_names = word_set(self._genre.value) if self._genre else frozenset()
        articles: dict[int, Article] = {}
        for sentences in members.values():
            articles |= dict.fromkeys(sentences, Article(self.texts, opens_paragraph, sentences, own_names=own_names))
        return articles


def candidates_of(batch: Batch, options: SelectOptions, briefs: Sequence[Brief] = ()) -> Iterator[Candidates]:
    """Yield each document's candidates. `briefs` has one for each document, or is empty."""
    for number in range(len(batch.documents)):
        yield Candidates(batch, number, options, briefs[number] if briefs else _NO_WISHES)
