"""Saved RSS and Atom feeds: a record per item, with the fullest text that it carries."""

import io
import re
from collections.abc import Iterator

from persum_tools.core.errors import RecordError
from persum_tools.intake.readers.old_markup import to_text
from persum_tools.intake.stream import Entry, Stream

_WORDPRESS_FOOTER = re.compile(
    r"\n(?:نوشته .{1,300} اولین بار در .{1,200} پدیدار شد|The post .{1,500} first .{1,200})\.?\Z"
)


def read(stream: Stream) -> Iterator[Entry]:
    import feedparser

    # As a file, since feedparser takes a string for an address. The header outranks a stale declaration.
    parsed = feedparser.parse(
        io.BytesIO(stream.text().strip().encode()),
        response_headers={"content-type": "application/xml; charset=utf-8"},
        sanitize_html=False,
        resolve_relative_uris=False,
    )
    if not parsed.entries and not parsed.get("version"):
        raise RecordError("not an RSS or Atom feed; name its format with --from")
    for number, item in enumerate(parsed.entries, 1):
        texts = [
            _WORDPRESS_FOOTER.sub("", _plain(part)) for part in (*item.get("content", ()), item.get("summary_detail"))
        ]
        fields = {
            "id": item.get("id") or item.get("link"),
            "title": _plain(item.get("title_detail")),
            "url": item.get("link"),
            "date": item.get("published") or dict(item).get("updated"),
        }
        record = {name: value for name, value in fields.items() if value}
        yield Entry(
            stream.origin.at(f"item {number}"), record | {"text": max(texts, key=len) or record.get("title", "")}
        )
    complaint = str(parsed.get("bozo_exception", ""))
    if "no element found" in complaint or "unclosed" in complaint:
        raise RecordError("the feed is cut short; fetch it again")


def _plain(detail: dict[str, str] | None) -> str:
    """RSS calls every description HTML, but one with no tags keeps its lines."""
    if not detail or "value" not in detail:
        return ""
    if "html" not in detail.get("type", "html"):
        return detail["value"].strip()
    return to_text(detail["value"] if "<" in detail["value"] else detail["value"].replace("\n", "<br>"))
