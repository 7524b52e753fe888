"""Changes to the XML of a Word document's text, so that mammoth reads what a reader of the document sees."""

import re
from typing import Any

from lxml import etree

from persum_tools.intake.readers.word.styles import Styles, attribute, is_on, tag_like

# The properties of a run that a reader does not see, or sees as withdrawn.
_UNREAD = ("vanish", "strike", "dstrike")

# Text that stands more than this many half-points above the line is a superscript made by hand.
_RAISED = 3

# The outline levels that are headings, from Heading 1 to Heading 6.
_HEADING_LEVELS = ("0", "1", "2", "3", "4", "5")

# How the parts of an equation are typed: a numerator, a denominator, a power and a root.
_EQUATION_PARTS = {"num": "{}", "den": "/{}", "sup": "^{}", "rad": "√{}"}


def mend(root: Any, styles: Styles) -> None:
    """Mend the body of a document, or its notes, in place."""
    _drop_references(root)
    # mammoth would drop these wrappers with all that they hold.
    etree.strip_tags(root, "{*}dir", "{*}bdo", "{*}fldSimple", "{*}oMathPara")
    for run in list(root.iter("{*}r")):
        _mend_run(run, styles)
    for ruby in list(root.iter("{*}ruby")):  # a word with its pronunciation above it
        _set_text(ruby, tag_like(root, "t"), "".join(text.text or "" for text in ruby.findall("{*}rubyBase//{*}t")))
    for equation in list(root.iter("{*}oMath")):
        typed = _as_typed(equation)
        _set_text(equation, tag_like(root, "r"), None)
        etree.SubElement(equation, tag_like(root, "t")).text = typed
    for any_break in list(root.iter(tag_like(root, "br"), tag_like(root, "cr"))):  # a page break parts words too
        _set_text(any_break, tag_like(root, "br"), None)
    for tab in root.iter("{*}ptab"):
        tab.tag = tag_like(root, "tab")
    for bold in root.iter("{*}bCs"):  # Persian letters have a bold of their own
        bold.tag = tag_like(root, "b")
    for paragraph in root.iter(tag_like(root, "p")):
        _mark_heading(paragraph, styles)


def _drop_references(root: Any) -> None:
    """Take out pictures, comments and links' addresses, which lie in other parts, and text that was deleted."""
    etree.strip_elements(root, "{*}blip", "{*}imagedata", "{*}commentReference", "{*}hlinkClick", with_tail=False)
    for link in root.iter("{*}hyperlink"):
        anchor = attribute(link, "anchor")
        link.attrib.clear()
        if anchor:
            link.set(tag_like(link, "anchor"), anchor)
    for deleted in root.iter("{*}del", "{*}moveFrom"):  # mammoth knows these, but not within an equation or a ruby
        del deleted[:]


def _mend_run(run: Any, styles: Styles) -> None:
    """Empty a run that is hidden or struck out, and mark a raised one as a superscript."""
    properties = styles.of_run(run)
    if any(is_on(properties.get(name)) for name in _UNREAD):
        # A field's start and end stay, since mammoth pairs them.
        run[:] = run.findall("{*}fldChar")
        return
    height = re.match(r"\d+", attribute(properties.get("position"), "val"))
    if attribute(properties.get("vertAlign"), "val") == "superscript" or (height and int(height[0]) > _RAISED):
        _set_property(run, "rPr", "vertAlign", "superscript")


def _mark_heading(paragraph: Any, styles: Styles) -> None:
    """Give a paragraph that has a level in the outline the style that mammoth knows for that level."""
    level = styles.outline_level(paragraph)
    if level in _HEADING_LEVELS:
        _set_property(paragraph, "pPr", "pStyle", f"Heading{int(level) + 1}")


def _set_property(element: Any, group: str, name: str, value: str) -> None:
    """Make this the only property of a run (group "rPr") or of a paragraph ("pPr")."""
    for old in element.findall(f"{{*}}{group}"):
        element.remove(old)
    properties = etree.SubElement(element, tag_like(element, group))
    etree.SubElement(properties, tag_like(element, name), {tag_like(element, "val"): value})


def _set_text(element: Any, tag: str, text: str | None) -> None:
    """Turn an element into one with this tag, which holds nothing but this text."""
    element.clear()
    element.tag, element.text = tag, text


def _as_typed(element: Any) -> str:
    """Write an equation, or a part of one, as one would type it on a line: 2/(3^4)."""
    name = etree.QName(element).localname
    if name == "t":
        return element.text or ""
    typed = "".join(map(_as_typed, element.iterchildren("{*}*")))
    if name in _EQUATION_PARTS and typed:
        return _EQUATION_PARTS[name].format(typed if typed.isalnum() else f"({typed})")
    return f"({typed})" if name == "d" else typed  # "d" is a pair of brackets
