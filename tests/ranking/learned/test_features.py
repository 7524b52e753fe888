"""Every feature of a small worked group, against a plain and slow definition."""

from collections import Counter
from itertools import pairwise
from math import log, log1p, sqrt
from statistics import fmean

import numpy as np
import pytest

from persum_tools import summarize_records
from persum_tools.core.document import Document
from persum_tools.persian.tokenizing import tokenize
from persum_tools.pipeline.preparing import split
from persum_tools.ranking.batch import Batch
from persum_tools.ranking.learned.features import FEATURES, Features
from persum_tools.stories.groups import GroupOptions, merge
from persum_tools.vectors.corpus_model import load_model
from persum_tools.vectors.weighting import TermOptions

# Model-written. Each article is a title and paragraphs of sentences.
ARTICLES = [
    (
        "پل تازه رشت باز شد",
        [
            ["جامعه > شهری"],
            ["به گزارش خبرنگار ما، پل تازه رشت امروز باز شد.", "شهردار رشت گفت: پل تازه ۳۰۰ متر (یک رکورد) است."],
            ["وی افزود: ما «پل دوم» را هم می‌سازیم، اما کی؟", "این پل با GPS پایش می‌شود و پل دوم نه."],
            ["اما بخوانید:"],
        ],
    ),
    (
        "راهبندان رشت کم شد و شهردار خشنود است",
        [["راهبندان رشت با پل تازه رشت کم شد.", "ما راهبندان را سنجیدیم."], ["شهردار رشت خشنود است."]],
    ),
]
WORD_LISTS = {
    "speech": {"گفت", "افزود"},
    "news": {"امروز"},
    "source": {"گزارش", "خبرنگار"},
    "personal": {"ما"},
    "signpost": {"بخوانید"},
}
OPENINGS = {"pronoun": "وی", "pointer": "این", "connective": "اما", "first_person": "ما"}
MARKS = {"quotes": "«»", "colons": ":", "questions": "؟", "parentheses": "()"}


class Text:
    def __init__(self, text, article=None, paragraph=None):
        self.text, self.article, self.paragraph = text, article, paragraph
        (self.words,) = tokenize([text]).lists()
        self.terms = Counter(*TermOptions().terms(tokenize([text])).lists())
        self.bigrams = set(pairwise(self.words))
        self.idf = dict(zip(self.terms, load_model().idf(list(self.terms), stem=True), strict=True))
        self.tfidf = {term: count * self.idf[term] for term, count in self.terms.items()}
        self.unit = {term: weight / np.linalg.norm(list(self.tfidf.values())) for term, weight in self.tfidf.items()}
        self.is_content = ">" not in text

    def cosine(self, other):
        return 0 if other is self else sum(weight * other.unit.get(term, 0) for term, weight in self.unit.items())


TITLES = [Text(title) for title, _ in ARTICLES]
ALL = [
    Text(sentence, article, paragraph)
    for article, (_, paragraphs) in enumerate(ARTICLES)
    for paragraph, sentences in enumerate(paragraphs)
    for sentence in sentences
]


def ratio(part, whole):
    return part / whole if whole else 0


def article_of(one):
    return [other for other in ALL if other.article == one.article]


def before(one):
    return article_of(one)[: article_of(one).index(one)]


def after(one):
    return article_of(one)[len(before(one)) + 1 :]


def place(one):
    return sum(other.is_content for other in before(one))


def ends_paragraph(one):
    return all(other.paragraph != one.paragraph for other in after(one))


def pagerank():
    weights = np.array([[one.cosine(other) for other in ALL] for one in ALL])
    steps = weights / np.maximum(weights.sum(axis=0), 1e-12)
    visits = np.linalg.solve(np.eye(len(ALL)) - 0.85 * steps, [1 / (1 + place(one)) for one in ALL])
    return visits / visits.sum()


