"""The quantities that several of the learned ranker's features are made from, each computed once and on demand.

Some arrays have a value for each sentence. Others have one for each entry of a sparse table of counts, which is a
sentence and one of its distinct terms. «پل باز شد. پل نو است.» has the entries (0, پل), (0, باز), (1, پل) and (1, نو).
`term_is_new` is then true, true, false, true, and `term_sentences` is 2, 1, 2, 1.
"""

from functools import cached_property

import numpy as np

from persum_tools.core.arrays import Bools, Floats, Ints, bounds_from, changes, pair_keys, split_keys, totals
from persum_tools.core.words import Words, ngrams
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.surface import Surface, contains
from persum_tools.vectors.counts import Counts, count

Values = Floats | Ints | Bools
# Weights are multiplied by this to be added as whole numbers.
_FIXED_POINT = 2**24


class Measures:
    """A batch's measures. An article is a document, or one member of a group."""

    def __init__(self, batch: Batch) -> None:
        self.batch, self.surface = batch, Surface(batch)

    def article_sums(self, values: Values) -> Floats:
        """Give each sentence the sum of the values over its article."""
        return totals(self.batch.sources, values, 0)[self.batch.sources]

    def article_means(self, values: Values) -> Floats:
        """Give each sentence the mean of the values over its article."""
        return self.article_sums(values) / self.article_sizes

    def sums_before(self, values: Ints | Bools) -> Ints:
        """Give each sentence the sum of the values over the earlier sentences of its article."""
        return _sums_before(values, self.batch.sources)

    @cached_property
    def article_sizes(self) -> Ints:
        """How many sentences each sentence's article has."""
        return np.bincount(self.batch.sources)[self.batch.sources]

    @cached_property
    def document_sizes(self) -> Ints:
        """How many sentences each sentence's document has."""
        return np.diff(self.batch.bounds)[self.batch.owners]

    @cached_property
    def opens_article(self) -> Bools:
        return self.batch.source_positions == 0

    @cached_property
    def article_counts(self) -> Floats:
        """How many articles the sentence's document has."""
        return self.batch.document_sums(self.opens_article)

    @cached_property
    def has_groups(self) -> bool:
        return bool((self.article_counts > 1).any())

    @cached_property
    def bigram_counts(self) -> Ints:
        """Each sentence's distinct bigrams."""
        return np.diff(self.bigrams.row_bounds)

    @cached_property
    def is_content(self) -> Bools:
        return ~self.batch.is_furniture

    @cached_property
    def place(self) -> Ints:
        """Furniture takes up no place: the sentence after a breadcrumb is still the first."""
        return self.sums_before(self.is_content)

    @cached_property
    def content_sentences(self) -> Floats:
        """How many sentences of each sentence's article are no furniture."""
        return self.article_sums(self.is_content)

    def words_among(self, wanted: list[str]) -> Floats:
        """Count how many of each sentence's words are among these folded words."""
        return self.surface.count(self._marked(wanted)[self.batch.words.ids])

    def opens_with(self, wanted: list[str]) -> Bools:
        """Tell which sentences open with one of these folded words."""
        words = self.batch.words
        return self._marked(wanted)[np.append(words.ids, -1)[np.where(words.lengths > 0, words.bounds[:-1], -1)]]

    def _marked(self, wanted: list[str]) -> Bools:
        """Give a flag for each word number of the batch, set for the wanted words. A last flag stands for no word."""
        numbers = self._word_numbers
        marked = np.zeros(len(numbers) + 1, bool)
        marked[[numbers[word] for word in wanted if word in numbers]] = True
        return marked

    @cached_property
    def _word_numbers(self) -> dict[str, int]:
        vocabulary = self.batch.words.vocabulary
        return dict(zip(vocabulary, range(len(vocabulary)), strict=True))

    @cached_property
    def tfidf(self) -> Counts:
        assert isinstance(self.batch.vectors, Counts)
        return self.batch.vectors

    @cached_property
    def idf(self) -> Floats:
        """The inverse document frequency of each entry of `terms`."""
        return self.tfidf.values / self.terms.values

    @cached_property
    def information(self) -> Floats:
        """The summed IDF of each sentence's distinct terms."""
        return self.terms.row_sums(self.idf)

    @cached_property
    def is_lead(self) -> Bools:
        """Whether a sentence is the first of its article that is no furniture."""
        return self.is_content & (self.place == 0)

    @cached_property
    def term_is_in_lead(self) -> Bools:
        """For each entry of `terms`, whether the article's lead has the term."""
        return self.terms.column_sums(self.is_lead[self.terms.rows]) > 0

    @cached_property
    def information_shared_with_lead(self) -> Floats:
        """The summed IDF of the terms that a sentence shares with its lead, and 0 for the lead itself."""
        return self.terms.row_sums(self.idf * self.term_is_in_lead) * ~self.is_lead

    @cached_property
    def unit(self) -> Counts:
        """The TF-IDF vectors at length 1, so that their products are cosines."""
        return self.tfidf.unit()

    @cached_property
    def terms(self) -> Counts:
        """Term counts with columns of its own for each article. Its entries are those of `unit`."""
        return self._by_article(self.batch.counts)

    @cached_property
    def term_is_new(self) -> Bools:
        """For each entry of `terms`, whether no earlier sentence of the article has the term."""
        return _opens_column(self.terms)

    @cached_property
    def term_sentences(self) -> Floats:
        """How many of the article's sentences have the term."""
        return self.terms.column_sums(np.ones(len(self.terms.rows)))

    def likeness(self, counts: Counts, importance: Values | None = None) -> Floats:
        """Give the sum of each sentence's cosines with the other sentences, each times its `importance`.

        The others are those of its article if `counts` is `terms`, and of its whole document if it is `unit`.
        """
        weights = self.unit.values
        own = weights if importance is None else weights * importance[counts.rows]
        return counts.row_sums(weights * (counts.column_sums(own) - own)).clip(0)

    @cached_property
    def likeness_to_article(self) -> Floats:
        """The sum of each sentence's cosines with the other sentences of its article."""
        return self.likeness(self.terms)

    @cached_property
    def likeness_to_earlier(self) -> Floats:
        """The sum of each sentence's cosines with the earlier sentences of its article."""
        columns, weights = self.terms.columns, self.unit.values
        sorted_columns, order = split_keys(np.sort(pair_keys(columns, np.arange(len(columns)))))
        earlier = np.empty(len(columns))
        # Whole numbers add up exactly, so that one document's sums cannot round another's.
        earlier[order] = _sums_before((weights[order] * _FIXED_POINT).astype(np.int64), sorted_columns) / _FIXED_POINT
        return self.terms.row_sums(weights * earlier)

    @cached_property
    def title_sizes(self) -> Ints:
        """How many terms the title of each sentence's article has."""
        return self.batch.title_terms.lengths[self.batch.sources]

    @cached_property
    def _word_pairs(self) -> Words:
        return ngrams(self.batch.words, 2)

    @cached_property
    def title_bigram_matches(self) -> Ints:
        """How many of the sentence's bigrams its title has."""
        ours, theirs = self._word_pairs, ngrams(self.batch.title_words, 2)
        kinds = len(self.batch.words.vocabulary) ** 2
        shared = contains(theirs.owners * kinds + theirs.ids, self.batch.sources[ours.owners] * kinds + ours.ids)
        return np.bincount(ours.owners[shared], minlength=self.batch.size)

    @cached_property
    def document_bigrams(self) -> Counts:
        return count(self._word_pairs, self.batch.bounds)

    @cached_property
    def bigrams(self) -> Counts:
        """The same entries, with columns of its own for each article."""
        return self._by_article(self.document_bigrams)

    @cached_property
    def bigram_is_new(self) -> Bools:
        return _opens_column(self.bigrams)

    @cached_property
    def bigram_sentences(self) -> Floats:
        """How many of the article's sentences have the bigram."""
        return self.bigrams.column_sums(np.ones(len(self.bigrams.rows)))

    @cached_property
    def bigram_articles(self) -> Floats:
        """For each entry of `bigrams`, how many articles of the document have the word pair."""
        return self.document_bigrams.column_sums(self.bigram_is_new)

    def _by_article(self, counts: Counts) -> Counts:
        """Give the same entries with columns of their own for each article, and not only for each document."""
        if not self.has_groups:
            return counts
        starts = np.append(np.flatnonzero(self.opens_article), self.batch.size)
        return count(Words([], counts.columns, counts.row_bounds), starts).weighted(counts.values)


def _opens_column(counts: Counts) -> Bools:
    """Whether an entry is its column's first. Columns are numbered in reading order."""
    return changes(np.maximum.accumulate(counts.columns))


def _sums_before(values: Ints | Bools, groups: Ints) -> Ints:
    """The sum of the earlier values of the same group. Groups are numbered in order, with no gaps."""
    running = bounds_from(values)[:-1]
    return running - running[changes(groups)][groups]
