"""The learned ranker's view of a sentence. All of it comes from the text and its titles, in linear time."""

from collections.abc import Iterator

import numpy as np

from persum_tools.arrays import Bools, Floats, Ints, bounds_from, changes, maxima, share, totals
from persum_tools.persian.words import Words, ngrams
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.centrality import random_walk
from persum_tools.ranking.counts import Counts, count
from persum_tools.ranking.surface import Surface, contains, renumbered

Features = Iterator[tuple[str, Floats | Ints | Bools]]

_OPENINGS = {
    "pronoun": "وی او ایشان",
    "pointer": "این آن همین چنین اینها آنها آنان",
    "connective": "اما ولی البته همچنین و بنابراین لذا پس زیرا چون اگر یعنی ضمن سپس حال",
    "first_person": "من ما شما",
}
_WORD_KINDS = {
    "speech": "گفت افزود اظهار تصریح خاطرنشان بیان تاکید ادامه اشاره یادآور",
    "news": "خبر اعلام امروز",
    "source": "گزارش خبرگزاری خبرنگار نقل",
    "personal": "من ما شما میکنم میکنیم هستم هستیم داریم دارم کنید کنیم کردیم کردم",
    "signpost": "مطلب مقاله بخش بخوانید همراه آشنا معرفی",
}


def describe(batch: Batch) -> dict[str, Floats | Ints | Bools]:
    surface = Surface(batch)
    parts = (_place, _form, _vocabulary, _title, _centrality, _repetition)
    features = dict(feature for part in parts for feature in part(batch, surface))
    return features | dict(_context(batch, features))


def _place(batch: Batch, surface: Surface) -> Features:
    """Furniture takes up no place: the sentence after a breadcrumb is still the first."""
    is_content = ~batch.is_furniture
    place = _before(is_content, batch.sources)
    size = _source_sums(batch, is_content)
    yield "place", np.log1p(place)
    yield "is_first", place == 0
    yield "is_second", place == 1
    yield "is_third", place == 2
    yield "is_last", place == size - 1
    yield "relative_place", share(place, size)
    yield "words_before", np.log1p(_before(surface.lengths * is_content, batch.sources) / 20)
    yield "article_sentences", np.log1p(size)
    yield "article_words", np.log1p(_source_sums(batch, surface.lengths))
    opens = batch.opens_paragraph
    yield "opens_paragraph", opens
    yield "ends_paragraph", np.roll(opens, -1)
    yield "paragraph", np.log1p(_before(np.roll(opens, -1) & is_content, batch.sources))
    yield "paragraph_sentences", np.log1p(share(size, _source_sums(batch, opens)))
    yield "articles", np.log(batch.document_sums(batch.source_positions == 0))


def _form(batch: Batch, surface: Surface) -> Features:
    length = np.log1p(surface.lengths)
    yield "length", length
    yield "is_short", np.maximum(0, 2.5 - length)
    yield "usual_length", _source_means(batch, length)
    yield "ends_in_stop", batch.endings == "."
    yield "ends_in_colon", batch.endings == ":"
    for kind in ("quotes", "colons", "questions", "parentheses"):
        yield kind, np.log1p(surface.marks[kind])
    yield "commas", surface.per_word(surface.marks["commas"])
    yield "numbers", np.sqrt(surface.per_word(surface.numbers))
    yield "english", np.sqrt(surface.per_word(surface.english_words))


def _vocabulary(batch: Batch, surface: Surface) -> Features:
    words = batch.words
    firsts = np.append(words.ids, -1)[np.where(words.lengths > 0, words.bounds[:-1], -1)]
    numbers = dict(zip(words.vocabulary, range(len(words.vocabulary)), strict=True))

    def table(written: str) -> Bools:
        found = np.zeros(len(numbers) + 1, bool)
        found[[numbers[word] for word in written.replace("آ", "ا").split() if word in numbers]] = True
        return found

    for kind, written in _OPENINGS.items():
        yield f"opens_with_{kind}", table(written)[firsts]
    for kind, written in _WORD_KINDS.items():
        found = surface.count(table(written)[words.ids])
        yield f"{kind}_words", np.log1p(found)
        yield f"article_{kind}_words", np.sqrt(_source_means(batch, found))
    yield "content_words", surface.per_word(batch.terms.lengths)
    yield "rarity", share(_tfidf(batch).row_sums(_tfidf(batch).values), batch.terms.lengths)


