import igraph
import numpy as np
import pytest

from persum_tools.graphs.graph import GraphOptions
from persum_tools.ranking.methods import METHODS, RankOptions, rank
from persum_tools.vectors.weighting import VectorOptions
from tests.support import batch_of

COUNTS = VectorOptions(weighting="tf", stem=False)


def random_text(seed, size, vocabulary):
    generator = np.random.default_rng(seed)
    return [
        " ".join(f"w{word}" for word in generator.integers(vocabulary, size=generator.integers(2, 8)))
        for _ in range(size)
    ]


def cosines(sentences):
    vocabulary = sorted({word for sentence in sentences for word in sentence.split()})
    rows = np.array([[sentence.split().count(word) for word in vocabulary] for sentence in sentences], float)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    return rows @ rows.T * (1 - np.eye(len(rows)))


def scores(sentences, method, graph_options=None, **options):
    batch = batch_of(["w1 w2", "w2 w3"], sentences).using(COUNTS, graph_options or GraphOptions())
    return rank(batch, RankOptions(method=method, **options)).scores[2:]


def ranks(sentences, method, **options):
    return rank(batch_of(sentences).using(COUNTS), RankOptions(method=method, **options)).ranks.tolist()


@pytest.mark.parametrize("pruning", [None, GraphOptions(neighbors=1000)], ids=["implicit", "edges"])
@pytest.mark.parametrize(("size", "vocabulary"), [(6, 8), (40, 30), (40, 400), (300, 250)])
def test_values_are_igraphs(size, vocabulary, pruning):
    sentences = random_text(size, size, vocabulary)
    graph = igraph.Graph.Weighted_Adjacency(np.triu(cosines(sentences)).tolist(), mode="upper")
    assert scores(sentences, "strength", pruning) == pytest.approx(graph.strength(weights="weight"), abs=1e-8)
    assert scores(sentences, "pagerank", pruning) == pytest.approx(graph.pagerank(weights="weight"), abs=1e-9)
    defined = np.array(graph.degree()) > 1
    diversity = np.array(graph.diversity(weights="weight"))
    assert scores(sentences, "diversity", pruning)[defined] == pytest.approx(diversity[defined], abs=1e-8)
    leading = np.abs(np.linalg.eigh(cosines(sentences))[1][:, -1])
    assert scores(sentences, "eigenvector", pruning) == pytest.approx(leading / leading.max(), abs=1e-8)
    if graph.is_connected():
        assert leading / leading.max() == pytest.approx(graph.eigenvector_centrality(weights="weight"), abs=1e-8)
        lengths = [1 / weight for weight in graph.es["weight"]]
        assert scores(sentences, "closeness", pruning) == pytest.approx(graph.closeness(weights=lengths), abs=1e-8)


def test_eigenvector_on_a_star_where_plain_iteration_oscillates():
    assert scores(["a b c d", "a", "b", "c", "d"], "eigenvector") == pytest.approx([1, 0.5, 0.5, 0.5, 0.5])


def test_a_detached_pair_does_not_beat_the_centre():
    assert ranks(["x y", "x y", "a p", "a b c", "b q", "c r"], "closeness")[3] == 1


def test_betweenness_follows_the_strongest_links():
    triangle = ["a a a z", "a a a b b b", "b b b z"]
    assert scores(triangle, "betweenness").tolist() == [0, 1, 0]
    assert scores(triangle, "betweenness", distance="similarity").tolist() == [0, 0, 0]


def test_diversity_sorts_upward_and_undefined_sentences_last():
    sentences = ["alone", "a", "a b c c c", "b d", "c c d"]
    values = scores(sentences, "diversity")
    assert (
        ranks(sentences, "diversity")[:2] == ranks(sentences, "diversity", diversity_order="descending")[:2] == [4, 5]
    )
    assert np.argmin(ranks(sentences, "diversity")) == 2 + np.argmin(values[2:])
    assert np.argmin(ranks(sentences, "diversity", diversity_order="descending")) == 2 + np.argmax(values[2:])


def test_clustering_ranks_undefined_sentences_after_zeros():
    assert ranks(["a", "a b", "b", "x", "x", "x"], "clustering") == [5, 4, 6, 1, 2, 3]


def test_ties_go_to_the_earlier_sentence():
    assert ranks(["a b c", "c a b", "b c a"] * 3, "pagerank") == list(range(1, 10))


@pytest.mark.parametrize("method", METHODS)
def test_degenerate_documents_get_finite_scores(method):
    batch = batch_of([], ["تنها"], ["و از", "که به", "***"], ["برف", "باران"], [])
    ranking = rank(batch, RankOptions(method=method))
    assert np.isfinite(ranking.scores).all()
    assert [sorted(own) for own in batch.per_document(ranking.ranks)] == [[], [1], [1, 2, 3], [1, 2], []]


@pytest.mark.parametrize("method", METHODS)
def test_other_documents_change_nothing(method):
    text, options = random_text(1, 30, 40), RankOptions(method=method)
    alone = rank(batch_of(text), options)
    among = rank(batch_of(random_text(2, 50, 90), text), options)
    assert among.scores[50:].tolist() == alone.scores.tolist()


def test_query_steers_pagerank():
    sentences = ["a b", "a b c", "a c", "a z", "b c"]
    assert ranks(sentences, "pagerank")[3] == 5
    assert ranks(sentences, "pagerank", query="z")[3] == 1
    assert ranks(sentences, "pagerank", query="absent") == ranks(sentences, "pagerank")


def test_baselines():
    sentences = random_text(0, 8, 20)
    assert ranks(sentences, "first") == [1, 2, 3, 4, 5, 6, 7, 8]
    assert ranks(sentences, "last") == [8, 7, 6, 5, 4, 3, 2, 1]
    assert ranks(sentences, "random") == ranks(sentences, "random") != ranks(sentences, "random", seed=1)
