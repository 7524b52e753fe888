"""Which of a story's channel posts it is told from, and which of their sentences.

Its lead post is the one that is fullest, most like the others, and late. So a match is told by the report of its
result, and not by the post on its first goal. Only posts that are close to the lead may add to it, which keeps out a
stray post on another event. Each is quoted from its start.
"""

import math
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from persum_tools.core.arrays import Floats
from persum_tools.core.brief import Brief
from persum_tools.core.document import Document, Source
from persum_tools.persian.lines import last_character
from persum_tools.persian.posts import unattributed, without_label
from persum_tools.persian.register import calls_names, is_caption, is_colloquial, is_scrap
from persum_tools.stories.articles import outlet_of, sentences_by_source, sources_of, text_of
from persum_tools.stories.claims import content_words

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# A post is no fuller for having more words than this.
_FULL_POST = 60
# A post that shares nothing with the others has this centrality, so that its words still count.
_LEAST_CENTRALITY = 0.01
# A post's merit is its words times its centrality. That is multiplied by up to this, for the story's last post.
_LATEST_GAIN = 3
# It is multiplied by this for a post in street language, which is a loose retelling or a joke.
_COLLOQUIAL = 0.6
# A post may add to the lead if their cosine reaches this.
_CLOSE_TO_LEAD = 0.15
# This many posts may have made a story only because all have one name, such as «تنگه هرمز».
_FEW_POSTS = 3
# Among so few, and under a subject, no word or pair of words adds more than this to that cosine.
_MOST_BY_TERM = 0.02
# The sentences of a post that adds to the lead are worth this much of the lead's own.
_SUPPORT_EMPHASIS = 0.8
# A sentence with fewer words of content, after its speaker's label, says too little.
_FEWEST_WORDS = 3
# A sentence restates a shorter one if it has this share of its words.
_RESTATED = 0.6
# A sentence with more words of content than this may not fit a summary, so it cannot take another's place.
_LONGEST_RESTATEMENT = 28
# A story is told from at most one post for each so many words of its budget.
_WORDS_PER_POST = 20
# It may always have this many.
_FEWEST_POSTS = 2
# The sentences that are offered may have this many times the words of the budget, since they can be shortened.
_OVERFILL = 1.2


class _Post(NamedTuple):
    """One post of a story. Sentences are given by their numbers in the story."""

    source: Source
    # The sentences that the brief allows.
    allowed: frozenset[int]
    # Those of them that are fit to quote, in order.
    quotable: list[int]


