"""A saved page: its title, its lead and main text, and its date, address and outlet."""

import io
import re
from collections.abc import Iterator
from itertools import takewhile

from selectolax.lexbor import LexborHTMLParser, LexborNode

from persum_tools.core.errors import RecordError
from persum_tools.intake.blocks import Block, to_record
from persum_tools.intake.readers import telegram
from persum_tools.intake.readers.article import find_article, is_listing, is_prose
from persum_tools.intake.readers.markup import blocks_of, collapse, parse
from persum_tools.intake.readers.page_facts import declared_facts, declared_title
from persum_tools.intake.stream import Entry, Stream
from persum_tools.persian.characters import tolerant
from persum_tools.persian.dates import find_date

# An h1 that is likely to be the site's name.
_LOGOS = "h1[class*=logo], h1:has(> a[href='/']), header h1:not(article h1, main h1)"

# Words that label the date on which an article was published.
_PUBLISHED = re.compile(tolerant(r"انتشار|ارسال|درج|کد خبر|کد مطلب|تاریخ خبر"))

# Words that label today's date, or that of an edit.
_OTHER_DATE = re.compile(tolerant(r"امروز|رسانی|ویرایش|بروز"))

# An article's date stands within this many lines of its headline or its end.
_NEAR = 8

# A line with this many characters is no dateline.
_LONGEST_DATELINE = 120


def read(stream: Stream, location: str | None = None) -> Iterator[Entry]:
    """Give a page's article, or each post of a page from Telegram. `location` is where it was saved from, if known."""
    markup = stream.text().strip()
    if not markup:
        return
    tree = parse(markup, is_xml=stream.name.lower().endswith(".xhtml"))
    if telegram.is_page(tree):
        yield from (Entry(stream.origin.at(f"post {post['id']}"), post) for post in telegram.page_posts(tree))
        return
    # What the page declares is read first, since making its blocks takes the scripts and the title out of the tree.
    facts, declared = declared_facts(tree, markup, location), declared_title(tree)
    page = blocks_of(tree)
    title = _title(tree, page, declared)
    body = find_article(tree, page, title)
    if not body:
        raise RecordError("the page has no main text; save the article's own page, after it has loaded")
    if is_listing(page, body, title, is_dated=bool(facts["date"])):
        raise RecordError("no article, but a front page or a list of links; save an article's own page, or the feed")
    facts["date"] = facts["date"] or _shown_date(page, body, title)
    record = to_record(_with_lead_as_text([page[place] for place in body]), title)
    yield Entry(stream.origin, {name: value for name, value in facts.items() if value} | record)


def read_archive(stream: Stream) -> Iterator[Entry]:
    """Read the page in an MHTML file, which is a mail message with the page as its first part of HTML."""
    import email

    for part in email.message_from_bytes(stream.read()).walk():
        page = part.get_payload(decode=True) if part.get_content_type() == "text/html" else None
        if isinstance(page, bytes):
            return read(Stream(stream.origin, io.BytesIO(page)), str(part.get("Content-Location", "")))
    raise RecordError("the archive holds no page; save it again as HTML")


def _with_lead_as_text(blocks: list[Block]) -> list[Block]:
    """Make paragraphs of the lead and of the line above the headline, which sites mark as headings."""
    opening = takewhile(lambda block: block.kind == "heading" or not is_prose(block), blocks)
    lead_ends = [place + 1 for place, block in enumerate(opening) if is_prose(block) or block.text.endswith("؛")]
    end = max(lead_ends, default=0)
    return [block._replace(kind="paragraph") for block in blocks[:end]] + blocks[end:]


def _title(tree: LexborHTMLParser, page: list[Block], declared: str) -> str:
    """Give the page's headline.

    The title that a page declares tends to have the site's name in it too, and its h1 may be only that name. So the
    headline is the longest line shown that is part of the declared title. Failing that, it is the last h1.
    """
    headings = list(filter(None, map(_line, tree.css("article h1") or tree.css("h1"))))
    candidates = headings + [line for line in map(_line, tree.css("h2, h2 *")) if declared.startswith(line)]
    if not tree.css_first("h1"):
        candidates += (block.text for block in page if 2 * len(block.text) > len(declared))
    logos = set(map(_line, tree.css(_LOGOS)))
    within_declared = [line for line in candidates if line and line in declared]
    if within_declared:
        return max(within_declared, key=lambda line: (line not in logos, len(line)))
    return headings[-1] if headings else declared


def _line(node: LexborNode) -> str:
    return collapse("".join(" " if part.tag == "br" else part.text_content or "" for part in node.traverse(True)))


def _shown_date(page: list[Block], body: list[int], title: str) -> str | None:
    """Give the date that the page shows for its article, whose blocks are at the places in `body`.

    It is looked for under the headline, then just above it, then after the text. A date that is labelled as that of
    publication wins. Any other must stand below the menu, since the top of a page shows today's date.
    """
    start = next((place for place in body if is_prose(page[place])), body[0])
    end = body[-1]
    headline = max((place for place in range(start) if page[place].text == title), default=start)
    text = {place for place in body if place > start}
    under = [place for place in range(headline + 1, min(start + _NEAR, end + 1)) if place not in text]
    above = range(headline - 1, max(-1, headline - _NEAR), -1)
    after = range(end, min(end + _NEAR, len(page)))
    menu = next((place for place in above if place and page[place].is_link and page[place - 1].is_link), -1)
    unlabelled = None
    for place in (*under, *above, *after):
        line = page[place].text
        date = find_date(line) if len(line) < _LONGEST_DATELINE and not _OTHER_DATE.search(line) else None
        if date and _PUBLISHED.search(line):
            return date
        if date and menu < place <= end + 2 and not is_prose(page[place]):
            unlabelled = unlabelled or date
    return unlabelled
