"""Which stories come first.

Stories are ordered by how many outlets carry them, and then by how many articles. Among channels that is too coarse:
a few busy ones pass on nearly everything, so dozens of stories have the same three outlets. There, a channel that posts
little counts for up to two, since it has chosen the story, and a story also gains by each doubling of its posts.

If the busiest channel has 200 posts, a story with 4 posts from that channel and from one with 50 weighs
1 + 1.5 for its channels, and 2 * 0.75 for its posts. A story that is much like a heavier one then loses some weight.
"""

import math
from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime

from persum_tools.core.document import Document
from persum_tools.stories.articles import copies_of, coverage, newest, outlet_of, sources_of, text_of
from persum_tools.stories.channels import is_story_of_posts

# A channel's weight is 1, and grows by this for each halving of its posts from those of the busiest outlet.
_PER_HALVING = 0.25
# It grows no further than this.
_HEAVIEST_CHANNEL = 2
# A story of posts gains this for each doubling of their number.
_PER_DOUBLING = 0.75
# This many of the heaviest stories are compared with each other.
_COMPARED = 40
# A story retells a heavier one if the cosine of their posts' headlines reaches this.
_RETELLS = 0.15
# A story of more posts than this is news of its own, whatever it is like.
_LARGEST_RETELLING = 10
# A retelling keeps this much of its weight.
_RETELLING = 0.7


def by_weight(stories: Sequence[Document]) -> list[Document]:
    """Sort stories by their weight, then by their articles, and then today's before older ones. Ties keep order."""
    weights = _weights(stories)
    times = [newest(sources_of(story)) for story in stories]
    latest = max((time for time in times if time and time <= datetime.now(UTC)), default=None)

    def order(place: int) -> tuple[float, int, int]:
        _, articles = coverage(sources_of(stories[place]))
        time = times[place]
        days_old = max((latest - time).days, 0) if latest and time else 0
        return -weights[place], -articles, days_old

    return [stories[place] for place in sorted(range(len(stories)), key=order)]


def _weights(stories: Sequence[Document]) -> list[float]:
    """Return each story's weight. Where most articles are no posts, that is just its number of outlets."""
    carriers = list(map(_carriers, stories))
    output = Counter(outlet for own in carriers for outlet in own)
    posts = sum(len(own) for story, own in zip(stories, carriers, strict=True) if is_story_of_posts(story))
    if 2 * posts <= output.total():
        return [max(len(set(own) - {""}), 1) for own in carriers]

    busiest = max(output.values())
    channel_weights = {
        outlet: min(1 + _PER_HALVING * math.log2(busiest / count), _HEAVIEST_CHANNEL)
        for outlet, count in output.items()
    }
    weights = []
    for own in carriers:
        named = set(own) - {""}
        # A quiet channel's own business is no bigger for being rare, so it takes a second outlet to count.
        by_channels = math.fsum(channel_weights[outlet] for outlet in named) if len(named) > 1 else 1
        weights.append(by_channels + _PER_DOUBLING * math.log2(len(own)))
    return _less_for_retelling(stories, weights)


def _less_for_retelling(stories: Sequence[Document], weights: list[float]) -> list[float]:
    """Return the weights, with less for each of the heaviest stories that is much like a heavier one.

    Channels word one event in so many ways that it may make two stories. To join them would mix other events too.
    """
    from persum_tools.stories.terms import terms_and_places

    heaviest = sorted(range(len(stories)), key=lambda place: -weights[place])[:_COMPARED]
    headlines = [Document(place, text=_headlines(stories[place])) for place in heaviest]
    vectors, _ = terms_and_places(headlines)
    cosines = (vectors @ vectors.T).toarray()
    lessened = list(weights)
    for row, place in enumerate(heaviest):
        is_small = len(sources_of(stories[place])) <= _LARGEST_RETELLING
        if is_small and cosines[row, :row].max(initial=0) >= _RETELLS:
            lessened[place] *= _RETELLING
    return lessened


def _headlines(story: Document) -> str:
    """Return the headline or first line of each of a story's posts, as one text."""
    return "\n".join(source.title or text_of(story, source).partition("\n")[0] for source in sources_of(story))


def _carriers(story: Document) -> list[str]:
    """Return the outlet of each of a story's articles and reprints. One that is not known is an empty string."""
    return [outlet_of(copy).casefold() for source in sources_of(story) for copy in copies_of(source)]
