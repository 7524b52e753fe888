"""Telegram Desktop's exports, as JSON or HTML, and a channel's public page: a record for each post.

What channels put into their posts, such as bullets and advertisements, is the business of `persian.posts`.
"""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from persum_tools.core.document import Record
from persum_tools.core.errors import RecordError
from persum_tools.intake.readers.text import to_record

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser, LexborNode

# The types of chat that are read from an account's export. The others are the owner's private talk.
_CHANNELS = ("public_channel", "private_channel")

# The parts of an account's export that list chats.
_CHAT_LISTS = ("chats", "left_chats")

# The keys whose strings are text, within a formatted piece or a rich message. Other strings are types and addresses.
_TEXT_KEYS = ("text", "title", "caption", "content", "source")

# What stands between the members of a list under these keys. Those of any other list have a line each.
_BETWEEN_MEMBERS = {"text": "", "texts": "", "content": "", "cells": " | "}

_HASHTAG = re.compile(r"#([\w\u200c]+)")

# A handle, or a link with any domain.
_ADDRESS = re.compile(r"@\w+|https?://\S+|(?<![\w.-])(?:[A-Za-z\d-]++\.)+[A-Za-z]{2,}\b\S*")

# A hashtag of this many words is a statement, and not a label.
_STATEMENT_WORDS = 4

# The time of a post in the HTML export, as in "30.12.2026 11:00:00 UTC+03:30". Older exports give no zone.
_EXPORT_TIME = re.compile(r"(\d\d)\.(\d\d)\.(\d{4}) ([\d:]{8})(?: UTC([-+][\d:]{5}))?")

_NO_POSTS = "the Telegram export has no post with text; export a longer period, or leave it out"


def is_export(value: Any) -> bool:
    """Tell whether a JSON value is the export of one chat or of a whole account."""
    if not isinstance(value, dict):
        return False
    is_account = any(isinstance(value.get(name), dict) and "list" in value[name] for name in _CHAT_LISTS)
    has_fields_of_chat = value.keys() - {"name"} == {"type", "id", "messages"} or value.get("type") in _CHANNELS
    return is_account or (has_fields_of_chat and isinstance(value.get("messages"), list))


def posts(export: Record) -> Iterator[Record]:
    """Give the posts of a JSON export. Of an account's export, only the channels are read."""
    if "messages" in export:
        chats = [export]
    else:
        listed = [chat for name in _CHAT_LISTS for chat in export.get(name, {}).get("list", ())]
        chats = [chat for chat in listed if chat.get("type") in _CHANNELS]
        if not chats:
            raise RecordError("a Telegram account's export with no channel; to read another chat, export it alone")
    has_posts = False
    for chat in chats:
        for message in chat.get("messages", ()):
            fields = {
                "id": f"{chat.get('id', chat.get('name'))}/{message.get('id')}",
                "date": _date(message),
                "outlet": chat.get("name"),
                "forwarded_from": message.get("forwarded_from"),
            }
            if message.get("type") != "service" and (post := _to_post(fields, _text_of(message))):
                has_posts = True
                yield post
    if not has_posts:
        raise RecordError(_NO_POSTS)


def is_page(tree: "LexborHTMLParser") -> bool:
    """Tell whether a page is part of an HTML export, or a channel's public page at t.me/s/NAME."""
    marks = ".page_wrap .page_body :is(.history, .personal_info, .entry_list), .tgme_widget_message[data-post]"
    return tree.css_first(marks) is not None


def page_posts(tree: "LexborHTMLParser") -> list[Record]:
    """Give the posts of a page for which `is_page` holds."""
    if tree.css_first(".page_body :is(.personal_info, .entry_list)"):
        raise RecordError(
            "a Telegram account's export as HTML, which does not tell channels from private chats; export it as JSON"
        )
    chat = _first_text(tree, ".page_header .text, .tgme_widget_message_owner_name")
    found = []
    for message in tree.css(".history .message.default, .tgme_widget_message[data-post]"):
        public_id = message.attrs.get("data-post")
        fields = {
            "id": public_id or f"{chat}/{(message.id or '').removeprefix('message')}",
            "date": _shown_date(message),
            "outlet": chat,
            "url": public_id and f"https://t.me/{public_id}",
            "forwarded_from": _first_text(message, ".forwarded .from_name, .tgme_widget_message_forwarded_from_name"),
        }
        body = message.css_first(".body > .text, .tgme_widget_message_text:not(.js-message_reply_text)")
        if body is not None and (post := _to_post(fields, _shown_text(body))):
            found.append(post)
    if not found:
        raise RecordError(_NO_POSTS)
    return found


