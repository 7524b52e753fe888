"""What crawlers and data frames leave in a record's values: markup, marks for line breaks, and lists as text.

"<p>Snow &amp; ice</p>" becomes "Snow & ice". But "a < b" and "the tag <br> breaks a line" stay as they are, since a
text counts as markup only if it has a tag that works as one.
"""

import re
from typing import Any

from persum_tools.core.document import Record
from persum_tools.core.patterns import lazy

# The tags that show a text to be HTML.
_TAGS = (
    "a|article|b|blockquote|body|center|code|div|em|figure|font|h[1-6]|html|i|li|ol|p|pre|section|small|span"
    "|strong|sub|sup|table|tbody|td|th|thead|tr|u|ul|img|br|hr|figcaption|o:p|del|ins|strike|ruby|rt|rp"
)

# A tag that can only be markup: an end tag, a break, a tag with an attribute, or one that opens a paragraph.
_MARKUP = lazy(rf"(?i)<(?:/(?:{_TAGS})>|[bh]r ?/?>|(?:{_TAGS})\s+[a-z-]+\s*=\s*[\"'\w#])|(?:^|[.!؟])\s*<(?:p|div)>")

# A text that opens or closes with a block's tag. Its tags set its lines, and its own line breaks are only spaces.
_LAID_OUT = lazy(r"(?is)^\s*<(?:p\b|div|h\d|ul|ol|table|html|article|section|figure|!|.*</(?:p|div)>)|</(?:p|div)>\s*$")

# A known tag or a whole script, which stays as it is, or else any other `<` or a line break.
_TAG_OR_SPECIAL = lazy(rf"(?is)(</?(?:{_TAGS})(?:[\s/][^<>]*)?>|<(script|style|iframe)\b[^<]*</\2>)|[<\n]")

# A tag that stands where a word would: after a word or an opening mark, and before a word or a closing mark.
_AS_A_WORD = lazy(
    r"(?i)(?:(?<=[^\W\d] )|(?<=[«(`]))"
    r"(?:<(script|style|iframe)\b[^<]*</\1>|<(?P<end>/?)(?P<name>[a-z]\w*)(?:[\s/][^<>]*)?>)(?= [^\W\d]|[»)`،.])"
)

# Any tag's slash, if it is an end tag, and its name.
_TAG = lazy(r"<(/?)([a-z]\w*)")

# The word "tag", at the end of what stands before one.
_WORD_FOR_TAG = lazy(r"(?:برچسب|تگ|عنصر|tag|element)\S* \W?$")

# The attribute with which an <img> names a file.
_PICTURE = lazy(r"(?i)src\s*=\s*\S*[./]\w")

# Text that is struck out with <s>.
_STRUCK = lazy(r"<s>([^<]*+(?:<(?!/?s>)[^<]*+)*+)</s>")

# The opening of a language model's output, in which <s> and </s> mark where the text starts and ends.
_MODEL_OPENING = lazy(r"\s*(?:(?:<pad>|</s>|<s>)\s*)*<s>[^<]*(?:</s>\s*(?:<|$)|$)")

# XML's wrapping of a text, which a crawler has copied with it.
_CDATA = lazy(r"(?s)<!\[CDATA\[(.*?)(?:\]\]>|\Z)")

_ENTITY = lazy(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]{2,10});")

# How pn-summary writes a line break.
_LINE_MARK = lazy(r" *\[n\] *")

# That mark after Persian. After a Latin name it is an index, as in a[n].
_LINE_MARK_IN_PERSIAN = lazy(r"[^\x00-\x7f][ -/:-@]*\[n\]")

# A string as Python prints it.
_STRING = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""

# A list of strings as JSON, Python or numpy prints it.
_LIST = lazy(rf"(?s)(?:array\()?\[\s*+(?:(?:np\.str_\()?(?:{_STRING})\)?[\s,]*+)*+\](?:,\s*dtype=[^)]*\)|\))?")

# A tuple of strings as Python prints it.
_TUPLE = lazy(rf"(?s)\((?:(?:{_STRING}),\s*+)++(?:{_STRING})?\)")

# Exports escape what was markup already, so up to this many layers are taken off.
_LAYERS = 3

# The fields whose items point into a record's text, each with a key that such an item has.
_POINTING_FIELDS = {"sources": "start", "sections": "start", "pages": "start", "facts": "spans"}


def tidy(record: Record) -> Record:
    """Give the record with plain text in its text, title, summary and references. A clean one comes back as it is."""
    references = record.get("references")
    values = [record.get("text"), record.get("title"), record.get("summary")]
    values += references if type(references) is list else [references]
    for value in values:
        if type(value) is str and ("<" in value or "&" in value or "[" in value or value.startswith(("('", '("'))):
            return record if _has_offsets(record) else _tidied(record)
    return record


