"""What a page declares about itself, in its tags and its JSON-LD: its date, its address, its outlet and its title."""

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

# The tags in a page's head that give the time of publication.
_PUBLISHED = (
    "meta[property$='article:published_time'], meta[name='article:published_time'], head [itemprop=datePublished]"
)

# A date of publication that is marked within the page's text.
_MARKED_DATE = ":is([itemprop=datePublished], time[pubdate], time.published)"

# The tags that give some date of the page.
_DATED = "meta:is([name=date i], [name=pubdate i], [name='dc.date.issued' i], [name='dc.date' i], [property='dc.date'])"

# The tags that give the page's address, the best first.
_ADDRESSES = ("meta[property='og:url']", "link[rel=canonical]", "meta[name='twitter:url']")

# The tags that give some address on the same site.
_SAME_SITE = ("base[href]", "link[rel=amphtml]", "link[rel=shortlink]")

# The comment in which a browser says where it saved a page from.
_SAVED_FROM = re.compile(r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(\S+)")

# The types of JSON-LD that are articles, such as NewsArticle and BlogPosting.
_ARTICLE_TYPE = re.compile("Article|Posting|Report")


def declared_facts(tree: LexborHTMLParser, markup: str, location: str | None = None) -> Record:
    """Give a page's `date`, `url` and `outlet`, each None if it is not declared.

    `markup` is the tree's source, and `location` is where a browser says that it saved the page from.
    """
    linked = list(_linked_data(tree))
    articles = [item for item in linked if _ARTICLE_TYPE.search(str(item.get("@type")))]
    pages = [item for item in linked if item.get("@type") in ("WebPage", None)]
    publishers = [item["publisher"] for item in articles if isinstance(item.get("publisher"), dict)]
    dates = [
        *_values(tree, _PUBLISHED),
        *_strings(articles, "datePublished"),
        *_marked_dates(tree),
        *_values(tree, _DATED),
        *_strings(pages, "datePublished"),
    ]
    saved_from = _SAVED_FROM.search(markup, 0, 2000)
    addresses = [*_values(tree, *_ADDRESSES), *_strings(articles, "url"), location, saved_from and saved_from[1]]
    same_site = [*_values(tree, *_SAME_SITE), *_strings(publishers, "url")]
    url = _absolute([address for address in addresses if address], same_site, tree)
    names = [
        *_values(tree, "meta[property='og:site_name']"),
        *_strings(publishers, "name"),
        *_values(tree, "meta[name='dc.publisher' i]", "meta[name=application-name]"),
    ]
    return {
        "date": next(filter(parse_date, dates), None),
        "url": url,
        "outlet": outlet_name(site_name(names[0]) if names else None, url),
    }


def declared_title(tree: LexborHTMLParser) -> str:
    """Give the title that a page declares, which often has the site's name in it, or ""."""
    return next(_values(tree, "meta[property='og:title']", "title"), "")


def _marked_dates(tree: LexborHTMLParser) -> list[str]:
    """Give the page's one marked date, or else those within its article, since teasers have theirs marked too."""
    dates = list(_values(tree, _MARKED_DATE))
    return dates if len(dates) == 1 else list(_values(tree, f"article:has(h1) {_MARKED_DATE}"))


def _values(tree: LexborHTMLParser, *selectors: str) -> Iterator[str]:
    """Give what each matching element states, in an attribute or else as its text, selector by selector."""
    for selector in selectors:
        for node in tree.css(selector):
            stated = (node.attributes.get(name) for name in ("content", "datetime", "href"))
            if value := collapse(next(filter(None, stated), node.text())):
                yield value


def _strings(items: list[Record], name: str) -> list[str]:
    """Give the values that these objects have under a name, where they are strings and not blank."""
    return [collapse(item[name]) for item in items if isinstance(item.get(name), str) and item[name].strip()]


def _linked_data(tree: LexborHTMLParser) -> Iterator[Record]:
    """Give the objects of a page's JSON-LD. Sites often write that by hand, so a broken one still gives its date."""
    for script in tree.css("script[type='application/ld+json']"):
        try:
            waiting: list[Any] = [json.loads(script.text(), strict=False)]
        except (ValueError, RecursionError):
            dates = re.findall(r'"datePublished"\s*:\s*"([^"]+)"', script.text())
            waiting = [{"datePublished": date} for date in dates]
        for item in waiting:  # the list grows as nested objects are found
            if isinstance(item, list):
                waiting += item
            elif isinstance(item, dict):
                waiting += item.get("@graph"), item.get("mainEntity")
                yield item


def _absolute(addresses: list[str], same_site: list[str], tree: LexborHTMLParser) -> str | None:
    """Make the first of a page's addresses absolute, by any of the others or of those on the same site.

    Failing those, a share button or a short link often gives the site away, in an address with the article's number.
    """
    if not addresses:
        return None
    address = addresses[0]
    with suppress(ValueError):
        bases = [other for other in (*addresses, *same_site) if re.match("https?://", other)]
        number = None if bases else re.search(r"\d{5,}", urlsplit(address).path)
        if number:
            site = rf"https?://(?!static|cdn|img|media)[\w.-]+(?=(?:/[a-z]+){{0,2}}(?:/[\d/]{{10}})?/{number[0]}\b)"
            bases = re.findall(site, tree.html or "")
        if bases or address.startswith("//"):
            return urljoin(bases[0] if bases else "https:", address)
    return None
