"""Word documents, by way of mammoth's HTML.

mammoth drops or misreads some of what Word writes, and fails on a missing link, picture or style. So it is given a copy
of the document that `package` has cut down to the parts with text, and that `mending` has put in forms that it knows.
"""

import re
import zipfile
from collections.abc import Iterator

import mammoth

from persum_tools.core.errors import RecordError
from persum_tools.intake.blocks import Block, with_title
from persum_tools.intake.readers.markup import to_blocks
from persum_tools.intake.readers.text import with_plain_headings
from persum_tools.intake.readers.word.package import plain_copy
from persum_tools.intake.refusals import require_zip
from persum_tools.intake.stream import Entry, Stream
from persum_tools.persian.furniture import is_furniture
from persum_tools.persian.lines import could_be_title

# The HTML that paragraphs of Word's own styles become, in mammoth's notation. "!" leaves a paragraph out.
_STYLE_MAP = """
p[style-name='Title'] => h1[data-persum-title='']:fresh
p[style-name='caption'] => figcaption:fresh
p[style-name^='toc '] => !
p[style-name='TOC Heading'] => !
p[style-name='table of figures'] => !
p[style-name='Source Code'] => pre:fresh
p[style-name='HTML Preformatted'] => pre:fresh
"""

# In mammoth's HTML, the start of a note, up to the name in its id.
_NOTE = re.compile(r'<li id="(?:foot|end)note-')

# The link from a note back to its mark.
_BACK_LINK = re.compile(r' ?<a href="#(?:foot|end)note-ref-[^"]*">↑</a>')

# A first line before an empty one, which is a title as it is in plain text.
_SET_OFF_LINE = re.compile(r"(?:<p>\s*</p>)*+<p>(?:(?!</p>).)++</p><p>\s*</p>")

# A bold line with more words than this is no heading.
_HEADING_WORDS = 15


def read(stream: Stream) -> Iterator[Entry]:
    """Give the document as one record, and after it an error if it embeds another that could not be read."""
    package = plain_copy(zipfile.ZipFile(require_zip(stream.archive(), "a Word document")))
    result = mammoth.convert_to_html(package, style_map=_STYLE_MAP, ignore_empty_paragraphs=False)
    markup = _BACK_LINK.sub("", _NOTE.sub('<li data-persum-footnote id="', result.value))
    # mammoth starts each interrupted list again from 1, and a bullet is better than a wrong number.
    blocks = to_blocks(markup.replace("<ol>", "<ul>").replace("</ol>", "</ul>"))
    if blocks and _SET_OFF_LINE.match(markup):
        blocks[0] = blocks[0]._replace(is_bold=True)
    if record := with_plain_headings(with_title(_with_bold_headings(blocks))):
        yield Entry(stream.origin, record)
    if any("altChunk" in message.message for message in result.messages):
        raise RecordError("an embedded part could not be read; open the file in Word, and save it again")


def _with_bold_headings(blocks: list[Block]) -> list[Block]:
    """Make headings of bold lines, since most people make a heading bold and give it no style.

    The bold line that opens the file is its title. The others count only if no heading has a style.
    """
    has_styled_headings = any(block.kind == "heading" and block.level for block in blocks)
    opening = next((place for place, block in enumerate(blocks) if not is_furniture(block.text)), 0)
    marked = list(blocks)
    for place, block in enumerate(blocks[:-1]):
        if block.kind != "paragraph" or not block.is_bold or not could_be_title(block.text) or is_furniture(block.text):
            continue
        stands_out = len(block.text.split()) <= _HEADING_WORDS and not blocks[place + 1].is_bold
        if place == opening:
            marked[place] = block._replace(kind="heading", level=0)
        elif stands_out and not has_styled_headings:
            marked[place] = block._replace(kind="heading", level=1)
    return marked
