"""Taking from a tree what a reader does not see as its text, and marking its captions and superscripts."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from persum_tools.intake.readers.markup.parsing import collapse
from persum_tools.intake.readers.markup.styles import HIDDEN, RAISED, STRUCK, find_styled

# The attribute that `prune` sets on a caption.
CAPTION = "data-persum-caption"

# The attribute that it sets on what a style makes a superscript.
SUPERSCRIPT = "data-persum-superscript"

# Code, controls, media, and the pronunciation above a word.
_NO_TEXT = (
    "script, noscript, style, template, title, nav, button, select, textarea, svg, img, iframe, video, audio, object,"
    " rt, rp, annotation, annotation-xml, [hidden]"
)

# What its writer has withdrawn.
_STRUCK = "s, strike, del, [role=deletion]"

# The marks of notes, the links back from notes, and the page numbers of a printed edition.
_MARKS = (
    "sup > a[href*='#'], a[href*='#'] > sup, span.pagenum,"
    " [epub\\:type~=noteref], [epub\\:type~=backlink], [epub\\:type~=pagebreak],"
    " [role~=doc-noteref], [role~=doc-backlink], [role~=doc-pagebreak]"
)

# The text of a link that may be a note's mark, as in 1, [12] or *.
_NOTE_NUMBER = re.compile(r"[\[(]?(?:\d{1,3}|[*†‡]+)[\])]?")

# What stands beside the text. An aside that says what it is, as a footnote does, is not among these.
_ASIDES = "aside:not([epub\\:type], [role^=doc-])"

_CAPTIONS = "figure, [class*=caption i]"

# An aside, a caption or a hidden part of a page with this many characters may be the article itself.
_LONGEST_ASIDE = 400

# A hidden part with this share of all the text is an article that was taken from its page without the page's scripts.
_WHOLE_ARTICLE = 0.9


def prune(tree: LexborHTMLParser, style_sheet: str) -> None:
    """Prune the tree in place. `style_sheet` is CSS that holds for it besides its own."""
    style_sheet += "".join(node.text() for node in tree.css("style:not([media*=print])"))
    hidden, struck, raised = (find_styled(tree, style_sheet, look) for look in (HIDDEN, STRUCK, RAISED))
    for node in raised:
        if not node.css_first("sup"):
            node.attrs[SUPERSCRIPT] = ""
    has_scripts = tree.css_first("script") is not None
    note_marks = [link for link in tree.css("a[href*='#']") if _is_note_mark(link)]
    _remove([*tree.css(f"{_NO_TEXT}, {_STRUCK}, {_MARKS}"), *struck, *note_marks])
    _remove([node for node in hidden if _is_slight(node)])
    if hidden and not has_scripts and tree.body:  # sites hide whole articles until a script has run
        length = len(tree.body.text())
        _remove([node for node in hidden if len(node.text()) < _WHOLE_ARTICLE * length])
    _remove([node for node in tree.css(_ASIDES) if _is_slight(node)])
    for node in tree.css(_CAPTIONS):
        if _is_slight(node):
            node.attrs[CAPTION] = ""


def _remove(nodes: list[LexborNode]) -> None:
    """Take these elements out of their tree. They are only detached, so one may lie within another, or come twice."""
    for node in nodes:
        if node.tag not in ("html", "body") and node.parent is not None:
            node.decompose(recursive=False)


def _is_note_mark(link: LexborNode) -> bool:
    """Tell whether a link to a place in a page is only a number or a star, and is raised or clings to a word."""
    if not _NOTE_NUMBER.fullmatch(link.text().strip()):
        return False
    before = link.prev.text() if link.prev is not None else ""
    clings = link.text() == link.text().lstrip() and (before[-1:].isalnum() or before.endswith((".", "،", "»", "؟")))
    return clings or link.css_first(f"[{SUPERSCRIPT}]") is not None


def _is_slight(node: LexborNode) -> bool:
    """Tell whether an element holds too little to be an article, or a real part of one."""
    if len(collapse(node.text())) >= _LONGEST_ASIDE or node.css_first("h1, table, blockquote"):
        return False
    return len(node.css("p")) < 2 and len(node.css("br")) < 2
