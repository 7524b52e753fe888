"""Telegram Desktop's JSON export, of one chat or of a whole account: a record a post."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from persum_tools.core.document import Record
from persum_tools.core.errors import RecordError
from persum_tools.intake.readers import text

_SIGNATURE = re.compile(
    r"(?:[\W_]*+(?:(?<=[@#])[\w\u200c]++|(?:https?://|t\.me/|www\.)\S++|\w++\.(?:ir|com)\b\S*+))*+[\W_]*+"
)


def posts(export: Record) -> Iterator[Record]:
    """Service messages, and pictures with no caption, are no posts."""
    chats = [export] if "messages" in export else [*_listed(export, "chats"), *_listed(export, "left_chats")]
    found = False
    for chat in chats:
        for message in chat.get("messages", ()):
            if message.get("type") != "service" and (record := text.to_record(_text(message.get("text") or ""))):
                found = True
                fields = {
                    "id": f"{chat.get('id', chat.get('name'))}/{message.get('id')}",
                    "date": _date(message),
                    "outlet": chat.get("name"),
                    "forwarded_from": message.get("forwarded_from"),
                }
                yield {name: value for name, value in (fields | record).items() if value}
    if not found:
        raise RecordError("the Telegram export has no post with text; export a longer period, or leave it out")


def _listed(export: Record, name: str) -> list[Record]:
    return list(export.get(name, {}).get("list", ()))


def _text(content: str | list[Any]) -> str:
    """Formatted text is a list of pieces. The lines of handles, links and tags that end a post are its signature."""
    pieces = [content] if isinstance(content, str) else content
    lines = "".join(piece if isinstance(piece, str) else piece.get("text", "") for piece in pieces).split("\n")
    while lines and _SIGNATURE.fullmatch(lines[-1]):
        lines.pop()
    return "\n".join(lines)


def _date(message: Record) -> Any:
    """`date` is in the zone of whoever exported it, which the file does not name."""
    if seconds := message.get("date_unixtime"):
        return datetime.fromtimestamp(int(seconds), UTC).isoformat()
    return message.get("date")