def _title(batch: Batch, surface: Surface) -> Features:
    counts, title, in_title = batch.counts, surface.title_terms, surface.in_title
    idf = _tfidf(batch).values / counts.values
    title_size = title.lengths[batch.sources]
    yield "has_title", title_size > 0
    yield "title_length", np.log1p(title_size)
    covered = share(counts.row_sums(in_title), title_size)
    yield "title_covered", covered
    yield "title_weight", np.sqrt(counts.row_sums(in_title * _unit(batch).values ** 2))
    yield "title_rare_words", np.log1p(counts.row_sums(in_title * idf) / 4)
    yield "title_first_met", share(counts.row_sums(in_title & _is_first(_by_source(batch))), title_size)
    words, title_words = batch.words, renumbered(surface.titles, batch.words.vocabulary)
    base = len(title_words.vocabulary)
    ours, theirs = (ngrams(Words(title_words.vocabulary, own.ids, own.bounds), 2) for own in (words, title_words))
    shared = contains(theirs.owners * base**2 + theirs.ids, batch.sources[ours.owners] * base**2 + ours.ids)
    matches = np.bincount(ours.owners[shared], minlength=batch.size)
    yield "title_bigrams", np.minimum(1, share(matches, theirs.lengths[batch.sources]))
    yield "bigrams_in_title", surface.per_word(matches)
    titled = (
        counts.column_sums(in_title & _is_first(_by_source(batch)))
        / batch.document_sums(batch.source_positions == 0)[counts.rows]
    )
    yield "in_all_titles", counts.row_sums(titled * _unit(batch).values)


def _centrality(batch: Batch, surface: Surface) -> Features:
    unit, local = _unit(batch), _by_source(batch)
    weights, rows = unit.values, unit.rows
    place = _before(~batch.is_furniture, batch.sources)
    size, document_size = _source_sums(batch, np.ones(batch.size)), np.diff(batch.bounds)[batch.owners]

    def likeness(counts: Counts, importance: Floats) -> Floats:
        """The sum of a sentence's cosines with the others, each weighted by its importance."""
        own = weights * importance[rows]
        return counts.row_sums(weights * (counts.column_sums(own) - own)).clip(0)

    to_article = likeness(local, np.ones(batch.size))
    to_earlier = local.row_sums(weights * _earlier_in_column(local, weights))
    to_document = likeness(unit, np.ones(batch.size))
    yield "like_article", np.sqrt(share(to_article, size - 1))
    yield "like_earlier", np.sqrt(share(to_earlier, place))
    yield "like_later", np.log1p((to_article - to_earlier).clip(0))
    yield "like_lead", likeness(local, 1.0 * (place == 0))
    yield "like_opening", np.log1p(likeness(local, 1 / (1.0 + place)))
    yield "like_other_articles", np.sqrt(share((to_document - to_article).clip(0), document_size - size))
    yield "like_all_leads", likeness(unit, 1.0 * (place == 0)) / batch.document_sums(batch.source_positions == 0)
    yield "pagerank", np.log(0.1 + document_size * random_walk(batch, 1 / (1.0 + place), tolerance=1e-3))
    yield "new_terms", local.row_sums(weights**2 * _is_first(local))
    yield "introduces", np.log1p(local.row_sums(weights * _is_first(local) * np.log(local.column_sums(local.values))))
    frequency = local.column_sums(np.ones(len(rows)))
    yield "lone_terms", local.row_sums(weights**2 * (frequency == 1))
    yield "term_frequency", share(local.row_sums(np.log(frequency)), np.diff(local.row_bounds))


