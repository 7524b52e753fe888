"""The learned ranker's view of a sentence. All of it comes from the text and its titles, in linear time.

A feature is a function that gives a number for every sentence of a batch, and a row of `FEATURES`. Under the title
«پل تازه باز شد», the sentence «پل امروز باز شد.» has `title_covered` 2/3, since it has two of the title's three terms.
If it comes second, its `place` is log(1 + 1). experiments/feature_sets.py says which features are trained on.

A weights file names its features, so one may be added here, but never removed or redefined.
"""

from collections.abc import Callable, Collection
from functools import partial

import numpy as np

from persum_tools.core.arrays import Floats, divide, maxima
from persum_tools.persian.folding import fold
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.centrality import random_walk
from persum_tools.ranking.learned.measures import Measures, Values

# These lists are part of their features' definitions, so they stand here, in folded spelling, and not in the lexicon.
# Words with which a sentence may open, by kind.
_OPENINGS = {
    "pronoun": "وی او ایشان",
    "pointer": "این ان همین چنین اینها انها انان",
    "connective": "اما ولی البته همچنین و بنابراین لذا پس زیرا چون اگر یعنی ضمن سپس حال",
    "first_person": "من ما شما",
}
# Words that are counted anywhere in a sentence, by kind.
_WORD_KINDS = {
    "speech": "گفت افزود اظهار تصریح خاطرنشان بیان تاکید ادامه اشاره یاداور",
    "news": "خبر اعلام امروز",
    "source": "گزارش خبرگزاری خبرنگار نقل",
    "personal": "من ما شما میکنم میکنیم هستم هستیم داریم دارم کنید کنیم کردیم کردم",
    "signpost": "مطلب مقاله بخش بخوانید همراه اشنا معرفی",
}
# No more of a title's words than this are looked for in each sentence.
_LONGEST_TITLE = 30
# A title of no more words than this, such as «بیماری پارکینسون», names a subject and is no headline.
_LONGEST_SUBJECT = 3
# So many letters from its start stand for a word of the title.
_ROOT_LETTERS = 4
# Words that show a byline.
_BYLINE_WORDS = ["گزارش", "خبرنگار"]
# Roles with which a report of someone's words opens.
_ROLES = (
    "رییس معاون مدیر مدیرکل مدیرعامل وزیر سرپرست مسوول دبیر دبیرکل سخنگوی عضو نماینده فرمانده استاندار "
    "فرماندار شهردار امام کارشناس استاد سرمربی مربی بازیکن مهاجم مدافع هافبک"
).split()


class Features(Measures):
    """A batch's features by name, each computed when it is first asked for."""

    def __init__(self, batch: Batch) -> None:
        super().__init__(batch)
        self._computed: dict[str, Values] = {}

    def __getitem__(self, name: str) -> Values:
        if name not in self._computed:
            self._computed[name] = FEATURES[name](self)
        return self._computed[name]

    def table(self, names: Collection[str]) -> Floats:
        """Give the named features, with a row for each sentence and a column for each name."""
        return np.array([self[name] for name in names], np.float64).T


Feature = Callable[[Features], Values]


def _title_rare_words(of: Features) -> Floats:
    """Give the summed IDF of the title's terms that a sentence has, on a logarithmic scale."""
    return np.log1p(of.terms.row_sums(of.surface.in_title * of.idf) / 4)


def _title_rare_covered(of: Features) -> Floats:
    """Give the share of the title's terms that a sentence has, where a term counts more the fewer sentences have it."""
    weights = of.surface.in_title * of.idf / of.term_sentences
    return divide(of.terms.row_sums(weights), of.article_sums(of.terms.row_sums(weights * of.term_is_new)))


def _title_beyond_lead(of: Features) -> Floats:
    """Give the share of the title's terms that a sentence has and the lead lacks."""
    return divide(of.terms.row_sums(of.surface.in_title & ~of.term_is_in_lead), of.title_sizes)


