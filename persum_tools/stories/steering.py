"""Which sentences of a group its summary should leave out or favour, whatever else a digest asks of it.

No group is quoted from a sentence that a later article corrects, and a story that has taken a turn, as when a
closed road reopens, must tell of it. A story of channel posts is told from a few of them, which lead_post.py chooses.
"""

from dataclasses import replace
from itertools import chain

from persum_tools.core.brief import Brief
from persum_tools.core.document import Document
from persum_tools.stories.articles import is_story, sentences_by_source, sources_of
from persum_tools.stories.channels import is_story_of_posts
from persum_tools.stories.claims import content_words
from persum_tools.stories.lead_post import from_few_posts
from persum_tools.stories.updates import latest_turn, superseded
from persum_tools.stories.watching import Match

# A title, or a part of one, says nothing in fewer words of content than this.
_FEWEST_WORDS = 3
# Under a subject, a sentence that says what the story's title does is worth this many times more.
_ON_THE_HEADLINE = 2
# Under a subject, a sentence on another matter keeps this much of its worth.
_OFF_SUBJECT = 0.3


def steered(group: Document, brief: Brief, words: int | None) -> Brief:
    """Return the brief for a split group, with what its articles imply added. `words` is its word budget."""
    brief = replace(brief, avoid=brief.avoid | superseded(group))
    if is_story_of_posts(group):
        return from_few_posts(group, brief, words)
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
