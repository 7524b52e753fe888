"""What a page declares about itself: its date, its address and its outlet."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser

from persum_tools.core.document import Record
from persum_tools.intake.outlets import outlet_name, site_name
from persum_tools.intake.readers.markup import collapse
from persum_tools.persian.dates import parse_date

_PUBLISHED = (
    "meta[property$='article:published_time'], meta[name='article:published_time'], head [itemprop=datePublished]"
)
_MARKED_DATE = ":is([itemprop=datePublished], time[pubdate], time.published)"
_DATED = "meta:is([name=date i], [name=pubdate i], [name='dc.date.issued' i], [name='dc.date' i], [property='dc.date'])"
_ADDRESSES = ("meta[property='og:url']", "link[rel=canonical]", "meta[name='twitter:url']")
_SAME_SITE = ("base[href]", "link[rel=amphtml]", "link[rel=shortlink]")
_SITE_NAMES = ("meta[property='og:site_name']", "meta[name='dc.publisher' i]", "meta[name=application-name]")
_SAVED_FROM = re.compile(r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(\S+)")
_ARTICLE_TYPE = re.compile("Article|Posting|Report")


def declared_facts(tree: LexborHTMLParser, markup: str, location: str | None = None) -> Record:
    """`location` is where a browser says that it saved the page from."""
    linked = list(_linked_data(tree))
    articles = [item for item in linked if _ARTICLE_TYPE.search(str(item.get("@type")))]
    pages = [item for item in linked if item.get("@type") in ("WebPage", None)]
    marked = list(_values(tree, _MARKED_DATE))  # teasers of other articles have their dates marked too
    marked = marked if len(marked) == 1 else list(_values(tree, f"article:has(h1) {_MARKED_DATE}"))
    dates = [*_values(tree, _PUBLISHED), *_strings(articles, "datePublished"), *marked, *_values(tree, _DATED)]
    saved = _SAVED_FROM.search(markup, 0, 2000)
    own = [*_values(tree, *_ADDRESSES), *_strings(articles, "url"), location or "", saved[1] if saved else ""]
    publishers = [item["publisher"] for item in articles if isinstance(item.get("publisher"), dict)]
    url = _absolute(own, [*_values(tree, *_SAME_SITE), *_strings(publishers, "url")], tree)
    names = [*_values(tree, _SITE_NAMES[0]), *_strings(publishers, "name"), *_values(tree, *_SITE_NAMES[1:])]
    return {
        "date": next(filter(parse_date, [*dates, *_strings(pages, "datePublished")]), None),
        "url": url,
        "outlet": outlet_name(site_name(names[0]) if names else None, url),
    }


def declared_title(tree: LexborHTMLParser) -> str:
    return next(_values(tree, "meta[property='og:title']", "title"), "")


def _values(tree: LexborHTMLParser, *selectors: str) -> Iterator[str]:
    for selector in selectors:
        for node in tree.css(selector):
            stated = (node.attributes.get(name) for name in ("content", "datetime", "href"))
            if value := collapse(next(filter(None, stated), node.text())):
                yield value


def _strings(items: list[Record], name: str) -> list[str]:
    return [collapse(item[name]) for item in items if isinstance(item.get(name), str) and item[name].strip()]


def _linked_data(tree: LexborHTMLParser) -> Iterator[Record]:
    """The objects of its JSON-LD. Sites often write that by hand, so from a broken one the date is salvaged."""
    for script in tree.css("script[type='application/ld+json']"):
        try:
            waiting: list[Any] = [json.loads(script.text(), strict=False)]
        except (ValueError, RecursionError):
            waiting = [
                {"datePublished": date} for date in re.findall(r'"datePublished"\s*:\s*"([^"]+)"', script.text())
            ]
        for item in waiting:
            if isinstance(item, list):
                waiting += item
            elif isinstance(item, dict):
                waiting += item.get("@graph"), item.get("mainEntity")
                yield item


def _absolute(addresses: list[str], same_site: list[str], tree: LexborHTMLParser) -> str | None:
    """A relative address needs the site's, which a share button or a short link often gives away."""
    if not (address := next(filter(None, addresses), None)):
        return None
    with suppress(ValueError):
        bases = [own for own in (*addresses, *same_site) if re.match("https?://", own)]
        if not bases and (number := re.search(r"\d{5,}", urlsplit(address).path)):
            mention = rf"https?://(?!static|cdn|img|media)[\w.-]+(?=(?:/[a-z]+){{0,2}}(?:/[\d/]{{10}})?/{number[0]}\b)"
            bases = re.findall(mention, tree.html or "")
        if bases or address.startswith("//"):
            return urljoin(bases[0] if bases else "https:", address)
    return None
