"""Word documents, by way of mammoth's HTML. What mammoth would drop or misread is first put in a form that it knows."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

import mammoth
from lxml import etree

from persum_tools.core import limits
from persum_tools.core.errors import RecordError
from persum_tools.intake.blocks import Block, with_title
from persum_tools.intake.readers import text
from persum_tools.intake.readers.markup import to_blocks
from persum_tools.intake.refusals import require_zip
from persum_tools.intake.stream import Entry, Stream
from persum_tools.persian.furniture import is_furniture
from persum_tools.persian.lines import could_be_title

_STYLES = """
p[style-name='Title'] => h1[data-persum-title='']:fresh
p[style-name='caption'] => figcaption:fresh
p[style-name^='toc '] => !
p[style-name='TOC Heading'] => !
p[style-name='table of figures'] => !
p[style-name='Source Code'] => pre:fresh
p[style-name='HTML Preformatted'] => pre:fresh
"""
_BODY = re.compile(r"word/document\d*\.xml")
_NOTE = re.compile(r'<li id="(?:foot|end)note-')
_BACK_LINK = re.compile(r' ?<a href="#(?:foot|end)note-ref-[^"]*">↑</a>')
_SET_OFF_LINE = re.compile(r"(?:<p>\s*</p>)*+<p>(?:(?!</p>).)++</p><p>\s*</p>")
"""A first line before an empty one, which is a title as it is in plain text."""
_IS_ON = "not(@w:val='0' or @w:val='false' or @w:val='off')"
_EQUATION_PARTS = {"den": "/{}", "sup": "^{}", "num": "{}", "rad": "√{}"}
_HEADING_WORDS = 15


def read(stream: Stream) -> Iterator[Entry]:
    package = _prepared(zipfile.ZipFile(require_zip(stream.archive(), "a Word document")))
    result = mammoth.convert_to_html(
        package, style_map=_STYLES, convert_image=lambda _: [], ignore_empty_paragraphs=False
    )
    markup = _BACK_LINK.sub("", _NOTE.sub('<li data-persum-footnote id="', result.value))
    # mammoth starts each interrupted list again from 1, and a bullet is better than a wrong number.
    blocks = to_blocks(markup.replace("<ol>", "<ul>").replace("</ol>", "</ul>"))
    if blocks and _SET_OFF_LINE.match(markup):
        blocks[0] = blocks[0]._replace(is_bold=True)
    if record := text.with_plain_headings(with_title(_with_bold_headings(blocks))):
        yield Entry(stream.origin, record)
    if any("altChunk" in message.message for message in result.messages):
        raise RecordError("an embedded part could not be read; open the file in Word, and save it again")


def _prepared(original: zipfile.ZipFile) -> io.BytesIO:
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
    names = original.namelist()
    styles = etree.fromstring(original.read("word/styles.xml"), parser) if "word/styles.xml" in names else None
    with zipfile.ZipFile(package := io.BytesIO(), "w") as copy:
        for name in names:
            content = original.read(name) if name.endswith((".xml", ".rels")) else b""
            if _BODY.fullmatch(name):
                if len(content) > limits.WORD_BYTES:
                    raise RecordError(f"its text is over the limit of {limits.WORD_BYTES >> 20} MiB unpacked; split it")
                _mend(body := etree.fromstring(content, parser), _outline_levels(styles))
                content = etree.tostring(body, encoding="utf-8")
            copy.writestr(name, content)
    return package


def _mend(body: Any, levels: dict[str, str]) -> None:
    spaces = {"w": etree.QName(body).namespace}
    w = f"{{{spaces['w']}}}"
    etree.strip_tags(body, w + "dir", w + "bdo", w + "fldSimple", "{*}oMathPara")
    for run in body.xpath(f"//w:r[w:rPr/w:vanish[{_IS_ON}]]", namespaces=spaces):
        del run[:]
    for page_break in list(body.iter(w + "br", w + "cr")):
        page_break.tag = w + "br"
        page_break.attrib.clear()
    for tab in body.iter(w + "ptab"):
        tab.tag = w + "tab"
    for bold in body.iter(w + "bCs"):  # Persian letters have a bold of their own
        bold.tag = w + "b"
    for raised in body.xpath("//w:rPr/w:position[@w:val > 3]", namespaces=spaces):  # a superscript made by hand
        raised.tag = w + "vertAlign"
        raised.set(w + "val", "superscript")
    for equation in list(body.iter("{*}oMath")):
        written = _linear(equation)
        equation.clear()
        equation.tag = w + "r"
        etree.SubElement(equation, w + "t").text = written
    for properties in body.iter(w + "pPr"):
        style = _value(properties, "pStyle")
        if (level := _value(properties, "outlineLvl") or levels.get(style)) in tuple("012345"):
            del properties[:]
            etree.SubElement(properties, w + "pStyle", {w + "val": f"Heading{int(level) + 1}"})


def _value(element: Any, path: str) -> str:
    child = element.find("/".join(f"{{*}}{name}" for name in path.split("/")))
    return "" if child is None else str(next(iter(child.attrib.values()), ""))


def _outline_levels(styles: Any) -> dict[str, str]:
    """By style. Templates have heading styles of their own, which state a level or inherit one."""
    if styles is None:
        return {}
    by_id = {style.get(f"{{{etree.QName(style).namespace}}}styleId"): style for style in styles.iter("{*}style")}
    levels = {key: _value(style, "pPr/outlineLvl") for key, style in by_id.items()}
    for _ in range(3):
        levels = {key: levels[key] or levels.get(_value(style, "basedOn"), "") for key, style in by_id.items()}
    return {key: level for key, level in levels.items() if _value(by_id[key], "name") != "Title"}


def _linear(element: Any) -> str:
    """An equation as one would type it."""
    name = etree.QName(element).localname
    written = (element.text or "") if name == "t" else "".join(map(_linear, element.iterchildren("{*}*")))
    if name in _EQUATION_PARTS and written:
        return _EQUATION_PARTS[name].format(written if written.isalnum() else f"({written})")
    return f"({written})" if name == "d" else written


def _with_bold_headings(blocks: list[Block]) -> list[Block]:
    """Most people make a heading bold, and give it no style. The one that opens the file is its title."""
    has_styles = any(block.kind == "heading" and block.level for block in blocks)
    first = next((place for place, block in enumerate(blocks) if not is_furniture(block.text)), 0)
    marked = list(blocks)
    for place, block in enumerate(blocks[:-1]):
        if block.kind == "paragraph" and block.is_bold and could_be_title(block.text) and not is_furniture(block.text):
            is_short = len(block.text.split()) <= _HEADING_WORDS
            if place == first or (is_short and not has_styles and not blocks[place + 1].is_bold):
                marked[place] = block._replace(kind="heading", level=int(place != first))
    return marked
