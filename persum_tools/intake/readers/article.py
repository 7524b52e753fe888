"""Which of a page's blocks are its article.

`main_text` gives a first choice. To that are added the lead that Persian sites set above the body, and the paragraphs
and subheadings that it missed. From it are taken other articles' teasers, the page's tools, comments and bylines.

Throughout, `page` is all of a page's blocks, and `body` and `prose` are places in that list, in order.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

from selectolax.lexbor import LexborHTMLParser

from persum_tools.core.text import count_words
from persum_tools.intake.blocks import Block
from persum_tools.intake.readers.main_text import main_text
from persum_tools.persian.characters import VERB_ENDINGS, tolerant
from persum_tools.persian.dates import find_date, parse_date
from persum_tools.persian.furniture import is_furniture
from persum_tools.persian.lines import ends_in_mark

# The heading above readers' comments.
_COMMENTS = re.compile(tolerant(r"(?:نظرات|دیدگاه.?های?) (?:بینندگان|کاربران|خوانندگان)[\W\d]*"))

# A line that gives the reading time, a count of views or comments, tags, or a button's label.
_PAGE_TOOL = re.compile(
    tolerant(
        r"[\W\d]*(?:(?:مدت )?(?:زمان (?:تقریبی |لازم برای )?(?:مطالعه|خواندن)|خواندن (?:این مطلب )?(?:در )?\d).{0,40}"
        r"|دقیقه (?:زمان )?(?:برای )?(?:مطالعه|خواندن)|min(?:ute)?s? read"
        r"|(?:تعداد |بدون |یک )?(?:نظر|دیدگاه|بازدید|کامنت)(?:ات|.?ها)?"
        r"|(?:برچسب|تگ|کلید ?واژه|کلمات کلیدی)\W?(?:ها)?\s*(?::.*)?|(?:#[\w\u200c]+\W*+)+"
        r"|انتهای پیام.{0,20}|اشتراک.?گذاری|نسخه چاپی|لینک کوتاه.{0,60}|کپی شد)[\W\d]*"
    )
)

# A line of prose has at least this many words.
_SHORTEST_PROSE = 8

# An article has at least this many words.
_SHORTEST_ARTICLE = 50

# A teaser under a headline has at most this many words.
_LONGEST_TEASER = 100

# A headline has at least this many words.
_SHORTEST_HEADLINE = 4

# At most this many lines of clutter stand between two parts of an article.
_LONGEST_GAP = 25

# A byline or a label has fewer characters than this.
_LONGEST_BYLINE = 100

# A line with more characters than this is a sentence, however it ends, and is never a page's tool.
_LONG_LINE = 200

# A front page has more headlines than this in its main text.
_FEWEST_TEASERS = 5


def find_article(tree: LexborHTMLParser, page: list[Block], title: str) -> list[int]:
    """Give the places of the article's blocks, without its headline. `page` is the tree's blocks; the tree changes."""
    body = [place for place in main_text(tree, page) if page[place].text != title]
    body = _without_teasers(body, page, title)
    if prose := _prose_among(body, page):
        body = sorted({*body, *_lead(page, prose, title), *_left_behind(page, prose), *_subheadings(page, prose)})
    body = [place for place in body if not _is_page_tool(page[place].text)]
    return _without_trimmings(_without_comments(body, page), page)


def is_listing(page: list[Block], body: list[int], title: str, *, is_dated: bool) -> bool:
    """Tell whether the main text is headlines that lead to other pages, with at most a teaser under each."""
    words = _count_words(_prose_among(body, page), page)
    has_headline = count_words(title) >= _SHORTEST_HEADLINE and any(block.text == title for block in page)
    if has_headline and is_dated and words:  # an article may be a list of links with a few words on each
        return False
    if not has_headline and words < _SHORTEST_ARTICLE and sum(map(_is_linked_headline, page)) > 3 * _FEWEST_TEASERS:
        return True
    span = page[body[0] : body[-1] + 1]
    # The words of prose between each linked headline and the next.
    stretches = [0]
    for block in span:
        if _is_linked_headline(block):
            stretches.append(0)
        elif is_prose(block):
            stretches[-1] += count_words(block.text)
    if not any(stretches):
        return len(stretches) > _FEWEST_TEASERS or all(page[place].is_link for place in body)
    is_broken_up = len(stretches) > max(_FEWEST_TEASERS, 0.7 * sum(map(is_prose, span)))
    return is_broken_up and max(stretches) < max(sum(stretches) / 3, _SHORTEST_ARTICLE)


def is_prose(block: Block) -> bool:
    """Tell whether a block is a sentence or more of an article's own text."""
    is_long = count_words(block.text) >= _SHORTEST_PROSE
    return is_long and block.is_text and not block.is_link and _is_sentence(block.text) and not is_furniture(block.text)