def from_few_posts(story: Document, brief: Brief, words: int | None) -> Brief:
    """Return the brief narrowed to the lead post and those that support it, and to a mention if they have none."""
    texts, posts = story.require_sentences().texts, _posts(story, brief)
    if not any(post.allowed for post in posts):
        return brief
    best_first, cosine_with_lead = _rank_posts(story, posts, has_subject=bool(brief.mentions))
    lead = posts[best_first[0]]
    close = [posts[place] for place in best_first[1:] if cosine_with_lead[place] >= _CLOSE_TO_LEAD]
    most_posts = max(_FEWEST_POSTS, (words or 0) // _WORDS_PER_POST)
    kept = _openings(texts, [lead, *close][:most_posts], words) or lead.allowed

    wanted = brief.mentions
    if not wanted and words:
        wanted = _with_agreed_figures(story, lead, kept, words / 2)
    if wanted.isdisjoint(kept):
        kept |= next(filter(None, (posts[place].allowed & wanted for place in best_first)), frozenset())
    return replace(
        brief,
        avoid=frozenset(range(len(texts))) - kept,
        mentions=wanted & kept,
        emphasis=dict.fromkeys(kept - lead.allowed, _SUPPORT_EMPHASIS) | dict(brief.emphasis),
    )


def _posts(story: Document, brief: Brief) -> list[_Post]:
    texts, posts = story.require_sentences().texts, []
    for source, numbers in zip(sources_of(story), sentences_by_source(story), strict=True):
        allowed = frozenset(numbers) - brief.avoid
        quotable = _informative(texts, allowed - unattributed(texts, numbers))
        posts.append(_Post(source, allowed, quotable))
    return posts


def _with_agreed_figures(story: Document, lead: _Post, kept: frozenset[int], most_words: float) -> frozenset[int]:
    """Return the lead's first sentence with a figure that another outlet gives too, unless `kept` has such a figure.

    A long post may put the count of a vote after its background. Only the lead is searched, since the figure of an
    earlier post, such as the minute of a first goal, may be old news.
    """
    texts, sources = story.require_sentences().texts, sources_of(story)
    others = [source for source in sources if outlet_of(source.extra) != outlet_of(lead.source.extra)]
    figures = set(filter(str.isdigit, content_words(" ".join(text_of(story, source) for source in others))))
    telling = [number for number in lead.quotable if figures & _said(texts[number])]
    if not kept.isdisjoint(telling):
        return frozenset()
    return frozenset([number for number in telling if len(texts[number].split()) <= most_words][:1])


def _openings(texts: list[str], posts: list[_Post], words: int | None) -> frozenset[int]:
    """Return the sentences of these posts, the lead first and each from its start, until they fill the word budget.

    A post puts its news first, and its later sentences lean on that. Offered all of them, a summary would fill its last
    few words with a short remark from the end.
    """
    room = words * _OVERFILL if words else math.inf
    kept: list[int] = []
    for post in posts:
        from_other_posts = [texts[number] for number in kept]
        for number in post.quotable:
            if any(_restates(other, texts[number]) for other in from_other_posts):
                continue
            length = len(texts[number].split())
            if kept and length > room:
                break
            kept.append(number)
            room -= length
    return frozenset(kept)


def _informative(texts: list[str], post: frozenset[int]) -> list[int]:
    """Return a post's sentences in order, without restatements and those that are not fit to quote.

    Posts say their news twice, in a headline and in the body. Of those two sentences the longer stays, if it may fit.
    """
    kept: list[int] = []
    for number in sorted(post):
        text = texts[number]
        if not _is_fit_to_quote(text):
            continue
        headline = texts[kept[0]] if kept == [min(post)] else None
        if headline and _restates(text, headline) and len(_said(headline)) < len(_said(text)) <= _LONGEST_RESTATEMENT:
            kept = [number]
        elif not any(_restates(texts[other], text) for other in kept):
            kept.append(number)
    return kept


def _is_fit_to_quote(sentence: str) -> bool:
    breaks_off = last_character(sentence) not in ".!؟?" or sentence.endswith("...")
    says_little = len(_said(sentence)) < _FEWEST_WORDS or is_scrap(sentence) or is_caption(sentence)
    return not (breaks_off or says_little or calls_names(sentence))


def _restates(sentence: str, other: str) -> bool:
    """Tell whether a sentence has most of the other's words."""
    return len(_said(sentence) & _said(other)) >= max(_RESTATED * len(_said(other)), _FEWEST_WORDS)


@lru_cache(maxsize=256)
def _said(sentence: str) -> frozenset[str]:
    """Return a sentence's words of content, after its speaker's label."""
    return content_words(without_label(sentence))


def _rank_posts(story: Document, posts: list[_Post], *, has_subject: bool) -> tuple[list[int], Floats]:
    """Return the places of the posts with allowed sentences, the best first, and each post's cosine with the best."""
    from persum_tools.stories.terms import terms_and_places

    sources, texts = sources_of(story), story.require_sentences().texts
    if len(sources) == 1:
        return [0], np.ones(1)
    vectors, _ = terms_and_places([Document(source.id, source.title, text_of(story, source)) for source in sources])
    centrality = _centrality(vectors, [outlet_of(source.extra) for source in sources]) + _LEAST_CENTRALITY

    words = np.array([sum(len(texts[number].split()) for number in post.allowed) for post in posts])
    lateness = np.linspace(0, 1, len(sources))  # a story's sources are in the order of their dates
    merit = np.minimum(words, _FULL_POST) * centrality * _LATEST_GAIN**lateness
    merit *= [_COLLOQUIAL if is_colloquial(text_of(story, source)) else 1 for source in sources]
    with_sentences = [place for place, post in enumerate(posts) if post.allowed]
    best_first = sorted(with_sentences, key=lambda place: (not posts[place].quotable, -merit[place]))
    shared = vectors * vectors[[best_first[0]]]
    if has_subject or len(sources) <= _FEW_POSTS:
        shared = shared.minimum(_MOST_BY_TERM)
    return best_first, shared.sum(axis=1)


def _centrality(vectors: "csr_array", outlets: list[str]) -> Floats:
    """Return each post's mean cosine with the others, where four posts of one outlet count as two.

    One channel may relay a speech sentence by sentence. What the other channels picked from it is the news.
    """
    posts_of = Counter(outlets)
    votes = np.array([1 / math.sqrt(posts_of[outlet]) for outlet in outlets])
    with_all = vectors @ (votes @ vectors)
    with_itself = votes * (vectors * vectors).sum(axis=1)
    return np.asarray(np.maximum(with_all - with_itself, 0) / (votes.sum() - votes))