def place_and_form(one):
    article, size = article_of(one), len(one.words)
    content = sum(other.is_content for other in article)
    return {
        "place": log1p(place(one)),
        "is_first": place(one) == 0,
        "is_second": place(one) == 1,
        "is_third": place(one) == 2,
        "is_last": place(one) == content - 1,
        "relative_place": place(one) / content,
        "words_before": log1p(sum(len(other.words) for other in before(one) if other.is_content) / 20),
        "article_sentences": log1p(content),
        "article_words": log1p(sum(len(other.words) for other in article)),
        "opens_paragraph": all(other.paragraph != one.paragraph for other in before(one)),
        "ends_paragraph": ends_paragraph(one),
        "paragraph": log1p(sum(ends_paragraph(other) for other in before(one) if other.is_content)),
        "paragraph_sentences": log1p(content / len(ARTICLES[one.article][1])),
        "articles": log(len(ARTICLES)),
        "length": log1p(size),
        "is_short": max(0, 2.5 - log1p(size)),
        "usual_length": fmean(log1p(len(other.words)) for other in article),
        "ends_in_stop": one.text.endswith("."),
        "ends_in_colon": one.text.endswith(":"),
        **{kind: log1p(sum(map(one.text.count, marks))) for kind, marks in MARKS.items()},
        "number_count": log1p(sum(word.isdigit() for word in one.words)),
        "frame_length": log1p(len(one.text.partition(":")[0].split()) - 1) if ":" in one.text else 0,
        "commas": one.text.count("،") / size,
        "numbers": sqrt(sum(word.isdigit() for word in one.words) / size),
        "english": sqrt(sum(word.isascii() and word.isalpha() for word in one.words) / size),
        **{f"opens_with_{kind}": one.words[0] == word for kind, word in OPENINGS.items()},
        **{f"{kind}_words": log1p(sum(word in words for word in one.words)) for kind, words in WORD_LISTS.items()},
        **{
            f"article_{kind}_words": sqrt(fmean(sum(word in words for word in other.words) for other in article))
            for kind, words in WORD_LISTS.items()
        },
        "opens_with_role": one.words[0] == "شهردار",
        "has_byline": "گزارش" in one.words,
        "before_byline": any("گزارش" in other.words for other in after(one)),
        "content_words": one.terms.total() / size,
        "rarity": ratio(sum(one.tfidf.values()), one.terms.total()),
    }


def title_and_likeness(one):
    article, title = article_of(one), TITLES[one.article]
    strangers = [other for other in ALL if other not in article]
    shared = one.terms.keys() & title.terms.keys()
    new = one.terms.keys() - {term for other in before(one) for term in other.terms}
    holders = {term: sum(term in other.terms for other in article) for term in one.terms}
    titled = [
        own.terms.keys() & {term for other in ALL if other.article == number for term in other.terms}
        for number, own in enumerate(TITLES)
    ]
    title_bigrams = sum(bigram in title.bigrams for bigram in pairwise(one.words))
    lead = next(other for other in article if other.is_content)
    of_lead = 0 if one is lead else sum(one.idf[term] for term in one.terms if term in lead.terms)
    rarities = {term: title.idf[term] / sum(term in other.terms for other in article) for term in titled[one.article]}
    roots = {word[:4] for word in title.words if len(word) > 2}
    return {
        "information": log1p(sum(one.idf.values())),
        "new_information": log1p(sum(one.idf[term] for term in new)),
        "covers_lead": of_lead / sum(lead.idf.values()),
        "within_lead": ratio(of_lead, sum(one.idf.values())),
        "title_rare_covered": sum(rarities[term] for term in shared) / sum(rarities.values()),
        "title_beyond_lead": len(shared - lead.terms.keys()) / title.terms.total(),
        "title_roots": fmean(root in one.text for root in roots),
        "has_title": True,
        "has_headline": len(title.words) > 3,
        "title_length": log1p(title.terms.total()),
        "title_covered": len(shared) / title.terms.total(),
        "title_weight": sqrt(sum(one.unit[term] ** 2 for term in shared)),
        "title_rare_words": log1p(sum(one.idf[term] for term in shared) / 4),
        "title_first_met": len(shared & new) / title.terms.total(),
        "title_bigrams": min(1, title_bigrams / (len(title.words) - 1)),
        "bigrams_in_title": title_bigrams / len(one.words),
        "in_all_titles": sum(weight * fmean(term in own for own in titled) for term, weight in one.unit.items()),
        "like_article": sqrt(sum(map(one.cosine, article)) / (len(article) - 1)),
        "like_earlier": sqrt(ratio(sum(map(one.cosine, before(one))), place(one))),
        "like_later": log1p(sum(map(one.cosine, after(one)))),
        "like_lead": sum(one.cosine(other) for other in article if place(other) == 0),
        "like_opening": log1p(sum(one.cosine(other) / (1 + place(other)) for other in article)),
        "like_other_articles": sqrt(fmean(map(one.cosine, strangers))),
        "like_all_leads": sum(one.cosine(other) for other in ALL if place(other) == 0) / len(ARTICLES),
        "pagerank": log(0.1 + len(ALL) * pagerank()[ALL.index(one)]),
        "new_terms": sum(one.unit[term] ** 2 for term in new),
        "introduces": log1p(sum(one.unit[term] * log(sum(other.terms[term] for other in article)) for term in new)),
        "lone_terms": sum(one.unit[term] ** 2 for term in one.terms if holders[term] == 1),
        "term_frequency": ratio(sum(map(log, holders.values())), len(holders)),
    }


