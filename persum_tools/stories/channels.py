"""Channel posts on their way into stories: advertisements are left out, and the rest are written as articles."""

from collections.abc import Iterable
from dataclasses import replace

from persum_tools.core.document import Document, Record
from persum_tools.core.patterns import lazy
from persum_tools.persian.advertisements import is_advertisement
from persum_tools.persian.lexicon import pattern, respell
from persum_tools.persian.posts import LONGEST_POST, is_post, read_post
from persum_tools.stories.articles import is_story, set_aside, sources_of
from persum_tools.stories.claims import content_words

# The field in which a rewritten post keeps its title and text as they were read.
AS_POSTED = "as_posted"
# A label, without the subject or the occasion that may follow the name, as in «ترامپ درباره ایران:».
_SPEAKER = lazy(r"([^:.\n]{2,60}?)(?: (?:دربار|در )[^:.\n]{0,60})?:")
_NEWS_OUTLET = pattern(r"\b (?: {foreign-outlets} | {domestic-outlets} ) \b")
# The address of a post on Telegram.
_POST_ADDRESS = lazy(r"https?://t\.me/")


def as_articles(documents: Iterable[Document]) -> list[Document]:
    """Return the documents with each post rewritten, and without the posts that advertise or have no words."""
    articles = []
    for document in documents:
        posted = _whole_post(document)
        if posted is None:
            articles.append(document)
            continue
        post = read_post(posted)
        if post.text and not is_advertisement(posted):
            article = replace(document, title=post.headline, text=post.text, extra=dict(document.extra))
            set_aside(article, AS_POSTED)
            article.extra[AS_POSTED] = {"title": document.title, "text": document.text}
            articles.append(article)
    return articles


def as_posted(fields: Record) -> Record | None:
    """Return the `title` and `text` that a post was read with, or None if these are not a post's fields."""
    posted = fields.get(AS_POSTED)
    return posted if isinstance(posted, dict) and isinstance(posted.get("text"), str) else None


def is_story_of_posts(story: Document) -> bool:
    """Tell whether most of a story's articles are posts."""
    sources = sources_of(story)
    return is_story(story) and 2 * sum(as_posted(source.extra) is not None for source in sources) > len(sources)


def speaker_words(article: Document) -> list[str]:
    """Return the folded words of the speaker with whom a rewritten post opens. Any other article has none.

    An outlet that is cited is no speaker, since it reports on many matters within an hour.
    """
    label = _SPEAKER.match(article.require_text()) if as_posted(article.extra) else None
    if label is None or _NEWS_OUTLET.search(respell(label[1])):
        return []
    return sorted(content_words(label[1]))


def _whole_post(document: Document) -> str | None:
    """Return a post's text with its first line, which a reader may have taken for a title, or None if it is no post.

    A group, and a document that brings its own sentences, must stay as they are.
    """
    if document.sources or document.sentences:
        return None
    title, text = (document.title or "").strip(), document.require_text()
    # A feed of a channel gives the start of each post again as its title.
    is_repeated = title.rstrip(".…[] ") in text
    whole = text if is_repeated else f"{title}\n{text}"
    is_from_channel = title.endswith(":") or _POST_ADDRESS.match(str(document.extra.get("url")))
    return whole if is_post(whole) or (is_from_channel and len(whole) <= LONGEST_POST) else None
