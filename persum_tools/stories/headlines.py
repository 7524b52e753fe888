"""A summarized story's headline: the title that best says what its lines and its other articles say.

One outlet may put its opinion over a report, as in «فریب نخورید», where the others name the news. Its words are in
neither the summary nor the other reports, so it loses even if its article is the one that is quoted.
"""

from collections import Counter
from itertools import chain

from persum_tools.core.document import Document, main_sentences
from persum_tools.persian.posts import without_label
from persum_tools.persian.register import calls_names, is_caption
from persum_tools.stories.articles import is_story, opening_sentences, sources_of
from persum_tools.stories.channels import is_story_of_posts
from persum_tools.stories.claims import content_words
from persum_tools.stories.updates import corrected_titles

# A title is judged as if it had this many more words, so that a few common ones do not make it perfect.
_ADDED_WORDS = 3
# A title's merit is from 0 to 2, and gains this if its article is quoted.
_QUOTED = 0.15
# The title of a post that is not quoted competes with the others if more than this share of its words is quoted.
_NEARLY_ALL_TOLD = 0.75
# If no quoted post has a title, more than this share will do. Failing that, the first line is the headline.
_LEAST_TOLD = 0.45
# That share is taken of at least this many words.
_FEWEST_WORDS = 6


def choose_headline(story: Document) -> None:
    """Give a summarized story the best title of its articles that no later article has corrected."""
    sources = sources_of(story)
    if not is_story(story) or len(sources) < 2:
        return
    titles = [source.title or "" for source in sources]
    sentences, selected = story.require_sentences(), main_sentences(story.selection)
    quoted = set(map(story.source_of, selected))
    lines = [sentences.texts[number] for number in selected]
    told = content_words(" ".join(lines))
    of_posts = is_story_of_posts(story)
    if of_posts:
        titles = ["" if is_caption(title) or calls_names(title) else title for title in titles]
    shares = [_share_told(title, told) for title in titles]
    if of_posts and quoted and not any(titles[post] for post in quoted) and max(shares) <= _LEAST_TOLD:
        story.title = story.require_summary().partition("\n")[0].removesuffix(".")
        return
    # The articles of a story are on one event, but a post that is not quoted may be on another matter.
    enough = _NEARLY_ALL_TOLD if of_posts else 0
    # A post's headline may be a line of the summary, and is no proof of itself.
    proof = content_words(" ".join(line for line in lines if line.removesuffix(".") not in titles)) or told
    corrected, merits = corrected_titles(story), _merits(story, titles, proof)

    def order(article: int) -> tuple[bool, bool, bool, bool, float, int]:
        """Order the articles by these tests in turn. The last prefers the later one."""
        fits, is_near = (article in quoted or shares[article] > least for least in (enough, min(enough, _LEAST_TOLD)))
        merit = merits[article] + _QUOTED * (article in quoted)
        return bool(titles[article]), article not in corrected, fits, is_near, merit, article

    story.title = titles[max(range(len(titles)), key=order)] or story.title


def _share_told(title: str, told: frozenset[str]) -> float:
    """Return the share of a title's words, after any speaker's label, that is quoted. It is 0 if a figure is not."""
    words = content_words(without_label(title))
    if any(map(str.isdigit, words - told)):
        return 0
    return len(words & told) / max(len(words), _FEWEST_WORDS)


def _merits(story: Document, titles: list[str], told: frozenset[str]) -> list[float]:
    """Add up, for each title, the share of its words that is quoted, and the mean share that another article has."""
    articles = zip(titles, opening_sentences(story), strict=True)
    openings = [content_words(" ".join([title, *sentences])) for title, sentences in articles]
    uses = Counter(chain.from_iterable(openings))
    merits = []
    for words in map(content_words, titles):
        in_others = sum(uses[word] - 1 for word in words) / (len(titles) - 1)
        merits.append((len(words & told) + in_others) / (len(words) + _ADDED_WORDS))
    return merits
