"""A saved page: its title, its lead and its main text."""

import io
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from copy import deepcopy
from itertools import accumulate
from typing import Any

from persum_tools.core.errors import RecordError
from persum_tools.intake.readers.old_markup import collapse, parse, to_lines
from persum_tools.intake.stream import Entry, Stream
from persum_tools.persian.characters import VERB_ENDINGS, tolerant
from persum_tools.persian.dates import parse_date
from persum_tools.persian.furniture import is_furniture
from persum_tools.persian.lines import ends_in_mark

_DATE = (
    "//meta[@property='article:published_time' or @itemprop='datePublished' or @name='date']/@content"
    " | //time[@itemprop='datePublished']/@datetime"
)
_LINKED_DATA_DATE = re.compile(r'"datePublished"\s*:\s*"([^"]+)"')
_ADDRESS = "//link[@rel='canonical']/@href | //meta[@property='og:url']/@content"
_LOGOS = "//h1[contains(@class, 'logo') or a[@href='/'] or ancestor::header[not(ancestor::article or ancestor::main)]]"
_COMMENTS = re.compile(tolerant(r"(?:نظرات|دیدگاه.?های?) (?:بینندگان|کاربران|خوانندگان)[\W\d]*"))
_SHORTEST_LEAD, _SHORTEST_ARTICLE = 8, 50
_LINES_TO_HEADLINE, _LONGEST_BYLINE = 25, 100


def read(stream: Stream) -> Iterator[Entry]:
    import trafilatura

    if not (markup := stream.text().strip()):
        return
    tree = parse(markup)
    links = {collapse(link.text_content()) for link in tree.iter("a")}
    page = [line for body in tree.xpath("body") for line in to_lines(deepcopy(body))]
    title = _title(tree, page)
    fields = {"title": title, "date": _date(tree, markup), "url": _first(tree, _ADDRESS)}
    main = trafilatura.extract(tree, include_comments=False, output_format="html", prune_xpath="//h1")
    if not (lines := _article([line for line in to_lines(parse(main or "")) if line != title], page, title, links)):
        raise RecordError("the page has no main text; save the article's own page, after it has loaded")
    yield Entry(stream.origin, {name: value for name, value in fields.items() if value} | {"text": "\n".join(lines)})


def read_archive(stream: Stream) -> Iterator[Entry]:
    import email

    for part in email.message_from_bytes(stream.read()).walk():
        if part.get_content_type() == "text/html" and isinstance(page := part.get_payload(decode=True), bytes):
            return read(Stream(stream.origin, io.BytesIO(page)))
    raise RecordError("the archive holds no page; save it again as HTML")


def _title(tree: Any, page: list[str]) -> str:
    """The page's h1, unless that is the site's name; the other titles tend to carry that name too."""
    declared = _first(tree, "//meta[@property='og:title']/@content") or _first(tree, "//title/text()")
    headings = [collapse(heading.text_content()) for heading in tree.xpath("//article//h1") or tree.xpath("//h1")]
    logos = {collapse(logo.text_content()) for logo in tree.xpath(_LOGOS)}
    openers = [line for line in map(collapse, tree.xpath("//h2//text()")) if declared.startswith(line)]
    candidates = [*headings, *openers, *(line for line in page if not headings and 2 * len(line) > len(declared))]
    found = [line for line in candidates if line and line in declared]
    return max(found, key=lambda line: (line not in logos, len(line))) if found else [declared, *headings][-1]


def _date(tree: Any, markup: str) -> str:
    linked = _LINKED_DATA_DATE.search(markup)
    return _first(tree, _DATE) or (linked[1].replace("\\", "") if linked else "")


def _article(main: list[str], page: list[str], title: str, links: set[str]) -> list[str]:
    """The main text in the page's order, with the lead that Persian sites set above it, and without comments."""
    placed = list(zip(_line_numbers(main, page), main, strict=True))
    start = min((number for number, line in placed if _is_prose(line)), default=0)
    placed = [(number, line) for number, line in placed if number >= start or not _is_byline(line)]
    above = range(max(0, start - _LINES_TO_HEADLINE), start)
    headline = max((number for number in above if page[number] == title), default=start)
    between = enumerate(page[headline + 1 : start], headline + 1)
    placed += [(number, line) for number, line in between if _is_prose(line) and line not in links]
    placed.sort(key=lambda own: own[0])
    for comments in (number for number, line in enumerate(page) if _COMMENTS.fullmatch(line)):
        before = [line for number, line in placed if number < comments]
        if len(" ".join(before).split()) >= _SHORTEST_ARTICLE:
            return before
    return [line for _, line in placed]


def _is_sentence(line: str) -> bool:
    return ends_in_mark(line) or line[-2:] in VERB_ENDINGS


def _is_prose(line: str) -> bool:
    return _is_sentence(line) and len(line.split()) >= _SHORTEST_LEAD and not is_furniture(line)


def _is_byline(line: str) -> bool:
    return len(line) < _LONGEST_BYLINE and not _is_sentence(line) and parse_date(line) is not None


def _line_numbers(lines: list[str], page: list[str]) -> Iterator[int]:
    """Where each line stands on the page. One that cannot be found follows the line before it."""
    letters = list(map(_letters, page))
    whole, ends, place = "".join(letters), list(accumulate(map(len, letters))), 0
    for wanted in map(_letters, lines):
        found = whole.find(wanted, place)
        found = whole.find(wanted) if found < 0 else found
        yield bisect_right(ends, place - 1 if found < 0 or not wanted else found)
        place = place if found < 0 else found + len(wanted)


def _letters(line: str) -> str:
    return re.sub(r"\W+", "", unicodedata.normalize("NFC", line))


def _first(tree: Any, path: str) -> str:
    return collapse(next(iter(tree.xpath(path)), ""))
