"""Saved RSS and Atom feeds: a record for each item, with the fullest text that it carries."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin, urlsplit

import feedparser

from persum_tools.core.document import Record
from persum_tools.core.errors import RecordError
from persum_tools.intake.outlets import outlet_name, site_name
from persum_tools.intake.stream import Entry, Stream
from persum_tools.intake.values import plain_text
from persum_tools.persian.lines import unwrap

# The line with which WordPress ends each item, in Persian and in English.
_WORDPRESS_FOOTER = re.compile(
    r"\n(?:نوشته .{1,300} اولین بار در .{1,200} پدیدار شد|The post .{1,500} first .{1,200})\.?\Z"
)

# Google News describes an item only by links to headlines, each with its outlet's name after it in grey.
_LINKED_HEADLINE = re.compile(r"\s*(?:<ol>\s*<li>\s*)?<a [^<>]*>[^<>]*</a>(?:&nbsp;|\s)*<font\b")

# References to the two halves that UTF-16 has for an emoji.
_SURROGATES = re.compile(r"(?:&#(?:5[5-7]\d{3}|x[dD][89a-fA-F][0-9a-fA-F]{2});)+")

# A CDATA section, which stays as it is, or else an `&` that opens no reference.
_CDATA_OR_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w+;)", re.DOTALL)

# The tags of a picture's caption, which feedparser would take for the item's content or title.
_MEDIA_TEXT = re.compile(r"(</?)media:(description|title)\b")

# A CDATA section, which stays as it is, or else an attachment that has a title or a link of its own.
_CDATA_OR_ATTACHMENT = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))"
    r"|<((?:\w+:)?(?:image|img|photo|picture|thumbnail|enclosure|attachment|video|audio|related))\b[^<>]*(?<!/)>"
    r"(?=\s*<(?:url|title|link|description|width|height)\b)(?:(?!</(?:item|entry)>).){0,5000}?</\2>",
    re.DOTALL | re.IGNORECASE,
)

# The end tag of a feed, or a feed that is empty.
_END = re.compile(r"</(?:rss|feed|rdf:RDF|channel)\s*>|<(?:rss|feed|channel)\b[^<>]*/>")

# A line break that only wraps the XML, as its indent shows.
_WRAP = re.compile(r"(?<!\n)\n[ \t]+(?=\S)")

_BREAK = re.compile(r"<br\b", re.IGNORECASE)

# A tag that was cut off when its description was shortened.
_CUT_TAG = re.compile(r"<[a-z]+ [a-z]+=[^<>]*$")


def read(stream: Stream) -> Iterator[Entry]:
    """Give each whole item, and after them an error if the feed is cut short."""
    source = _mended(stream.text().strip())
    # As a file, since feedparser takes a string for an address. The header outranks a stale declaration.
    parsed = feedparser.parse(
        io.BytesIO(source.encode()),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not parsed.entries and not parsed.get("version"):
        raise RecordError("empty, or no RSS or Atom feed; fetch it again, or name its format with --from")
    is_whole = _END.search(source, max(source.rfind("</item>"), source.rfind("</entry>"), 0))
    items = parsed.entries if is_whole else parsed.entries[: len(re.findall("</(?:item|entry)>", source))]
    for number, item in enumerate(items, 1):
        yield Entry(stream.origin.at(f"item {number}"), _to_record(item, parsed.feed))
    if not is_whole:
        raise RecordError(f"the feed is cut short, and what followed item {len(items)} is lost; fetch it again")


def _mended(source: str) -> str:
    """Give the feed's XML without what feedparser would fail on or misread."""
    source = _SURROGATES.sub(_whole_characters, source)
    source = _CDATA_OR_AMPERSAND.sub(lambda found: found[1] or "&amp;", source)  # or R&D would become R&D;
    source = _CDATA_OR_ATTACHMENT.sub(lambda found: found[1] or "", source)
    return _MEDIA_TEXT.sub(r"\1picture_\2", source)


def _whole_characters(references: re.Match[str]) -> str:
    """Give the characters that a run of references to UTF-16's halves stands for. A lone half is dropped."""
    codes = (int(code[1:], 16) if code[0] == "x" else int(code) for code in re.findall(r"#(\w+)", references[0]))
    return "".join(map(chr, codes)).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


def _to_record(item: Any, channel: Any) -> Record:
    """Make an item's record. Its text is its longest body, or else its picture's caption, or else its title."""
    publisher = " ".join((item.get("source", {}).get("title") or site_name(_title(channel))).split())
    title = _without_publisher(_title(item), publisher)
    url = _address(item, channel)
    fields = {
        "id": item.get("id") or item.get("link"),
        "title": title,
        "url": url,
        "date": item.get("published") or dict(item).get("updated"),
        "outlet": outlet_name(publisher, url),
    }
    written = [detail.get("value", "") for detail in (*item.get("content", ()), item.get("summary_detail") or {})]
    bodies = [_plain("" if _LINKED_HEADLINE.match(markup) else markup) for markup in written]
    body = max(bodies, key=lambda plain: len(plain["text"]))
    text = _WORDPRESS_FOOTER.sub("", body["text"]) or _plain(item.get("picture_description", ""))["text"]
    fields["sections"] = [
        section | {"end": min(section["end"], len(text))}
        for section in body.get("sections", ())
        if section["start"] < len(text)
    ]
    return {name: value for name, value in fields.items() if value} | {"text": text or title}


def _title(item_or_channel: Any) -> str:
    detail = item_or_channel.get("title_detail") or {}
    return " ".join(_plain(detail.get("value", ""))["text"].split())


def _without_publisher(title: str, publisher: str) -> str:
    """Take the publisher's name off the end of a title, as in «پل باز شد - ایسنا». Aggregators add it there."""
    if not publisher:
        return title
    return re.sub(rf"(?: [-–—|] {re.escape(publisher)})+$", "", title)


def _address(item: Any, channel: Any) -> str:
    """Give an item's address, made absolute by the feed's own if it is relative, or "" if it has none."""
    link: str = item.get("link", "").strip()
    if "://" in link:
        return link
    if not link or (link == item.get("id") and not link.startswith("/")):
        return ""  # for an item with no link feedparser gives its id, which may be any string
    known = [channel.get("link", ""), *(other.get("href", "") for other in channel.get("links", ()))]
    base = next((address for address in known if "://" in address), "")
    with suppress(ValueError):
        lacks_only_scheme = link.startswith("www.") or link.partition("/")[0] == urlsplit(base).hostname
        return urljoin(base or "https:", f"//{link}") if lacks_only_scheme else urljoin(base, link)
    return link


def _plain(markup: str) -> Record:
    """Give the `text` of a title or a body, and its `sections` if it has headings.

    RSS calls every description HTML. One with no <br> keeps its lines, but for those that wrapping made.
    """
    markup = markup.strip()
    if _BREAK.search(markup):
        markup = markup.replace("\n", " ")
    return plain_text(_CUT_TAG.sub("", unwrap(_WRAP.sub(" ", markup))))
