"""HTML to blocks: the one road that pages, feeds, Word, Markdown, EPUB and markup in a field all take.

`parsing` makes a tree, `pruning` takes from it what a reader does not see as text, and `writing` walks what is left.
So `<h2>Toll</h2><p><s>12</s>3 hurt<sup><a href="#n">1</a></sup></p>` gives a heading "Toll" and a paragraph "3 hurt".
"""

from selectolax.lexbor import LexborHTMLParser

from persum_tools.intake.blocks import Block
from persum_tools.intake.readers.markup.parsing import collapse, escape_stray, parse
from persum_tools.intake.readers.markup.pruning import prune
from persum_tools.intake.readers.markup.writing import write_blocks

__all__ = ["blocks_of", "collapse", "escape_stray", "parse", "to_blocks"]


def to_blocks(markup: str, style_sheet: str = "") -> list[Block]:
    """Give the blocks of a document or a fragment. `style_sheet` is CSS that holds for it besides its own."""
    return blocks_of(parse(markup), style_sheet)


def blocks_of(tree: LexborHTMLParser, style_sheet: str = "") -> list[Block]:
    """Give the blocks of a tree's body. This takes from the tree whatever is not its text."""
    if tree.body is None:
        return []
    prune(tree, style_sheet)
    return write_blocks(tree.body)
