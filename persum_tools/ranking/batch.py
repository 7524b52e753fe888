"""Documents ranked together. Arrays over all their sentences make numpy's cost per call negligible.

For two documents of 3 and 2 sentences, `bounds` is [0, 3, 5], `owners` is [0, 0, 0, 1, 1] and `positions` is
[0, 1, 2, 0, 1]. Any other array "for each sentence" has five values in the same order.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import copy
from itertools import groupby
from typing import Any, Literal, TypeVar

import numpy as np
from numpy.typing import NDArray

from persum_tools.core.arrays import Bools, Floats, Ints, bounds_of, changes, owners, runs, totals
from persum_tools.core.document import Document
from persum_tools.core.words import Words
from persum_tools.graphs.graph import CosineGraph, Graph, GraphOptions, UnprunedGraph, find_edges, held_edges
from persum_tools.graphs.similarity import Similarities, TermOverlaps
from persum_tools.persian.furniture import is_furniture
from persum_tools.persian.lines import last_character, unwrap
from persum_tools.persian.tokenizing import tokenize
from persum_tools.vectors import weighting
from persum_tools.vectors.counts import Counts, count
from persum_tools.vectors.weighting import VectorOptions, Vectors

T = TypeVar("T")
_DEFAULT_VECTORS = VectorOptions()
_DEFAULT_GRAPH = GraphOptions()


class Batch:
    """Split documents that hold the same stages. What they lack is computed on demand, once."""

    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        self.sentences = [document.require_sentences() for document in documents]
        self.texts = [text for sentences in self.sentences for text in sentences.texts]
        self.size = len(self.texts)
        self.bounds = bounds_of(sentences.texts for sentences in self.sentences)
        self.owners = owners(self.bounds)
        self.positions = np.arange(self.size) - self.bounds[self.owners]
        self.vector_options, self.graph_options = _DEFAULT_VECTORS, _DEFAULT_GRAPH
        self._uses_held = True
        self._computed: dict[Hashable, Any] = {}

    def using(self, vector_options: VectorOptions, graph_options: GraphOptions = _DEFAULT_GRAPH) -> "Batch":
        """Give a view of the same documents under other options, which shares all that is computed."""
        view = copy(self)
        view.vector_options, view.graph_options = vector_options, graph_options
        return view

    def from_text(self) -> "Batch":
        """Give a view under the default options that is blind to any vectors and graph that the records hold."""
        view = self.using(_DEFAULT_VECTORS)
        view._uses_held = False
        return view

    def divided(self, documents: Sequence[Document], is_furniture: Bools) -> "Batch":
        """Give a batch of the same sentences, divided into other documents and with other sentences as furniture."""
        batch = Batch(documents)
        batch._uses_held = self._uses_held
        batch._computed = {"furniture": is_furniture, "paragraphs": self.opens_paragraph}
        return batch

    def once(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Give what `compute` returns, calling it only the first time that this batch is asked for `key`."""
        if key not in self._computed:
            self._computed[key] = compute()
        found: T = self._computed[key]
        return found

    def per_document(self, values: Floats | Ints | Bools) -> list[list[Any]]:
        """Cut values for each sentence into a list for each document."""
        return runs(values.tolist(), self.bounds)

    def document_sums(self, values: Floats | Ints | Bools) -> Floats:
        """Give each sentence the sum of the values over its document."""
        return totals(self.owners, values, len(self.documents))[self.owners]

    @property
    def words(self) -> Words:
        return self._with_titles("words")[0]

    @property
    def title_words(self) -> Words:
        """Each article's title, in the same numbers as `words`. A group's own title stands in for a missing one."""
        return self._with_titles("words")[1]

    def _with_titles(self, kind: Literal["words", "terms"]) -> tuple[Words, Words]:
        """Give the sentences' and the titles' words or terms, which are numbered together so that they compare."""

        def compute() -> tuple[Words, Words]:
            words = self.once("tokenized", lambda: tokenize(self.texts + self.titles))
            return (words if kind == "words" else self.vector_options.terms(words)).split_at(self.size)

        return self.once(kind if kind == "words" else (kind, self._term_key), compute)

    @property
    def titles(self) -> list[str]:
        """Each article's title, in the order of `sources`. A group's own title stands in for a missing one."""
        return self.once("titles", self._titles)

    def _titles(self) -> list[str]:
        titles = []
        for document, own in zip(self.documents, self.sentences, strict=True):
            for source, _ in groupby(own.sources or [0] * bool(own.texts)):
                member = document.sources[source] if document.sources and own.sources else None
                titles.append((member and member.title) or document.title or "")
        return titles

    @property
    def sources(self) -> Ints:
        """Each sentence's article, numbered across the batch. A lone document is one article."""

        def compute() -> Ints:
            opens = self.positions == 0
            if any(own.sources for own in self.sentences):
                opens |= changes(
                    np.array([one for own in self.sentences for one in own.sources or [0] * len(own.texts)])
                )
            return opens.cumsum() - 1

        return self.once("sources", compute)

    @property
    def source_positions(self) -> Ints:
        """Each sentence's number within its own article."""
        return self.once("places", lambda: np.arange(self.size) - self.sources.searchsorted(self.sources))

    @property
    def is_furniture(self) -> Bools:
        return self.once("furniture", lambda: np.fromiter(map(is_furniture, self.texts), bool, self.size))

    @property
    def endings(self) -> NDArray[np.str_]:
        """Each sentence's last character, before any closing quotation marks."""
        return self.once("endings", lambda: np.array(list(map(last_character, self.texts)), "U1"))

    @property
    def opens_paragraph(self) -> Bools:
        """Whether each sentence is the first of its paragraph. Sentences with no offsets all are."""

        def compute() -> Iterator[bool]:
            for document, own in zip(self.documents, self.sentences, strict=True):
                text = unwrap(document.text or "")
                gaps = zip(own.ends or (), (own.starts or ())[1:], strict=False)
                breaks = ["\n" in text[end:start] for end, start in gaps] if own.starts else [True] * len(own.texts)
                yield from [True, *breaks][: len(own.texts)]

        return self.once("paragraphs", lambda: np.fromiter(compute(), bool, self.size))

    @property
    def terms(self) -> Words:
        return self._with_titles("terms")[0]

    @property
    def title_terms(self) -> Words:
        return self._with_titles("terms")[1]

    @property
    def counts(self) -> Counts:
        return self.once(("counts", self._term_key), lambda: count(self.terms, self.bounds))

    @property
    def vectors(self) -> Vectors:
        return self.similarities.vectors

    @property
    def similarities(self) -> Similarities:
        def compute() -> Similarities:
            if self._holds_vectors:
                return Similarities(weighting.held(self.sentences, self.bounds))
            return Similarities(weighting.weigh(self.counts, self.vector_options))

        return self.once(("vectors", self._vector_key), compute)

    @property
    def graph(self) -> Graph:
        key = "held" if self._holds_graph else (self._vector_key, self.graph_options)
        return self.once(("graph", key), self._build_graph)

    def _build_graph(self) -> Graph:
        if self._holds_graph:
            sizes = np.diff(self.bounds).tolist()
            return Graph(self.bounds, lambda index: held_edges(self.documents[index].edges or (), sizes[index]))
        options = self.graph_options
        if options.similarity == "overlap":
            similarity = TermOverlaps(self.vectors if isinstance(self.vectors, Counts) else self.counts).of
        else:
            similarity = self.similarities.of
        if options.neighbors or options.edge_threshold:
            return Graph(self.bounds, lambda index: find_edges(similarity(index), options))
        if options.similarity == "cosine" and self.similarities.links is not None:
            return CosineGraph(self.similarities.links)
        return UnprunedGraph(self.bounds, similarity)

    @property
    def _holds_vectors(self) -> bool:
        return self._uses_held and self.sentences[0].has_vectors

    @property
    def _holds_graph(self) -> bool:
        return self._uses_held and self.documents[0].edges is not None

    @property
    def _term_key(self) -> Hashable:
        return self.vector_options.keep_stopwords, self.vector_options.stem, self.vector_options.stopwords

    @property
    def _vector_key(self) -> Hashable:
        return "held" if self._holds_vectors else self.vector_options
