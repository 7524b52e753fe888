"""A saved page: its title, its lead and main text, and its date, address and outlet."""

import io
import re
from collections.abc import Iterator
from itertools import takewhile

from selectolax.lexbor import LexborHTMLParser, LexborNode

from persum_tools.core.errors import RecordError
from persum_tools.intake.blocks import Block, to_record
from persum_tools.intake.readers.article import find_article, is_listing, is_prose
from persum_tools.intake.readers.markup import blocks_of, collapse, parse
from persum_tools.intake.readers.page_facts import declared_facts, declared_title
from persum_tools.intake.stream import Entry, Stream
from persum_tools.persian.characters import tolerant
from persum_tools.persian.dates import find_date

_LOGOS = "h1[class*=logo], h1:has(> a[href='/']), header h1:not(article h1, main h1)"
_PUBLISHED = re.compile(tolerant(r"انتشار|ارسال|درج|کد خبر|کد مطلب|تاریخ خبر"))
_OTHER_DATE = re.compile(tolerant(r"امروز|رسانی|ویرایش|بروز"))
_NEAR, _LONGEST_DATELINE = 8, 120


def read(stream: Stream, location: str | None = None) -> Iterator[Entry]:
    if not (markup := stream.text().strip()):
        return
    tree = parse(markup)
    facts, declared = declared_facts(tree, markup, location), declared_title(tree)
    page = blocks_of(tree)
    title = _title(tree, page, declared)
    if not (body := find_article(tree, page, title)):
        raise RecordError("the page has no main text; save the article's own page, after it has loaded")
    if is_listing(page, body, title, is_dated=bool(facts["date"])):
        raise RecordError("no article, but a front page or a list of links; save an article's own page, or the feed")
    facts["date"] = facts["date"] or _shown_date(page, body, title)
    record = to_record(_with_lead_as_text([page[place] for place in body]), title)
    yield Entry(stream.origin, {name: value for name, value in facts.items() if value} | record)


def read_archive(stream: Stream) -> Iterator[Entry]:
    import email

    for part in email.message_from_bytes(stream.read()).walk():
        if part.get_content_type() == "text/html" and isinstance(page := part.get_payload(decode=True), bytes):
            return read(Stream(stream.origin, io.BytesIO(page)), str(part.get("Content-Location", "")))
    raise RecordError("the archive holds no page; save it again as HTML")


def _with_lead_as_text(blocks: list[Block]) -> list[Block]:
    """Sites mark a lead, and the line above the headline, as headings."""
    opening = list(takewhile(lambda block: not is_prose(block) or block.kind == "heading", blocks))
    last = max(
        (place for place, block in enumerate(opening) if is_prose(block) or block.text.endswith("؛")), default=-1
    )
    return [block._replace(kind="paragraph") for block in blocks[: last + 1]] + blocks[last + 1 :]


def _title(tree: LexborHTMLParser, page: list[Block], declared: str) -> str:
    """The page's h1, unless that is the site's name; the other titles tend to carry that name too."""
    headings = list(map(_line, tree.css("article h1") or tree.css("h1")))
    logos = set(map(_line, tree.css(_LOGOS)))
    openers = [line for node in tree.css("h2, h2 *") if declared.startswith(line := _line(node))]
    lines = (block.text for block in page if not headings and 2 * len(block.text) > len(declared))
    found = [line for line in (*headings, *openers, *lines) if line and line in declared]
    return (
        max(found, key=lambda line: (line not in logos, len(line)))
        if found
        else [declared, *filter(None, headings)][-1]
    )


def _line(node: LexborNode) -> str:
    return collapse("".join(" " if part.tag == "br" else part.text_content or "" for part in node.traverse(True)))


def _shown_date(page: list[Block], body: list[int], title: str) -> str | None:
    """The date under the headline, else just above it or after the text. The top of a page shows today's."""
    start = next((place for place in body if is_prose(page[place])), body[0])
    headline = max((place for place in range(start) if page[place].text == title), default=start)
    own = {place for place in body if place > start}
    under = [place for place in range(headline + 1, min(start + _NEAR, len(page))) if place not in own]
    under = [place for place in under if place <= body[-1]]
    above = range(headline - 1, max(-1, headline - _NEAR), -1)
    after = range(body[-1], min(body[-1] + _NEAR, len(page)))
    menu = next((place for place in above if place and page[place].is_link and page[place - 1].is_link), -1)
    found = [
        (not _PUBLISHED.search(line), date)
        for place in (*under, *above, *after)
        if len(line := page[place].text) < _LONGEST_DATELINE
        and not _OTHER_DATE.search(line)
        and (date := find_date(line))
        if _PUBLISHED.search(line) or (place > menu and place <= body[-1] + 2 and not is_prose(page[place]))
    ]
    return min(found, key=lambda own: own[0])[1] if found else None
