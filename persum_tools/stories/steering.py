"""Which sentences of a group its summary should leave out or favour, whatever else a digest asks of it.

No group is quoted from a sentence that a later article corrects, and a story that has taken a turn, as when a
closed road reopens, must tell of it.

A story of channel posts is told from few of them. Its lead post is the one that is fullest, most like the others, and
late. So a match is told by the report of its result, and not by the post on its first goal. Only posts that are close
to the lead may add to it, which keeps out a stray post on another event.
"""

from dataclasses import replace

import numpy as np

from persum_tools.core.arrays import Floats
from persum_tools.core.brief import Brief
from persum_tools.core.document import Document
from persum_tools.persian.lines import last_character
from persum_tools.stories.articles import is_story, sentences_by_source, sources_of, text_of
from persum_tools.stories.channels import is_story_of_posts
from persum_tools.stories.claims import content_words
from persum_tools.stories.updates import latest_turn, superseded

# A post is no fuller for having more words than this.
_FULL_POST = 150
# A post's merit is its words, times its mean cosine with the others to this power.
_CENTRALITY_POWER = 0.6
# A post that shares nothing with the others has this centrality, so that its words still count.
_LEAST_CENTRALITY = 0.01
# The merit is also multiplied by up to this, for the story's last post.
_LATEST_GAIN = 2.5
# A post may add to the lead if their cosine reaches this.
_CLOSE_TO_LEAD = 0.12
# The sentences of such a post are worth this much of the lead's.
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


def steered(group: Document, brief: Brief, words: int | None) -> Brief:
    """Return the brief for a split group, with what its articles imply added. `words` is its word budget."""
    brief = replace(brief, avoid=brief.avoid | superseded(group))
    if is_story_of_posts(group):
        return _from_few_posts(group, brief, words)
    if is_story(group) and len(sources_of(group)) > 1 and not brief.mentions:
        return replace(brief, mentions=latest_turn(group) - brief.avoid)
    return brief


def _from_few_posts(group: Document, brief: Brief, words: int | None) -> Brief:
    """Return the brief narrowed to the lead post and those that support it, and to a mention if they have none."""
    texts = group.require_sentences().texts
    usable = [frozenset(numbers) - brief.avoid for numbers in sentences_by_source(group)]
    if not any(usable):
        return brief
    best_first, cosine_with_lead = _rank_posts(group, usable)
    lead = best_first[0]
    close = [post for post in best_first[1:] if cosine_with_lead[post] >= _CLOSE_TO_LEAD]
    most_posts = max(_FEWEST_POSTS, (words or 0) // _WORDS_PER_POST)
    kept = usable[lead].union(*(usable[post] for post in close[: most_posts - 1]))
    kept = _informative(texts, kept) or kept

    if brief.mentions.isdisjoint(kept):
        mentions_by_post = (usable[post] & brief.mentions for post in best_first)
        kept |= next(filter(None, mentions_by_post), frozenset())
    return replace(
        brief,
        avoid=frozenset(range(len(texts))) - kept,
        mentions=brief.mentions & kept,
        emphasis=dict.fromkeys(kept - usable[lead], _SUPPORT_EMPHASIS) | dict(brief.emphasis),
    )


def _informative(texts: list[str], numbers: frozenset[int]) -> frozenset[int]:
    """Return these sentences without the captions, the previews that break off, the scraps and the restatements.

    Posts say their news twice, in a headline and in the body. Of two such sentences the longer stays, if it may fit.
    """
    whole = [number for number in numbers if last_character(texts[number]) in ".!؟?"]
    words = {number: content_words(texts[number].rpartition(": ")[2]) for number in whole}
    longest_first = sorted(whole, key=lambda number: (-len(words[number]), number))
    kept: list[int] = []
    for number in longest_first:
        own = words[number]
        fuller = [words[other] for other in kept if len(words[other]) <= _LONGEST_RESTATEMENT]
        if len(own) >= _FEWEST_WORDS and not any(len(own & other) >= _RESTATED * len(own) for other in fuller):
            kept.append(number)
    return frozenset(kept)


def _rank_posts(story: Document, usable: list[frozenset[int]]) -> tuple[list[int], Floats]:
    """Return the posts that have usable sentences, the best first, and every post's cosine with the best."""
    from persum_tools.stories.terms import terms_and_places

    sources, texts = sources_of(story), story.require_sentences().texts
    if len(sources) == 1:
        return [0], np.ones(1)
    vectors, _ = terms_and_places([Document(source.id, source.title, text_of(story, source)) for source in sources])
    with_all = vectors @ vectors.sum(axis=0)
    with_itself = (vectors * vectors).sum(axis=1)
    centrality = np.maximum(with_all - with_itself, 0) / (len(sources) - 1) + _LEAST_CENTRALITY

    words = np.array([sum(len(texts[number].split()) for number in numbers) for numbers in usable])
    lateness = np.linspace(0, 1, len(sources))  # a story's sources are in the order of their dates
    merit = np.minimum(words, _FULL_POST) * centrality**_CENTRALITY_POWER * _LATEST_GAIN**lateness
    best_first = [post for post in np.argsort(-merit, kind="stable").tolist() if usable[post]]
    return best_first, vectors @ vectors[[best_first[0]]].toarray()[0]