def _repetition(batch: Batch, surface: Surface) -> Features:
    """How often a sentence's bigrams recur, in its article and in the others."""
    bigrams = count(ngrams(batch.words, 2), batch.bounds)
    sizes = np.diff(bigrams.row_bounds)
    local = _split_by_source(batch, bigrams)
    in_article, is_first = local.column_sums(np.ones(len(local.rows))), _is_first(local)
    articles = bigrams.column_sums(is_first)
    early = 1 / (1.0 + _before(~batch.is_furniture, batch.sources)[bigrams.rows])
    yield "bigrams_repeated", share(local.row_sums(in_article > 1), sizes)
    yield "bigram_frequency", share(local.row_sums(np.log(in_article)), sizes)
    yield "bigrams_said_before", share(local.row_sums(~is_first), sizes)
    yield "bigrams_shared", share(local.row_sums(articles > 1), sizes)
    yield "bigram_articles", share(local.row_sums(np.log(articles)), sizes)
    yield "bigrams_early", share(local.row_sums(np.log1p(bigrams.column_sums(early) - early)), sizes)


def _context(batch: Batch, features: dict[str, Floats | Ints | Bools]) -> Features:
    """A sentence against the best of its article, and beside its neighbours."""
    sources, articles = batch.sources, int(batch.sources.max(initial=-1)) + 1
    for name in ("title_covered", "title_weight", "title_bigrams", "like_article", "introduces", "bigram_frequency"):
        values = features[name].astype(np.float64)
        best = maxima(sources, values, articles)[sources]
        yield f"{name}_of_best", share(values, best)
        yield f"best_{name}", best
    opens = batch.source_positions == 0
    for name in ("title_covered", "length", "ends_in_stop"):
        yield f"previous_{name}", np.roll(features[name], 1) * ~opens
        yield f"next_{name}", np.roll(features[name], -1) * ~np.roll(opens, -1)
    for name in ("title_covered", "source_words", "ends_in_stop", "length"):
        yield f"lead_{name}", _source_sums(batch, features[name] * features["is_first"] * ~batch.is_furniture)
    for name in ("like_other_articles", "ends_in_stop", "numbers"):
        yield f"article_{name}", _source_means(batch, features[name])


def _tfidf(batch: Batch) -> Counts:
    assert isinstance(batch.vectors, Counts)
    return batch.vectors


def _unit(batch: Batch) -> Counts:
    return batch.once("unit rows", _tfidf(batch).unit)


def _by_source(batch: Batch) -> Counts:
    return batch.once("counts by source", lambda: _split_by_source(batch, batch.counts))


def _split_by_source(batch: Batch, counts: Counts) -> Counts:
    """The same entries, with columns of its own for each article."""
    if np.array_equal(changes(batch.sources), changes(batch.owners)):
        return counts
    starts = np.append(np.flatnonzero(changes(batch.sources)), batch.size)
    return count(Words([], counts.columns, counts.row_bounds), starts).weighted(counts.values)


def _is_first(counts: Counts) -> Bools:
    """Whether an entry is its column's first. Columns are numbered in reading order."""
    return changes(np.maximum.accumulate(counts.columns))


def _earlier_in_column(counts: Counts, values: Floats) -> Floats:
    order = np.sort(counts.columns << 32 | np.arange(len(values))) & 0xFFFFFFFF
    earlier = np.empty(len(values))
    # Whole numbers add up exactly, so that one document's sums cannot round another's.
    earlier[order] = _before((values[order] * 2**24).astype(np.int64), counts.columns[order]) / 2**24
    return earlier


def _before(values: Ints | Bools, groups: Ints) -> Ints:
    """The sum of the earlier values of the same group. Groups are numbered in order, with no gaps."""
    running = bounds_from(values)[:-1]
    return running - running[changes(groups)][groups]


def _source_sums(batch: Batch, values: Floats | Ints | Bools) -> Floats:
    return totals(batch.sources, values, 0)[batch.sources]


def _source_means(batch: Batch, values: Floats | Ints | Bools) -> Floats:
    return _source_sums(batch, values) / np.bincount(batch.sources)[batch.sources]
