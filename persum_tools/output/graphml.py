"""GraphML for Gephi, Cytoscape, igraph and networkx. They read one graph a file, so documents are its components."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from persum_tools.core.document import Document, Edge
from persum_tools.core.text import one_line
from persum_tools.output.writer import Writer

# Characters that XML forbids, or that a terminal would obey.
_NOT_XML = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_HEAD = b"""<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="document" for="node" attr.name="document" attr.type="string"/>
<key id="sentence" for="node" attr.name="sentence" attr.type="int"/>
<key id="label" for="node" attr.name="label" attr.type="string"/>
<key id="weight" for="edge" attr.name="weight" attr.type="double"/>
<graph edgedefault="undirected">
"""
# One document's share of the graph: the data of each node, and the edges.
Part = tuple[list[str], list[Edge]]


def _text(value: object) -> str:
    return escape(_NOT_XML.sub(" ", one_line(str(value))), quote=False)


def _render(document: Document) -> Part:
    nodes = [
        f'<data key="document">{_text(document.id)}</data><data key="sentence">{number}</data>'
        f'<data key="label">{_text(text)}</data>'
        for number, text in enumerate(document.require_sentences().texts)
    ]
    return nodes, document.edges or []


def _assemble(parts: Iterable[Part]) -> Iterator[bytes]:
    """Yield the file in pieces. Each document's nodes are numbered on from those of the one before."""
    yield _HEAD
    first = 0
    for nodes, edges in parts:
        yield "".join(f'<node id="n{number}">{data}</node>\n' for number, data in enumerate(nodes, first)).encode()
        yield "".join(
            f'<edge source="n{first + left}" target="n{first + right}"><data key="weight">{weight}</data></edge>\n'
            for left, right, weight in edges
        ).encode()
        first += len(nodes)
    yield b"</graph>\n</graphml>\n"


GRAPHML = Writer(_render, _assemble)