def _has_offsets(record: Record) -> bool:
    """Tell whether anything points into the record's text, which must then stay as it is."""
    for name, key in _POINTING_FIELDS.items():
        items = record.get(name)
        if type(items) is list and items and type(items[0]) is dict and key in items[0]:
            return True
    return "sentences" in record or "settings" in record


def _tidied(record: Record) -> Record:
    tidied = dict(record)
    if type(record.get("text")) is str:
        plain = plain_text(record["text"])
        tidied["text"] = plain["text"]
        if "sections" in plain:
            tidied.setdefault("sections", plain["sections"])
    for name in ("title", "summary"):
        if name in record:
            tidied[name] = _plain_if_text(record[name])
    if "references" in record:
        references = listed(record["references"])
        is_list = type(references) is list
        tidied["references"] = list(map(_plain_if_text, references)) if is_list else _plain_if_text(references)
    return tidied


def _plain_if_text(value: Any) -> Any:
    return plain_text(value)["text"] if type(value) is str else value


def plain_text(text: str) -> Record:
    """Give a string's `text` without markup, and its `sections` if that had headings. A stray `<` or `&` stays."""
    plain = {"text": text}
    for _ in range(_LAYERS):
        before = plain["text"]
        plain = _without_one_layer(plain)
        if plain["text"] == before:
            break
    if "[n]" in plain["text"] and "sections" not in plain and _LINE_MARK_IN_PERSIAN.search(plain["text"]):
        return {"text": _LINE_MARK.sub("\n", plain["text"])}
    return plain


def _without_one_layer(plain: Record) -> Record:
    """Read the `text` as markup if it is that, and otherwise decode its entities."""
    text = plain["text"]
    if "<![CDATA[" in text:
        text = _CDATA.sub(r"\1", text)
        plain = {"text": text}
    if "<" in text:
        markup = text if _LAID_OUT.search(text) else _escape_mentions(text)
        if "</s>" in markup and not _MODEL_OPENING.match(markup):
            markup = _STRUCK.sub(r"<del>\1</del>", markup)
        if _MARKUP.search(markup):
            return _from_markup(markup)
        if markup != text:  # prose about markup, whose entities are mentions too
            return plain
    if "&" in text and "sections" not in plain:
        return {"text": _ENTITY.sub(_character, text)}
    return plain


def _escape_mentions(text: str) -> str:
    """Escape each tag that stands as a word of a sentence, with no partner to open or close it."""
    tags = set(_TAG.findall(text.lower()))

    def is_mention(tag: re.Match[str]) -> bool:
        name = (tag["name"] or "").lower()
        if name in ("br", "hr") or (name == "img" and _PICTURE.search(tag[0])):  # these work without a partner
            return bool(_WORD_FOR_TAG.search(text[max(0, tag.start() - 20) : tag.start()]))
        partner = ("" if tag["end"] else "/", name)
        return partner not in tags

    return _AS_A_WORD.sub(lambda tag: tag[0].replace("<", "&lt;") if is_mention(tag) else tag[0], text)


def _from_markup(markup: str) -> Record:
    from persum_tools.intake.blocks import to_record
    from persum_tools.intake.readers.markup import escape_stray, to_blocks

    if not _LAID_OUT.search(markup):  # text with a few tags in it keeps its lines, and any tag that it only names
        markup = _TAG_OR_SPECIAL.sub(lambda found: found[1] or {"<": "&lt;", "\n": "<br>"}[found[0]], markup)
    record = to_record(to_blocks(escape_stray(markup)))
    return {"text": ""} | {name: record[name] for name in ("text", "sections") if name in record}


def _character(entity: re.Match[str]) -> str:
    """Give the character that an entity stands for. An unknown one, as in R&D;, stays."""
    import html.entities

    is_known = entity[0][1] == "#" or entity[0][1:] in html.entities.html5
    return html.unescape(entity[0]).replace("\xa0", " ") if is_known else entity[0]


def listed(cell: Any) -> Any:
    """Give the list of strings that a cell holds as JSON, Python or numpy prints one. Any other cell stays as it is."""
    if not (type(cell) is str and cell.startswith(("[", "(", "array(["))):
        return cell
    is_tuple = cell.startswith("(")
    if not (_TUPLE if is_tuple else _LIST).fullmatch(cell.rstrip()):
        return cell
    import ast
    import json
    import warnings

    try:
        return json.loads(cell)
    except ValueError:
        items = cell if is_tuple else cell[: cell.rindex("]")]  # without numpy's dtype='<U9'
    try:
        with warnings.catch_warnings(action="ignore"):  # of escapes that Python does not know
            return [ast.literal_eval(item.replace("\n", "\\n")) for item in re.findall(_STRING, items, re.DOTALL)]
    except (SyntaxError, ValueError):
        return cell
