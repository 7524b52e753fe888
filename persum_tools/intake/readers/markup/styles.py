"""Which elements CSS hides, strikes out or raises. Word processors export all three as classes.

Of a style sheet, only rules with plain selectors such as `p.note > span` are followed. Rules within `@media` and the
like hold only at times, so they hide nothing, though they may show what another rule hides.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode


class Look(NamedTuple):
    """A way in which an element may look."""

    # The declarations that give it.
    given_by: str
    # The declarations that take it away again. By default nothing does.
    undone_by: str = "(?!)"


HIDDEN = Look(
    given_by=r"display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)",
    undone_by=r"display\s*:\s*(?!none)\w|visibility\s*:\s*visible",
)
STRUCK = Look(given_by=r"text-decoration[\w-]*\s*:[^;]*line-through", undone_by=r"text-decoration[\w-]*\s*:\s*none")
RAISED = Look(given_by=r"vertical-align\s*:\s*super|(?<![\w-])top\s*:\s*-0?\.\d+em")

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->|<!\[CDATA\[|\]\]>", re.DOTALL)

# Tags, classes and ids, perhaps one within another.
_PLAIN_SELECTOR = re.compile(r"(?:[.#]?[^\W\d][\w-]*+(?:\s*+>\s*+(?=\S)|\s++(?=\S))?)++")


class _Rule(NamedTuple):
    selectors: list[str]
    declarations: str
    # It stands within an at-rule, such as `@media print`.
    is_conditional: bool


def find_styled(tree: LexborHTMLParser, style_sheet: str, look: Look) -> list[LexborNode]:
    """Give the elements that have this look by their own style or by the style sheet.

    An element that any rule takes the look from is spared, unless its own style gives it. So text is never dropped on a
    guess about which rule wins.
    """
    giving, undoing = _selectors(style_sheet, look)
    found = {node.mem_id: node for node in tree.css(giving)} if giving else {}
    for node in tree.css(undoing) if found and undoing else ():
        found.pop(node.mem_id, None)
    for node in tree.css("[style]"):
        style = (node.attrs.get("style") or "").lower()
        if re.search(look.given_by, style):
            found[node.mem_id] = node
        elif re.search(look.undone_by, style):
            found.pop(node.mem_id, None)
    return list(found.values())


@lru_cache(maxsize=8)  # a book's chapters share their style sheets
def _selectors(style_sheet: str, look: Look) -> tuple[str, str]:
    """Give one selector for all that the style sheet gives the look to, and one for all that it takes the look from."""
    giving: list[str] = []
    undoing: list[str] = []
    for rule in _rules(style_sheet):
        if re.search(look.undone_by, rule.declarations):
            # A rule for a bare tag only sets a default.
            undoing += (selector for selector in rule.selectors if "." in selector or "#" in selector)
        elif re.search(look.given_by, rule.declarations) and not rule.is_conditional:
            giving += rule.selectors
    return ",".join(giving), ",".join(undoing)


@lru_cache(maxsize=2)
def _rules(style_sheet: str) -> list[_Rule]:
    """Cut a style sheet into its rules, each with those of its selectors that are plain."""
    rules = []
    # What stands before each brace that is still open.
    heads: list[str] = []
    for text, brace in re.findall(r"([^{}]*+)([{}]|\Z)", _COMMENT.sub("", style_sheet)):
        if brace == "{":
            heads.append(text.rpartition(";")[2])
        elif brace == "}" and heads:
            selectors = [selector.strip() for selector in heads.pop().split(",")]
            plain = [selector for selector in selectors if _PLAIN_SELECTOR.fullmatch(selector)]
            rules.append(_Rule(plain, text.lower(), is_conditional=bool(heads)))
    return rules