def _title_roots(of: Features) -> Floats:
    """Give the share of the title's words whose first letters a sentence has. This finds a word in another form too."""
    folded = fold([*of.batch.texts, *of.batch.titles]).split("\n")
    sentences, titles = folded[: of.batch.size], folded[of.batch.size :]
    roots = [{word[:_ROOT_LETTERS] for word in title.split()[:_LONGEST_TITLE] if len(word) > 2} for title in titles]
    own_roots = map(roots.__getitem__, of.batch.sources.tolist())
    pairs = zip(sentences, own_roots, strict=True)
    return np.array([sum(map(sentence.__contains__, own)) / max(1, len(own)) for sentence, own in pairs])


def _covers_lead(of: Features) -> Floats:
    """Give the share of the lead's information that a sentence repeats. A fuller wording of the lead has nearly all."""
    return divide(of.information_shared_with_lead, of.article_sums(of.information * of.is_lead))


def _frame_length(of: Features) -> Floats:
    """Give the logarithm of how many words stand before a sentence's first colon, as a speaker and an occasion do."""
    return np.log1p([text.count(" ", 0, text.find(":") + 1) for text in of.batch.texts])


def _title_bigrams(of: Features) -> Floats:
    """Give the share of the title's word pairs that a sentence has."""
    in_title = np.maximum(of.batch.title_words.lengths - 1, 0)[of.batch.sources]
    return np.minimum(1, divide(of.title_bigram_matches, in_title))


def _in_all_titles(of: Features) -> Floats:
    """Give a sentence's weight in terms that its group's titles have, each by the share of articles titled so."""
    titles = of.unit.column_sums(of.surface.in_title & of.term_is_new)
    return of.unit.row_sums(titles / of.article_counts[of.unit.rows] * of.unit.values)


def _like_other_articles(of: Features) -> Floats:
    """Give the root of a sentence's mean cosine with the sentences of its group's other articles."""
    if not of.has_groups:
        return np.zeros(of.batch.size)
    likeness = (of.likeness(of.unit) - of.likeness_to_article).clip(0)
    return np.sqrt(divide(likeness, of.document_sizes - of.article_sizes))


def _pagerank(of: Features) -> Floats:
    """Give the logarithm of a sentence's PageRank, in a walk that restarts near the openings of articles."""
    return np.log(0.1 + of.document_sizes * random_walk(of.batch, 1 / (1.0 + of.place), tolerance=1e-3))


def _introduces(of: Features) -> Floats:
    """Give the weight of the terms that a sentence is first to use, each by how much the article goes on to use it."""
    uses = of.terms.column_sums(of.terms.values)
    return np.log1p(of.terms.row_sums(of.unit.values * of.term_is_new * np.log(uses)))


def _per_bigram(of: Features, values: Values) -> Floats:
    """Give each sentence's mean of values that come one for each of its distinct word pairs."""
    return divide(of.bigrams.row_sums(values), of.bigram_counts)


def _bigrams_early(of: Features) -> Floats:
    """Give how much a sentence's word pairs recur in other sentences, where early ones count more."""
    earliness = 1 / (1.0 + of.place[of.bigrams.rows])
    return _per_bigram(of, np.log1p(of.document_bigrams.column_sums(earliness) - earliness))


def _before_byline(of: Features) -> Values:
    """Tell whether a sentence precedes an early byline. Agencies put «به گزارش …» after their own lead."""
    bylines = (of["has_byline"] > 0) & (of.place <= 2)
    return (of.sums_before(bylines) + bylines == 0) & (of.article_sums(bylines) > 0)


def _marks(kind: str, of: Features) -> Floats:
    return np.log1p(of.surface.marks[kind])


def _opens_with(words: list[str], of: Features) -> Values:
    return of.opens_with(words)


def _words(words: list[str], of: Features) -> Floats:
    return np.log1p(of.words_among(words))


def _article_words(words: list[str], of: Features) -> Floats:
    """Give the root of how many of these words an average sentence of the article has."""
    return np.sqrt(of.article_means(of.words_among(words)))


def _best(name: str, of: Features) -> Floats:
    """Give each sentence the largest value that the named feature has in its article."""
    return maxima(of.batch.sources, of[name], of.batch.size)[of.batch.sources]