def _to_post(fields: Record, text: str) -> Record:
    """Make a post's record from those of its fields that have a value. It is empty if the post has no text."""
    record = to_record(_without_closing_tags(text))
    return {name: value for name, value in (fields | record).items() if value} if record else {}


def _text_of(message: Record) -> str:
    """Give a message's text from whichever field has it. Newer versions write some posts as a tree of blocks."""
    texts = (_plain(message.get(name)) for name in ("text", "text_entities", "rich_message"))
    return next((text for text in texts if text.strip()), "")


def _plain(value: Any, between: str = "") -> str:
    """Give the text of a string, a formatted piece or a list of pieces, without what is struck out.

    `between` joins the members of a list.
    """
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return between.join(map(_plain, value))
    if not isinstance(value, dict) or str(value.get("type")).startswith("strike"):
        return ""
    parts = (
        _plain(part, _BETWEEN_MEMBERS.get(key, "\n"))
        for key, part in value.items()
        if key in _TEXT_KEYS or not isinstance(part, str)
    )
    text = "\n".join(filter(None, parts))
    return text + "\n" if value.get("type") == "heading" else text  # a blank line makes it a title


def _without_closing_tags(text: str) -> str:
    """Drop the lines of handles, links and hashtags that close a post, unless they are what the post says.

    They are if a line that ends in a colon announces them, if the post has little else, or if a hashtag is a whole
    statement. Such hashtags become plain words.
    """
    lines = text.split("\n")
    closing = list(takewhile(_is_only_tags, reversed(lines)))[::-1]
    body = "\n".join(lines[: len(lines) - len(closing)])
    tagged = [line for line in closing if _HASHTAG.search(_ADDRESS.sub("", line))]
    if body.rstrip().endswith(":"):
        kept = "\n".join(closing).strip().partition("\n\n")[0].split("\n")
    elif len(re.findall(r"\w[\w\u200c]*", body)) <= 1:  # such as «فوری»
        kept = tagged
    else:
        kept = [line for line in tagged if any(map(_is_statement, _HASHTAG.findall(line)))]
    as_words = (_HASHTAG.sub(lambda tag: tag[1].replace("_", " "), line) if line in tagged else line for line in kept)
    return "\n".join([body, *as_words])


def _is_only_tags(line: str) -> bool:
    return not any(map(str.isalnum, _HASHTAG.sub("", _ADDRESS.sub("", line))))


def _is_statement(hashtag: str) -> bool:
    return len(hashtag.split("_")) >= _STATEMENT_WORDS


def _date(message: Record) -> Any:
    """Give a message's time. Its `date` is in the zone of whoever exported it, which the file does not name."""
    if seconds := message.get("date_unixtime"):
        return datetime.fromtimestamp(int(seconds), UTC).isoformat()
    return message.get("date")


def _shown_date(message: "LexborNode") -> str | None:
    """Give the time of a post on a page, in ISO 8601."""
    if time := message.css_first("time[datetime]"):
        return time.attrs["datetime"]
    label = message.css_first(".date[title]")
    found = _EXPORT_TIME.fullmatch(label.attrs["title"] or "") if label else None
    if not found:
        return None
    day, month, year, clock, zone = found.groups("")
    return f"{year}-{month}-{day}T{clock}{zone}"


def _shown_text(body: "LexborNode") -> str:
    """Give the text of a post on a page, with its blank lines and without what is struck out."""
    for struck in body.css("s, del"):
        struck.decompose(recursive=False)
    return "".join("\n" if node.tag == "br" else node.text_content or "" for node in body.traverse(True)).strip()


def _first_text(within: "LexborHTMLParser | LexborNode", selector: str) -> str:
    """Give the first line of text in the first element that matches, or "" if none does."""
    node = within.css_first(selector)
    return node.text(separator="\n").strip().partition("\n")[0].strip() if node else ""