def repetition(one):
    def mean(measure):
        return fmean(measure([other for other in ALL if bigram in other.bigrams]) for bigram in one.bigrams)

    def near(holders):
        return [other for other in holders if other.article == one.article]

    def articles(holders):
        return len({other.article for other in holders})

    return {
        "bigrams_repeated": mean(lambda holders: len(near(holders)) > 1),
        "bigram_frequency": mean(lambda holders: log(len(near(holders)))),
        "bigrams_said_before": mean(lambda holders: near(holders)[0] is not one),
        "bigrams_shared": mean(lambda holders: articles(holders) > 1),
        "bigram_articles": mean(lambda holders: log(articles(holders))),
        "bigrams_early": mean(
            lambda holders: log1p(sum(1 / (1 + place(other)) for other in holders if other is not one))
        ),
    }


def in_context(one, plain):
    article, found = article_of(one), {}
    for name in (
        "title_covered",
        "title_weight",
        "title_bigrams",
        "like_article",
        "introduces",
        "bigram_frequency",
        "title_roots",
        "title_rare_covered",
        "covers_lead",
        "number_count",
    ):
        best = max(plain[other][name] for other in article)
        found |= {f"best_{name}": best, f"{name}_of_best": ratio(plain[one][name], best)}
    for name in ("title_covered", "length", "ends_in_stop"):
        found[f"previous_{name}"] = plain[before(one)[-1]][name] if before(one) else 0
        found[f"next_{name}"] = plain[after(one)[0]][name] if after(one) else 0
    for name in ("title_covered", "source_words", "ends_in_stop", "length"):
        found[f"lead_{name}"] = plain[next(other for other in article if other.is_content)][name]
    for name in ("like_other_articles", "ends_in_stop", "numbers"):
        found[f"article_{name}"] = fmean(plain[other][name] for other in article)
    return found


def with_headline(found):
    of_title = {name: value for name, value in found.items() if "title_" in name}
    return found | {name.replace("title", "headline"): found["has_headline"] * of_title[name] for name in of_title}


@pytest.fixture(scope="module")
def expected():
    plain = {one: place_and_form(one) | title_and_likeness(one) | repetition(one) for one in ALL}
    return [with_headline(plain[one] | in_context(one, plain)) for one in ALL]


@pytest.fixture
def features():
    members = [Document(title, title, "\n".join(map(" ".join, paragraphs))) for title, paragraphs in ARTICLES]
    split([group := merge("all", members, GroupOptions(all=True))])
    assert group.sentences.texts == [one.text for one in ALL]
    return Features(Batch([group]))


@pytest.mark.parametrize("name", FEATURES)
def test_value(features, expected, name):
    values = [float(row[name]) for row in expected]
    assert any(values), "the worked group should exercise every feature"
    assert features[name].astype(float) == pytest.approx(values, abs=0.01 if name == "pagerank" else 1e-4)


def test_a_title_that_only_names_a_subject_leaves_the_ranking_as_it_is_without_one():
    text = "شهر رشت مرکز گیلان است. سد سفیدرود در جنوب آن ساخته شد. آب سد سفیدرود به شالیزارها می‌رسد."

    def scores(title):
        (record,) = summarize_records([{"title": title, "text": text}], sentences=1)
        return [sentence["score"] for sentence in record["sentences"]]

    assert scores("سد سفیدرود") == scores(None) != scores("آب سد سفیدرود به شالیزارها رسید")


def test_only_what_is_asked_for_is_computed(features):
    features.table(["place", "title_covered"])
    assert "place" in vars(features)
    assert not {"bigrams", "unit"} & vars(features).keys()
