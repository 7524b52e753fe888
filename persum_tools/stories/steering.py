"""Which sentences of a group its summary should leave out or favour, whatever else a digest asks of it.

No group is quoted from a sentence that a later article corrects, and a story that has taken a turn, as when a
closed road reopens, must tell of it.

A story of channel posts is told from few of them. Its lead post is the one that is fullest, most like the others, and
late. So a match is told by the report of its result, and not by the post on its first goal. Only posts that are close
to the lead may add to it, which keeps out a stray post on another event. Each is quoted from its start.
"""

import math
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np

from persum_tools.core.arrays import Floats
from persum_tools.core.brief import Brief
from persum_tools.core.document import Document
from persum_tools.persian.lines import last_character
from persum_tools.persian.posts import is_colloquial, unattributed
from persum_tools.stories.articles import is_story, outlet_of, sentences_by_source, sources_of, text_of
from persum_tools.stories.channels import is_story_of_posts
from persum_tools.stories.claims import content_words
from persum_tools.stories.updates import latest_turn, superseded
from persum_tools.stories.watching import Match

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
# A sentence with fewer words of content, after its speaker's label, is a scrap.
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
# Under a subject, a sentence that says what the story's title does is worth this many times more.
_ON_THE_HEADLINE = 2
# Under a subject, a sentence on another matter keeps this much of its worth.
_OFF_SUBJECT = 0.3


def steered(group: Document, brief: Brief, words: int | None) -> Brief:
    """Return the brief for a split group, with what its articles imply added. `words` is its word budget."""
    brief = replace(brief, avoid=brief.avoid | superseded(group))
    if is_story_of_posts(group):
        return _from_few_posts(group, brief, words)
    if is_story(group) and len(sources_of(group)) > 1 and not brief.mentions:
        return replace(brief, mentions=latest_turn(group) - brief.avoid)
    return brief


def toward_subject(match: Match, mentions: frozenset[int], brief: Brief) -> Brief:
    """Return the brief for a split story that is told for a subject, which these of its sentences name.

    If under half of its articles name the subject, it is told from those, unless a later one corrects them.
    """
    story, mentions = match.story, mentions - brief.avoid
    if not mentions:
        return brief
    articles = sentences_by_source(story)
    own = frozenset(number for article in match.articles for number in articles[article])
    if is_story(story) and 2 * len(match.articles) < len(articles) and own.isdisjoint(superseded(story)):
        brief = replace(brief, avoid=brief.avoid | (frozenset(chain.from_iterable(articles)) - own))
    if not is_story(story) or is_story_of_posts(story) or not match.is_about_subject:
        return replace(brief, mentions=mentions)

    # A press conference opens with greetings, which their place at the start would bring into the summary.
    main_news = _on_the_headline(story) - brief.avoid
    opens_elsewhere = [articles[article] for article in match.articles if mentions.isdisjoint(articles[article][:1])]
    asides = frozenset(chain.from_iterable(opens_elsewhere)) - mentions
    emphasis = dict.fromkeys(asides, _OFF_SUBJECT) | dict.fromkeys(main_news, _ON_THE_HEADLINE)
    # To insist on a mention would push out main news that is long, or that has the subject in other words.
    return replace(brief, mentions=brief.mentions if main_news else mentions, emphasis=emphasis)


def _on_the_headline(story: Document) -> frozenset[int]:
    """Return the sentences that have most of the words of the story's title, or of a part of it between slashes."""
    parts = [words for words in map(content_words, (story.title or "").split("/")) if len(words) >= _FEWEST_WORDS]
    sentences = map(content_words, story.require_sentences().texts)
    return frozenset(
        number for number, words in enumerate(sentences) if any(2 * len(part & words) > len(part) for part in parts)
    )


