"""How a channel's post is written: as news, or in a way that a digest should quote only if it has nothing better.

«پل تازه باز شد» is news. «یه پل تازه داره باز میشه» is street language, «شهردار دلقک پل را باز کرد» calls names, and
«تصاویری از پل تازه» is a caption, which states nothing.
"""

from persum_tools.core.patterns import lazy
from persum_tools.persian.lexicon import pattern, respell
from persum_tools.persian.posts import without_label
from persum_tools.persian.shortening.words import has_verb, words_of

# A post is in street language if it has this many different words of it.
_COLLOQUIAL_WORDS = 2
# A line with no verb that has more words than this may be a headline.
_LONGEST_SCRAP = 6

# Spoken forms that written Persian does not have.
_COLLOQUIAL = pattern(
    r"""
    \b (?: رو (?! \s (?: به | در ) \b ) | یه | اون | اونا | اینو | اینا | اگه | دیگه | واسه
         | داره | دارن | بشه | باشه | کنه | کنن
         | ن? می _ (?: شه | کنه | کنن | گه | گن | ده | خواد | خوان | تون\w+ )
       ) (?! [\w\u200c] )
    """
)
_EPITHET = pattern(r"\b {epithets} \b")
# The verbs by which a report says what one person called another.
_CALLED = pattern(r"\b (?: خواند | نامید | دانست | گفت | توصیف | خطاب )")
_PICTURE = pattern(r"(?: تصویر | تصاویر | عکس | ویدیو | ویدئو | فیلم ) (?: _ ها )? ی{0,2} \b")
# A word with one of the endings that written verbs have. Many nouns have them too.
_MAY_BE_VERB = lazy(r"\w+(?:[دت]ه?|م)")


def is_colloquial(post: str) -> bool:
    """Tell whether a post is written as people talk, and not as news is."""
    return len(set(_COLLOQUIAL.findall(respell(post)))) >= _COLLOQUIAL_WORDS


def calls_names(sentence: str) -> bool:
    """Tell whether the channel insults somebody in its own voice. An insult that it reports may be the news."""
    own_words = respell(sentence).partition(":")[0].partition("«")[0]
    return bool(_EPITHET.search(own_words)) and not _CALLED.search(own_words)


def is_caption(line: str) -> bool:
    """Tell whether a line only says what a picture or a video shows."""
    return bool(_PICTURE.match(respell(line))) and _states_nothing(line)


def is_scrap(line: str) -> bool:
    """Tell whether a line is only a few names, as a row of a table is."""
    return len(without_label(line).split()) <= _LONGEST_SCRAP and _states_nothing(line)


def _states_nothing(line: str) -> bool:
    """Tell whether a line surely has neither a verb nor a figure, after any label that it opens with."""
    said = respell(without_label(line))
    if has_verb(said) or _COLLOQUIAL.search(said) or any(map(str.isdigit, said)):
        return False
    return not _MAY_BE_VERB.fullmatch("".join(words_of(said)[-1:]))
