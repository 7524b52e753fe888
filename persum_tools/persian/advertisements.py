"""Advertisements among a channel's posts.

«کفش چرم با تخفیف و ارسال رایگان. جهت سفارش پیام دهید» praises its goods twice and asks the reader to buy, so it is one.
«فروش اقساطی خودرو با تخفیف آغاز شد» asks nothing of the reader, so it is news.
"""

from persum_tools.core.patterns import lazy
from persum_tools.persian.lexicon import pattern, respell

# With a call to buy, this many different words of praise make an advertisement.
_PRAISE_WITH_CALL = 2
# A bot or an invitation link may be only the channel's signature, so it takes more.
_PRAISE_WITH_LINK = 3

_TAGGED = pattern(r"\# (?:تبلیغ|تبلیغات|تبلیغاتی|آگهی|رپورتاژ|اسپانسر) (?![\w\u200c])")
_SELLS_SPACE = pattern(r"رزرو_تبلیغ")
_PRAISE = pattern(r"\b {sales-words} \b")
_CALL_TO_BUY = pattern(r"\b {sales-calls} \b")
_BOT_OR_INVITATION = lazy(r"(?i)@\w+bot\b|t\.me/\+")


def is_advertisement(post: str) -> bool:
    """Tell whether a post is tagged as an advertisement, or both praises goods and asks the reader to buy.

    News may be about discounts, and a channel's signature may invite. So in doubt a post is news.
    """
    respelled, first_line = respell(post), respell(post.partition("\n")[0])
    if _TAGGED.search(respelled) or _SELLS_SPACE.search(first_line):
        return True
    praise = len(set(_PRAISE.findall(respelled)))
    if praise >= _PRAISE_WITH_CALL and _CALL_TO_BUY.search(respelled):
        return True
    return praise >= _PRAISE_WITH_LINK and bool(_BOT_OR_INVITATION.search(post))