def _from_few_posts(group: Document, brief: Brief, words: int | None) -> Brief:
    """Return the brief narrowed to the lead post and those that support it, and to a mention if they have none."""
    texts = group.require_sentences().texts
    posts = sentences_by_source(group)
    usable = [frozenset(numbers) - brief.avoid for numbers in posts]
    if not any(usable):
        return brief
    best_first, cosine_with_lead = _rank_posts(group, usable, has_subject=bool(brief.mentions))
    lead = best_first[0]
    close = [post for post in best_first[1:] if cosine_with_lead[post] >= _CLOSE_TO_LEAD]
    most_posts = max(_FEWEST_POSTS, (words or 0) // _WORDS_PER_POST)
    quotable = [usable[post] - unattributed(texts, posts[post]) for post in [lead, *close[: most_posts - 1]]]
    kept = _openings(texts, quotable, words) or usable[lead]

    wanted = brief.mentions
    if not wanted and words:
        wanted = _with_agreed_figures(group, lead, quotable[0], kept, words / 2)
    if wanted.isdisjoint(kept):
        kept |= next(filter(None, (usable[post] & wanted for post in best_first)), frozenset())
    return replace(
        brief,
        avoid=frozenset(range(len(texts))) - kept,
        mentions=wanted & kept,
        emphasis=dict.fromkeys(kept - usable[lead], _SUPPORT_EMPHASIS) | dict(brief.emphasis),
    )


def _with_agreed_figures(
    story: Document, lead: int, quotable: frozenset[int], kept: frozenset[int], most_words: float
) -> frozenset[int]:
    """Return the lead's first sentence with a figure that another outlet gives too, unless `kept` has such a figure.

    A long post may put the count of a vote after its background. Only the lead is searched, since the figure of an
    earlier post, such as the minute of a first goal, may be old news.
    """
    texts, sources = story.require_sentences().texts, sources_of(story)
    others = [source for source in sources if outlet_of(source.extra) != outlet_of(sources[lead].extra)]
    figures = set(filter(str.isdigit, content_words(" ".join(text_of(story, source) for source in others))))
    telling = [number for number in _informative(texts, quotable) if figures & _said(texts[number])]
    if not kept.isdisjoint(telling):
        return frozenset()
    return frozenset([number for number in telling if len(texts[number].split()) <= most_words][:1])


def _openings(texts: list[str], posts: list[frozenset[int]], words: int | None) -> frozenset[int]:
    """Return the sentences of these posts, the lead first and each from its start, until they fill the word budget.

    A post puts its news first, and its later sentences lean on that. Offered all of them, a summary would fill its last
    few words with a short remark from the end.
    """
    room = words * _OVERFILL if words else math.inf
    kept: list[int] = []
    for post in posts:
        from_other_posts = [texts[number] for number in kept]
        for number in _informative(texts, post):
            if any(_restates(other, texts[number]) for other in from_other_posts):
                continue
            length = len(texts[number].split())
            if kept and length > room:
                break
            kept.append(number)
            room -= length
    return frozenset(kept)


def _informative(texts: list[str], post: frozenset[int]) -> list[int]:
    """Return a post's sentences in order, without captions, previews that break off, scraps and restatements.

    Posts say their news twice, in a headline and in the body. Of those two sentences the longer stays, if it may fit.
    """
    kept: list[int] = []
    for number in sorted(post):
        text = texts[number]
        if last_character(text) not in ".!؟?" or text.endswith("...") or len(_said(text)) < _FEWEST_WORDS:
            continue
        headline = texts[kept[0]] if kept == [min(post)] else None
        if headline and _restates(text, headline) and len(_said(headline)) < len(_said(text)) <= _LONGEST_RESTATEMENT:
            kept = [number]
        elif not any(_restates(texts[other], text) for other in kept):
            kept.append(number)
    return kept


def _restates(sentence: str, other: str) -> bool:
    """Tell whether a sentence has most of the other's words."""
    return len(_said(sentence) & _said(other)) >= max(_RESTATED * len(_said(other)), _FEWEST_WORDS)


@lru_cache(maxsize=256)
def _said(sentence: str) -> frozenset[str]:
    """Return a sentence's words of content, after its speaker's label."""
    return content_words(sentence.rpartition(": ")[2])


def _rank_posts(story: Document, usable: list[frozenset[int]], *, has_subject: bool) -> tuple[list[int], Floats]:
    """Return the posts that have usable sentences, the best first, and every post's cosine with the best."""
    from persum_tools.stories.terms import terms_and_places

    sources, texts = sources_of(story), story.require_sentences().texts
    if len(sources) == 1:
        return [0], np.ones(1)
    vectors, _ = terms_and_places([Document(source.id, source.title, text_of(story, source)) for source in sources])
    centrality = _centrality(vectors, [outlet_of(source.extra) for source in sources]) + _LEAST_CENTRALITY

    words = np.array([sum(len(texts[number].split()) for number in numbers) for numbers in usable])
    lateness = np.linspace(0, 1, len(sources))  # a story's sources are in the order of their dates
    merit = np.minimum(words, _FULL_POST) * centrality * _LATEST_GAIN**lateness
    merit *= [_COLLOQUIAL if is_colloquial(text_of(story, source)) else 1 for source in sources]
    best_first = [post for post in np.argsort(-merit, kind="stable").tolist() if usable[post]]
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
