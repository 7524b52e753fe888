"""Which of a page's blocks are its article. trafilatura finds the body, but its own text drops words."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

import trafilatura
from lxml import html
from selectolax.lexbor import LexborHTMLParser

from persum_tools.core.text import count_words
from persum_tools.intake.blocks import Block
from persum_tools.intake.readers.markup import to_blocks
from persum_tools.persian.characters import VERB_ENDINGS, tolerant
from persum_tools.persian.dates import find_date, parse_date
from persum_tools.persian.furniture import is_furniture
from persum_tools.persian.lines import ends_in_mark

_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_COMMENTS = re.compile(tolerant(r"(?:نظرات|دیدگاه.?های?) (?:بینندگان|کاربران|خوانندگان)[\W\d]*"))
_PAGE_TOOL = re.compile(
    tolerant(
        r"[\W\d]*(?:(?:مدت )?(?:زمان (?:تقریبی |لازم برای )?(?:مطالعه|خواندن)|خواندن (?:این مطلب )?(?:در )?\d).{0,40}"
        r"|دقیقه (?:زمان )?(?:برای )?(?:مطالعه|خواندن)|min(?:ute)?s? read"
        r"|(?:تعداد |بدون |یک )?(?:نظر|دیدگاه|بازدید|کامنت)(?:ات|.?ها)?"
        r"|(?:برچسب|تگ|کلید ?واژه|کلمات کلیدی)\W?(?:ها)?\s*(?::.*)?|(?:#[\w\u200c]+\W*+)+"
        r"|انتهای پیام.{0,20}|اشتراک.?گذاری|نسخه چاپی|لینک کوتاه.{0,60}|کپی شد)[\W\d]*"
    )
)
_SHORTEST_LEAD, _SHORTEST_ARTICLE = 8, 50
_LINES_TO_HEADLINE, _LONGEST_BYLINE = 25, 100
_FEWEST_TEASERS = 5


def find_article(tree: LexborHTMLParser, page: list[Block], title: str) -> list[int]:
    """Its places among the blocks, with the lead that Persian sites set above it, and without comments."""
    body = _without_teasers([place for place in _main_text(tree, page) if page[place].text != title], page, title)
    if prose := [place for place in body if is_prose(page[place])]:
        start = prose[0]
        above = range(max(0, start - _LINES_TO_HEADLINE), start)
        headline = max((place for place in above if page[place].text == title), default=start)
        lead = [place for place in range(headline + 1, start) if is_prose(page[place])]
        body = sorted({*lead, *body, *_left_behind(page, prose), *_subheadings(page, prose)})
    body = _without_comments([place for place in body if not _is_page_tool(page[place].text)], page)
    return _without_trimmings(body, page)


def is_listing(page: list[Block], body: list[int], title: str, *, is_dated: bool) -> bool:
    """Whether the main text is headlines that lead to other pages, with at most a teaser under each."""
    words = sum(count_words(page[place].text) for place in body if is_prose(page[place]))
    has_headline = count_words(title) > 3 and any(block.text == title for block in page)
    if has_headline and is_dated and words:  # an article may be a list of links with a few words on each
        return False
    if not has_headline and words < _SHORTEST_ARTICLE and sum(map(_is_teaser, page)) > 3 * _FEWEST_TEASERS:
        return True
    span = page[body[0] : body[-1] + 1]
    runs = [0]
    for block in span:
        if _is_teaser(block):
            runs.append(0)
        elif is_prose(block):
            runs[-1] += count_words(block.text)
    if not any(runs):
        return len(runs) > _FEWEST_TEASERS or all(page[place].is_link for place in body)
    is_broken_up = len(runs) > max(_FEWEST_TEASERS, 0.7 * sum(map(is_prose, span)))
    return is_broken_up and max(runs) < max(sum(runs) / 3, _SHORTEST_ARTICLE)


def _is_teaser(block: Block) -> bool:
    return block.is_link and count_words(block.text) > 3


def is_prose(block: Block) -> bool:
    is_long = count_words(block.text) >= _SHORTEST_LEAD
    return is_long and block.is_text and not block.is_link and _is_sentence(block.text) and not is_furniture(block.text)


def _is_sentence(line: str) -> bool:
    return ends_in_mark(line) or line[-2:] in VERB_ENDINGS or len(line) > 2 * _LONGEST_BYLINE


def _is_page_tool(line: str) -> bool:
    return len(line) < 2 * _LONGEST_BYLINE and bool(_PAGE_TOOL.fullmatch(line))


def _main_text(tree: LexborHTMLParser, page: list[Block]) -> list[int]:
    """The blocks that trafilatura's choice touches. This changes the tree."""
    for node in reversed(tree.css("[data-persum-caption], figcaption, caption, math")):
        node.decompose(recursive=False)
    for node in tree.css("time, label, font, figure:has(blockquote, table)"):
        node.unwrap()
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    copy = html.document_fromstring(_NOT_XML.sub(" ", tree.html or "<p>").encode(), parser)
    main = trafilatura.extract(copy, include_comments=False, output_format="html", prune_xpath="//h1")
    return sorted(set(_places([block.text for block in to_blocks(main or "")], page)))


