"""Saved RSS and Atom feeds: a record per item, with the fullest text that it carries."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urljoin

import feedparser

from persum_tools.core.document import Record
from persum_tools.core.errors import RecordError
from persum_tools.intake.outlets import outlet_name, site_name
from persum_tools.intake.stream import Entry, Stream
from persum_tools.intake.values import plain_text
from persum_tools.persian.lines import unwrap

_WORDPRESS_FOOTER = re.compile(
    r"\n(?:نوشته .{1,300} اولین بار در .{1,200} پدیدار شد|The post .{1,500} first .{1,200})\.?\Z"
)
_SURROGATES = re.compile(r"(?:&#(?:5[5-7]\d{3}|x[dD][89a-fA-F][0-9a-fA-F]{2});)+")
_CDATA_OR_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w+;)", re.DOTALL)
_MEDIA_TEXT = re.compile(r"(</?)media:(description|title)\b")
_END = re.compile(r"</(?:rss|feed|rdf:RDF|channel)\s*>|<(?:rss|feed|channel)\b[^<>]*/>")
_WRAP = re.compile(r"(?<!\n)\n[ \t]+(?=\S)")
_BREAK = re.compile(r"<br\b", re.IGNORECASE)
_CUT_TAG = re.compile(r"<[a-z]+ [a-z]+=[^<>]*$")


def read(stream: Stream) -> Iterator[Entry]:
    source = _SURROGATES.sub(_characters, stream.text().strip())
    source = _CDATA_OR_AMPERSAND.sub(lambda found: found[1] or "&amp;", source)  # or R&D would become R&D;
    source = _MEDIA_TEXT.sub(r"\1picture_\2", source)  # feedparser would take a picture's caption for the content
    is_whole = _END.search(source, max(source.rfind("</item>"), source.rfind("</entry>"), 0))
    # As a file, since feedparser takes a string for an address. The header outranks a stale declaration.
    parsed = feedparser.parse(
        io.BytesIO(source.encode()),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not parsed.entries and not parsed.get("version"):
        raise RecordError("empty, or no RSS or Atom feed; fetch it again, or name its format with --from")
    items = parsed.entries if is_whole else parsed.entries[: len(re.findall("</(?:item|entry)>", source))]
    for number, item in enumerate(items, 1):
        yield Entry(stream.origin.at(f"item {number}"), _to_record(item, parsed.feed))
    if not is_whole:
        raise RecordError(f"the feed is cut short, and what followed item {len(items)} is lost; fetch it again")


def _to_record(item: Any, channel: Any) -> Record:
    title = " ".join(_plain(item.get("title_detail"))["text"].split())
    publisher = item.get("source", {}).get("title") or site_name(_plain(channel.get("title_detail"))["text"])
    url = _address(item, channel)
    fields = {
        "id": item.get("id") or item.get("link"),
        "title": title,
        "url": url,
        "date": item.get("published") or dict(item).get("updated"),
        "outlet": outlet_name(" ".join(publisher.split()), url),
    }
    bodies = map(_plain, (*item.get("content", ()), item.get("summary_detail")))
    body = max(bodies, key=lambda own: len(own["text"]))
    text = _WORDPRESS_FOOTER.sub("", body["text"]) or _plain({"value": item.get("picture_description", "")})["text"]
    if sections := body.get("sections"):
        fields["sections"] = [own | {"end": min(own["end"], len(text))} for own in sections if own["start"] < len(text)]
    return {name: value for name, value in fields.items() if value} | {"text": text or title}


def _address(item: Any, channel: Any) -> str:
    """For an item with no link feedparser gives its id, which may be any string."""
    link: str = item.get("link", "")
    if link.startswith("/"):
        with suppress(ValueError):
            return urljoin(channel.get("link", ""), link)
    return "" if link == item.get("id") and "://" not in link else link


def _plain(detail: dict[str, str] | None) -> Record:
    """RSS calls every description HTML. One with no <br> keeps its lines, but for those that wrapping made."""
    value = (detail or {}).get("value", "").strip()
    if _BREAK.search(value):
        value = value.replace("\n", " ")
    return plain_text(_CUT_TAG.sub("", unwrap(_WRAP.sub(" ", value))))


def _characters(references: re.Match[str]) -> str:
    """Some publishers write an emoji as the two halves that UTF-16 has for it."""
    codes = (int(code[1:], 16) if code[0] == "x" else int(code) for code in re.findall(r"#(\w+)", references[0]))
    return "".join(map(chr, codes)).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