def _of_best(name: str, of: Features) -> Floats:
    """Give the named feature as a share of its largest value in the article."""
    return divide(of[name], of[f"best_{name}"])


def _of_headline(name: str, of: Features) -> Values:
    """Give the named feature of the title, or 0 if that is no headline. A subject does not point at the main fact."""
    return of[name] * of["has_headline"]


def _previous(name: str, of: Features) -> Values:
    """Give the named feature of the sentence before, and 0 for an article's first."""
    values = np.asarray(of[name], np.float64)
    return np.concatenate((values[-1:], values[:-1])) * ~of.opens_article


def _next(name: str, of: Features) -> Values:
    """Give the named feature of the sentence after, and 0 for an article's last."""
    values = np.asarray(of[name], np.float64) * ~of.opens_article
    return np.concatenate((values[1:], values[:1]))


def _lead(name: str, of: Features) -> Floats:
    """Give each sentence the named feature of its article's lead."""
    return of.article_sums(of[name] * of.is_lead)


def _article_mean(name: str, of: Features) -> Floats:
    return of.article_means(of[name])


FEATURES: dict[str, Feature] = {
    # Place
    "place": lambda of: np.log1p(of.place),
    "is_first": lambda of: of.place == 0,
    "is_second": lambda of: of.place == 1,
    "is_third": lambda of: of.place == 2,
    "is_last": lambda of: of.place == of.content_sentences - 1,
    "relative_place": lambda of: divide(of.place, of.content_sentences),
    "words_before": lambda of: np.log1p(of.sums_before(of.surface.lengths * of.is_content) / 20),
    "article_sentences": lambda of: np.log1p(of.content_sentences),
    "article_words": lambda of: np.log1p(of.article_sums(of.surface.lengths)),
    "opens_paragraph": lambda of: of.batch.opens_paragraph,
    "ends_paragraph": lambda of: np.roll(of.batch.opens_paragraph, -1),
    "paragraph": lambda of: np.log1p(of.sums_before(np.roll(of.batch.opens_paragraph, -1) & of.is_content)),
    "paragraph_sentences": lambda of: np.log1p(divide(of.content_sentences, of.article_sums(of["opens_paragraph"]))),
    "articles": lambda of: np.log(of.article_counts),
    # Form
    "length": lambda of: np.log1p(of.surface.lengths),
    "is_short": lambda of: np.maximum(0, 2.5 - of["length"]),
    "usual_length": lambda of: of.article_means(of["length"]),
    "ends_in_stop": lambda of: of.batch.endings == ".",
    "ends_in_colon": lambda of: of.batch.endings == ":",
    **{kind: partial(_marks, kind) for kind in ("quotes", "colons", "questions", "parentheses")},
    "commas": lambda of: of.surface.per_word(of.surface.marks["commas"]),
    "numbers": lambda of: np.sqrt(of.surface.per_word(of.surface.numbers)),
    "english": lambda of: np.sqrt(of.surface.per_word(of.surface.english_words)),
    "number_count": lambda of: np.log1p(of.surface.numbers),
    "frame_length": _frame_length,
    # Vocabulary
    "information": lambda of: np.log1p(of.information),
    "new_information": lambda of: np.log1p(of.terms.row_sums(of.idf * of.term_is_new)),
    **{f"opens_with_{kind}": partial(_opens_with, words.split()) for kind, words in _OPENINGS.items()},
    **{f"{kind}_words": partial(_words, words.split()) for kind, words in _WORD_KINDS.items()},
    **{f"article_{kind}_words": partial(_article_words, words.split()) for kind, words in _WORD_KINDS.items()},
    "opens_with_role": lambda of: of.opens_with(_ROLES),
    "has_byline": lambda of: of.words_among(_BYLINE_WORDS) > 0,
    "before_byline": _before_byline,
    "content_words": lambda of: of.surface.per_word(of.batch.terms.lengths),
    "rarity": lambda of: divide(of.tfidf.row_sums(of.tfidf.values), of.batch.terms.lengths),
    # The title
    "has_title": lambda of: of.title_sizes > 0,
    "has_headline": lambda of: of.batch.title_words.lengths[of.batch.sources] > _LONGEST_SUBJECT,
    "title_length": lambda of: np.log1p(of.title_sizes),
    "title_covered": lambda of: divide(of.terms.row_sums(of.surface.in_title), of.title_sizes),
    "title_weight": lambda of: np.sqrt(of.unit.row_sums(of.surface.in_title * of.unit.values**2)),
    "title_rare_words": _title_rare_words,
    "title_rare_covered": _title_rare_covered,
    "title_beyond_lead": _title_beyond_lead,
    "title_roots": _title_roots,
    "title_first_met": lambda of: divide(of.terms.row_sums(of.surface.in_title & of.term_is_new), of.title_sizes),
    "title_bigrams": _title_bigrams,
    "bigrams_in_title": lambda of: of.surface.per_word(of.title_bigram_matches),
    "in_all_titles": _in_all_titles,
    # Likeness to other sentences
    "like_article": lambda of: np.sqrt(divide(of.likeness_to_article, of.article_sizes - 1)),
    "like_earlier": lambda of: np.sqrt(divide(of.likeness_to_earlier, of.place)),
    "like_later": lambda of: np.log1p((of.likeness_to_article - of.likeness_to_earlier).clip(0)),
    "like_lead": lambda of: of.likeness(of.terms, of["is_first"]),
    "covers_lead": _covers_lead,
    "within_lead": lambda of: divide(of.information_shared_with_lead, of.information),
    "like_opening": lambda of: np.log1p(of.likeness(of.terms, 1 / (1.0 + of.place))),
    "like_other_articles": _like_other_articles,
    "like_all_leads": lambda of: of.likeness(of.unit, of["is_first"]) / of.article_counts,
    "pagerank": _pagerank,
    "new_terms": lambda of: of.terms.row_sums(of.unit.values**2 * of.term_is_new),
    "introduces": _introduces,
    "lone_terms": lambda of: of.terms.row_sums(of.unit.values**2 * (of.term_sentences == 1)),
    "term_frequency": lambda of: divide(of.terms.row_sums(np.log(of.term_sentences)), np.diff(of.terms.row_bounds)),
    # How often its bigrams recur, in its article and in the others
    "bigrams_repeated": lambda of: _per_bigram(of, of.bigram_sentences > 1),
    "bigram_frequency": lambda of: _per_bigram(of, np.log(of.bigram_sentences)),
    "bigrams_said_before": lambda of: _per_bigram(of, ~of.bigram_is_new),
    "bigrams_shared": lambda of: _per_bigram(of, of.bigram_articles > 1),
    "bigram_articles": lambda of: _per_bigram(of, np.log(of.bigram_articles)),
    "bigrams_early": _bigrams_early,
}

# The features that are also given as a share of the article's best.
_COMPARED_WITH_BEST = (
    "title_covered title_weight title_bigrams title_roots title_rare_covered like_article covers_lead introduces "
    "bigram_frequency number_count"
).split()

# Other features seen in context: against the article's best, in the neighbours, in the lead, and on average.
for _name in _COMPARED_WITH_BEST:
    FEATURES |= {f"{_name}_of_best": partial(_of_best, _name), f"best_{_name}": partial(_best, _name)}
for _name in ("title_covered", "length", "ends_in_stop"):
    FEATURES |= {f"previous_{_name}": partial(_previous, _name), f"next_{_name}": partial(_next, _name)}
for _name in ("title_covered", "source_words", "ends_in_stop", "length"):
    FEATURES[f"lead_{_name}"] = partial(_lead, _name)
for _name in ("like_other_articles", "ends_in_stop", "numbers"):
    FEATURES[f"article_{_name}"] = partial(_article_mean, _name)

# Each feature of a title again, for headlines only. So `headline_covered` is `title_covered`, or else 0.
for _name in [name for name in FEATURES if "title_" in name]:
    FEATURES[_name.replace("title_", "headline_")] = partial(_of_headline, _name)
