import igraph
import pytest
from markdown_it import MarkdownIt

from tests.support import ARTICLE, NEWS

RECORD = {"id": "a", "title": "تیتر\x1b[2J", "text": "یک \x1b]0;x\x07\x9b\u202eدو.\nسه."}


def test_text_for_people(pipe):
    record = {"sentences": ["الف", "ب\nپ"]}
    assert pipe(record, "rank --last --format text").text == "1\t1.0000\tب پ\n2\t0.5000\tالف\n"
    assert pipe([record, record], "summarize --first").text == "الف\n\nالف\n"
    assert pipe(record | {"title": "تیتر"}, "summarize --first --titles").text == "# تیتر\nالف\n"
    assert pipe(ARTICLE, "read --format text").output == ARTICLE.read_bytes()


@pytest.mark.parametrize("command", ["read", "split", "rank", "summarize --titles --ratio 1"])
def test_no_control_sequence_reaches_a_terminal(pipe, command):
    assert not set(pipe(RECORD, f"{command} --format text").text) & set("\x1b\x07\x9b\u202e")


def test_nor_does_one_in_a_message(persum):
    assert "\x1b" not in persum("split", stdin={"id": "\x1b[2J"}, status=1).errors


def test_graphml_opens_in_igraph(pipe, tmp_path):
    records = pipe(NEWS, "graph").records
    (tmp_path / "a.graphml").write_bytes(pipe([*records, {"text": "<a> & \x01"}], "graph --format graphml").output)
    graph = igraph.Graph.Read_GraphML(str(tmp_path / "a.graphml"))
    assert graph.es["weight"] == pytest.approx(
        [weight for record in records for *_, weight in record["graph"]["edges"]]
    )
    assert graph.vs[-1]["label"].strip() == "<a> &"
    assert all(edge.source_vertex["document"] == edge.target_vertex["document"] for edge in graph.es)


def test_markdown_keeps_text_as_text(pipe):
    text = "- <script>a</script> [b](javascript:c) *d* `e` ![f](g)\n1. h\n    i\n==="
    records = [
        {"title": "<b>t</b>", "text": text, "url": url} for url in ("javascript:alert(1)", "https://example.org/a_(b)")
    ]
    rendered = MarkdownIt("commonmark").render(pipe(records, "summarize --all --first --ratio 0.2 --format md").text)
    assert not [
        tag for tag in ("<script", "<b>", "<em", "<code", "<img", "<ol", "<h1", 'href="java') if tag in rendered
    ]
    assert rendered.count("<ul>") == 1
    assert 'href="https://example.org/a_%28b%29"' in rendered