def _places(lines: list[str], page: list[Block]) -> Iterator[int]:
    """Where the lines stand on the page. Sites repeat a lead or a quotation, so each is sought near the others."""
    letters = [_letters(block.text) if block.is_text else "" for block in page]
    whole, ends = "".join(letters), list(accumulate(map(len, letters)))
    wanted = list(filter(None, map(_letters, lines)))
    counts = Counter(letters)
    anchor = next((place for place, own in enumerate(wanted) if len(own) > 30 and counts[own] == 1), 0)
    origin = max(0, whole.find(wanted[anchor])) if wanted else 0
    spans, position = [], origin
    for own in reversed(wanted[:anchor]):
        if (found := whole.rfind(own, 0, position)) >= 0:
            spans.append((position := found, len(own)))
    position = origin
    for own in wanted[anchor:]:
        for part in (own, own[:30], own[-30:]):  # trafilatura may have dropped something from its middle
            if (found := whole.find(part, position)) >= 0:
                spans.append((found, len(part)))
                position = found + len(part)
                break
        else:
            spans += [(found, len(own))] if len(own) > 30 and (found := whole.find(own)) >= 0 else []
    for start, length in spans:
        touched = range(bisect_right(ends, start), bisect_right(ends, start + length - 1) + 1)
        yield from (place for place in touched if letters[place])


def _letters(line: str) -> str:
    return re.sub(r"^\d+\. |\W+", "", unicodedata.normalize("NFC", line))


def _left_behind(page: list[Block], prose: list[int]) -> list[int]:
    """Paragraphs laid out just as the body's are, as those after an advertisement or a stray end tag."""
    words: Counter[int] = Counter()
    for place in prose:
        words[page[place].path] += count_words(page[place].text)
    ((path, _),) = words.most_common(1)
    alike = [place for place in range(prose[0], len(page)) if page[place].path == path and not page[place].is_link]
    last = prose[-1]
    for place in alike:
        if last < place <= last + _LINES_TO_HEADLINE and is_prose(page[place]):
            last = place
    return [place for place in alike if place <= last or (place == last + 1 and _is_sentence(page[place].text))]


def _subheadings(page: list[Block], prose: list[int]) -> list[int]:
    """The headings that stand among the body's paragraphs, in their element. On a plain page trafilatura omits them."""
    parents = {page[place].parent for place in prose}
    return [
        place
        for place in range(prose[0], prose[-1])
        if page[place].kind == "heading" and page[place].parent in parents
        if not (page[place].is_link or page[place + 1].is_link)
    ]


def _without_teasers(body: list[int], page: list[Block], title: str) -> list[int]:
    """Beside a short article, trafilatura may take the column of other headlines, each with its lead."""
    headline = next(
        (place for place, block in enumerate(page) if block.kind == "heading" and block.text == title), None
    )
    heads = [place for place, block in enumerate(page[:-1]) if block.kind == "heading" and _is_teaser(block)]
    heads = [place for place in heads if page[place].text != title and is_prose(page[place + 1])]
    if (
        headline is None
        or len(heads) < 3
        or any(count_words(page[place + 1].text) > 2 * _SHORTEST_ARTICLE for place in heads)
    ):
        return body
    end = next((place for place in heads if place > headline), len(page))
    own = [place for place in range(headline + 1, min(end, headline + _LINES_TO_HEADLINE)) if is_prose(page[place])]
    paths = {page[place + step].path for place in heads for step in (0, 1)} - {page[place].path for place in own}
    if sum(count_words(page[place].text) for place in own) < _SHORTEST_ARTICLE:
        return body
    kept = [place for place in body if page[place].path not in paths]
    return kept if any(is_prose(page[place]) for place in kept) else own


def _without_comments(body: list[int], page: list[Block]) -> list[int]:
    words = list(accumulate((count_words(page[place].text) for place in body), initial=0))
    for comments in (place for place, block in enumerate(page) if _COMMENTS.fullmatch(block.text)):
        if words[count := bisect_right(body, comments - 1)] >= _SHORTEST_ARTICLE:
            return body[:count]
    return body


def _without_trimmings(body: list[int], page: list[Block]) -> list[int]:
    """Bylines and categories stand around the lead, and tags and links to other pages after the last paragraph."""
    prose = [place for place in body if is_prose(page[place])]
    if not prose:
        return body
    opening_ends = prose[min(1, len(prose) - 1)]

    def is_trimming(place: int) -> bool:
        block = page[place]
        if place > prose[-1]:
            is_elsewhere = block.path != page[prose[-1]].path or block.kind != "paragraph"
            return is_elsewhere and (block.is_link or parse_date(block.text) is not None)
        is_label = place < opening_ends and len(block.text) < _LONGEST_BYLINE and not ends_in_mark(block.text)
        return is_label and (block.is_link or (not _is_sentence(block.text) and find_date(block.text) is not None))

    return [place for place in body if not is_trimming(place)]
