import pytest

from tests.support import ARTICLE


@pytest.fixture
def system(persum):
    return lambda path: persum("select", ARTICLE, "--pagerank", "--stopwords", path).record["system"]


def test_a_system_is_named_by_its_file_and_not_by_its_folder(system, tmp_path, monkeypatch):
    for folder, word in (("a", "برف"), ("b", "برف"), ("c", "راه")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "stop.txt").write_text(word, "utf-8")
    first, same, other = (system(tmp_path / folder / "stop.txt") for folder in "abc")
    assert first == same != other
    assert first.startswith("pagerank+stopwords=stop.txt@")
    assert "/" not in first
    monkeypatch.chdir(tmp_path)
    assert system("a/stop.txt") == "pagerank+stopwords=a/stop.txt"