def _prose_among(places: Iterable[int], page: list[Block]) -> list[int]:
    return [place for place in places if is_prose(page[place])]


def _count_words(places: Iterable[int], page: list[Block]) -> int:
    return sum(count_words(page[place].text) for place in places)


def _is_linked_headline(block: Block) -> bool:
    return block.is_link and count_words(block.text) >= _SHORTEST_HEADLINE


def _is_sentence(line: str) -> bool:
    return ends_in_mark(line) or line[-2:] in VERB_ENDINGS or len(line) > _LONG_LINE


def _is_page_tool(line: str) -> bool:
    return len(line) < _LONG_LINE and bool(_PAGE_TOOL.fullmatch(line))


def _lead(page: list[Block], prose: list[int], title: str) -> list[int]:
    """Find the prose between the headline and the body's first paragraph."""
    start = prose[0]
    above = range(max(0, start - _LONGEST_GAP), start)
    headline = max((place for place in above if page[place].text == title), default=start)
    return _prose_among(range(headline + 1, start), page)


def _left_behind(page: list[Block], prose: list[int]) -> list[int]:
    """Find the blocks that are laid out just as the body's are, as after an advertisement or a stray end tag."""
    words_by_path: Counter[int] = Counter()
    for place in prose:
        words_by_path[page[place].path] += count_words(page[place].text)
    [(path, _)] = words_by_path.most_common(1)
    alike = [place for place in range(prose[0], len(page)) if page[place].path == path and not page[place].is_link]
    last = prose[-1]
    for place in alike:
        if last < place <= last + _LONGEST_GAP and is_prose(page[place]):
            last = place
    return [place for place in alike if place <= last or (place == last + 1 and _is_sentence(page[place].text))]


def _subheadings(page: list[Block], prose: list[int]) -> list[int]:
    """Find the headings among the body's paragraphs, in their element. On a plain page trafilatura omits them."""
    parents = {page[place].parent for place in prose}
    return [
        place
        for place in range(prose[0], prose[-1])
        if page[place].kind == "heading" and page[place].parent in parents
        if not (page[place].is_link or page[place + 1].is_link)
    ]


def _without_teasers(body: list[int], page: list[Block], title: str) -> list[int]:
    """Leave out a column of other articles' headlines, each with its lead, which may outweigh a short article."""
    headings = [place for place, block in enumerate(page) if block.kind == "heading"]
    headline = next((place for place in headings if page[place].text == title), None)
    teasers = [
        place
        for place in headings
        if place + 1 < len(page) and page[place].text != title
        if _is_linked_headline(page[place]) and is_prose(page[place + 1])
    ]
    are_short = all(count_words(page[place + 1].text) <= _LONGEST_TEASER for place in teasers)
    if headline is None or len(teasers) < 3 or not are_short:
        return body
    next_teaser = next((place for place in teasers if place > headline), len(page))
    article = _prose_among(range(headline + 1, min(next_teaser, headline + _LONGEST_GAP)), page)
    if _count_words(article, page) < _SHORTEST_ARTICLE:
        return body
    teaser_paths = {block.path for place in teasers for block in page[place : place + 2]}
    teaser_paths -= {page[place].path for place in article}
    kept = [place for place in body if page[place].path not in teaser_paths]
    return kept if _prose_among(kept, page) else article


def _without_comments(body: list[int], page: list[Block]) -> list[int]:
    """End the body at the first heading of readers' comments that has a whole article above it."""
    words_before = list(accumulate((count_words(page[place].text) for place in body), initial=0))
    for place, block in enumerate(page):
        if _COMMENTS.fullmatch(block.text):
            blocks_above = bisect_left(body, place)
            if words_before[blocks_above] >= _SHORTEST_ARTICLE:
                return body[:blocks_above]
    return body


def _without_trimmings(body: list[int], page: list[Block]) -> list[int]:
    """Leave out short links and dates around the lead, and the tags and links after the last paragraph."""
    prose = _prose_among(body, page)
    if not prose:
        return body
    second_paragraph, last_paragraph = prose[:2][-1], prose[-1]

    def is_trimming(place: int) -> bool:
        block = page[place]
        if place > last_paragraph:
            stands_apart = block.path != page[last_paragraph].path or block.kind != "paragraph"
            return stands_apart and (block.is_link or parse_date(block.text) is not None)
        is_label = place < second_paragraph and len(block.text) < _LONGEST_BYLINE and not ends_in_mark(block.text)
        return is_label and (block.is_link or (not _is_sentence(block.text) and find_date(block.text) is not None))

    return [place for place in body if not is_trimming(place)]
