"""What crawlers and data frames leave in a record's values: markup, marks for line breaks, and lists as text."""

import re
from typing import Any

from persum_tools.core.document import Record

_TAGS = (
    "a|article|b|blockquote|body|center|code|div|em|figure|font|h[1-6]|html|i|li|ol|p|pre|section|small|span"
    "|strong|sub|sup|table|tbody|td|th|thead|tr|u|ul|img|br|hr|figcaption|o:p"
)
# These stay uncompiled until a text has a `<`, `&` or `[`, which few have.
_MARKUP = rf"(?i)<(?:/(?:{_TAGS})>|[bh]r ?/?>|(?:{_TAGS})\s+[a-z-]+\s*=\s*[\"'\w#])|(?:^|[.!؟])\s*<(?:p|div)>"
_LAID_OUT = r"(?is)^\s*<(?:p\b|div|h\d|ul|ol|table|html|article|section|figure|!|.*</(?:p|div)>)|</(?:p|div)>\s*$"
_INLINE = rf"(?is)(</?(?:{_TAGS})(?:[\s/][^<>]*)?>|<(script|style|iframe)\b[^<]*</\2>)|[<\n]"
_AS_A_WORD = (
    r"(?i)(?:(?<=[^\W\d] )|(?<=[«(`]))"
    r"(?:<(script|style|iframe)\b[^<]*</\1>|<(?P<end>/?)(?P<name>[a-z]\w*)(?:[\s/][^<>]*)?>)(?= [^\W\d]|[»)`،.])"
)
_TAG = r"<(/?)([a-z]\w*)"
_WORD_FOR_TAG = r"(?:برچسب|تگ|عنصر|tag|element)\S* \W?$"
_PICTURE = r"(?i)src\s*=\s*\S*[./]\w"
_ENTITY = r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]{2,10});"
_LINE_MARK = r" *\[n\] *"
_STRING = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_LIST = rf"(?s)(?:array\()?\[\s*+(?:(?:np\.str_\()?(?:{_STRING})\)?[\s,]*+)*+\](?:,\s*dtype=[^)]*\)|\))?"
_TUPLE = rf"(?s)\((?:(?:{_STRING}),\s*+)++(?:{_STRING})?\)"
_ESCAPINGS = 3


def tidy(record: Record) -> Record:
    """The record with plain text in its texts. A clean one comes back as it is."""
    references = record.get("references")
    texts = [record.get("text"), record.get("title"), record.get("summary")]
    for value in texts + references if type(references) is list else [*texts, references]:
        if type(value) is str and ("<" in value or "&" in value or "[" in value or value.startswith(("('", '("'))):
            return record if _has_offsets(record) else _tidied(record)
    return record


def _tidied(record: Record) -> Record:
    changes: Record = {}
    for name in ("text", "title", "summary"):
        if type(value := record.get(name)) is str:
            plain = plain_text(value)
            changes |= plain if name == "text" else {name: plain["text"]}
    if type(references := listed(record.get("references"))) is list:
        changes["references"] = [plain_text(item)["text"] if type(item) is str else item for item in references]
    elif type(references) is str:
        changes["references"] = plain_text(references)["text"]
    return record | {name: value for name, value in changes.items() if name != "sections" or name not in record}


def plain_text(text: str) -> Record:
    """Its `text` without markup, and `sections` if that had headings. A stray `<` or `&` is only text."""
    found = {"text": text}
    for _ in range(_ESCAPINGS):  # exports escape what was markup already
        markup = _escape_mentions(text) if "<" in text and not re.search(_LAID_OUT, text) else text
        if "<" in markup and re.search(_MARKUP, markup):
            found = _from_markup(markup)
        elif markup != text:  # prose about markup, whose entities are mentions too
            break
        elif "&" in text and "sections" not in found:
            found = {"text": re.sub(_ENTITY, _character, text)}
        if found["text"] == text:
            break
        text = found["text"]
    # pn-summary writes its line breaks so. After a Latin name it is an index, as in a[n].
    if "[n]" in text and "sections" not in found and re.search(r"[^\x00-\x7f][ -/:-@]*\[n\]", text):
        return {"text": re.sub(_LINE_MARK, "\n", text)}
    return found


def listed(cell: Any) -> Any:
    """A list of strings, if that is what the cell holds as JSON, Python or numpy prints one."""
    if not (type(cell) is str and cell.startswith(("[", "(", "array(["))):
        return cell
    if not re.fullmatch(_TUPLE if cell[0] == "(" else _LIST, cell.rstrip()):
        return cell
    import ast
    import json
    import warnings

    try:
        return json.loads(cell)
    except ValueError:
        written = re.findall(_STRING, cell if cell[0] == "(" else cell[: cell.rindex("]")], re.DOTALL)
    try:
        with warnings.catch_warnings(action="ignore"):
            return [ast.literal_eval(item.replace("\n", "\\n")) for item in written]
    except (SyntaxError, ValueError):
        return cell


def _has_offsets(record: Record) -> bool:
    """Whether anything points into the text, which must then stay as it is."""
    parts = (record.get("sources"), record.get("sections"), record.get("pages"))
    is_divided = any(type(own) is list and own and type(own[0]) is dict and "start" in own[0] for own in parts)
    return is_divided or type(record.get("facts")) is list or "sentences" in record or "settings" in record


def _escape_mentions(text: str) -> str:
    """A tag that stands as a word of a sentence, with no partner to open or close it, is one of the writer's words."""
    tags = set(re.findall(_TAG, text.lower()))

    def is_mention(tag: re.Match[str]) -> bool:
        name = (tag["name"] or "").lower()
        if name in ("br", "hr") or (name == "img" and re.search(_PICTURE, tag[0])):  # these work there too
            return bool(re.search(_WORD_FOR_TAG, text[max(0, tag.start() - 20) : tag.start()]))
        return ("" if tag["end"] else "/", name) not in tags

    return re.sub(_AS_A_WORD, lambda tag: tag[0].replace("<", "&lt;") if is_mention(tag) else tag[0], text)


def _from_markup(markup: str) -> Record:
    from persum_tools.intake.blocks import to_record
    from persum_tools.intake.readers.markup import escape_stray, to_blocks

    if not re.search(_LAID_OUT, markup):  # text with a few tags in it keeps its lines, and any tag that it only names
        markup = re.sub(_INLINE, lambda found: found[1] or ("&lt;" if found[0] == "<" else "<br>"), markup)
    record = to_record(to_blocks(escape_stray(markup)))
    return {"text": ""} | {name: record[name] for name in ("text", "sections") if name in record}


def _character(entity: re.Match[str]) -> str:
    import html.entities

    is_known = entity[0][1] == "#" or entity[0][1:] in html.entities.html5
    return html.unescape(entity[0]).replace("\xa0", " ") if is_known else entity[0]
