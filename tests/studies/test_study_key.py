"""What a study's page holds, and what only its key does."""

import pytest

from tests.support import read_jsonl, to_jsonl

SOURCE = {"id": "secret-id", "title": "عنوان", "text": "برف آمد. راه بسته شد.", "type": "secret-type", "tel": "secret"}
SUMMARIES = [{"id": "secret-id", "system": f"secret-{name}", "summary": f"خلاصهٔ {name}"} for name in "ab"]


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    return tmp_path / "data" / "persum" / "keys"


@pytest.mark.parametrize("kind", ["extracts", "ratings", "questionnaire"])
def test_a_page_holds_only_what_it_shows(persum, store, kind):
    page = persum("study", f"--{kind}", stdin=[SOURCE, *SUMMARIES * (kind != "extracts")]).text
    (key,) = store.iterdir()
    assert "secret" not in page
    assert "عنوان" in page
    assert all(row["code"] in page and "secret" in str(row["meaning"]) for row in read_jsonl(key))
    assert key.stat().st_mode & 0o777 == 0o600


def test_a_page_shows_no_path(persum, tmp_path):
    (untitled := tmp_path / "untitled.txt").write_text("برف آمد. راه بسته شد.", "utf-8")
    summarized = persum("select", untitled, "--lead", "--system", untitled)
    for page in (persum("study", untitled), persum("study", "--ratings", stdin=summarized)):
        assert "برف آمد." in page.text
        assert "untitled" not in page.text


def test_a_new_page_never_costs_an_earlier_key(persum, store, tmp_path):
    for summaries in (SUMMARIES, SUMMARIES[:1], SUMMARIES):
        persum("study", "--ratings", "-o", tmp_path / "rate.html", stdin=[SOURCE, *summaries])
    beside = tmp_path / "rate.key.jsonl"
    assert [row["meaning"]["system"] for row in read_jsonl(beside)] == ["secret-a", "secret-b", "secret-a"]
    assert (len(list(store.iterdir())), beside.stat().st_mode & 0o777) == (2, 0o600)


def test_the_same_input_gives_the_same_key_in_any_order(persum, tmp_path):
    records = [record | {"id": topic} for topic in "xy" for record in (SOURCE, *SUMMARIES)]
    persum("study", "--ratings", "--key", tmp_path / "one", stdin=records)
    persum("study", "--ratings", "--key", tmp_path / "two", "--seed", "3", stdin=records[::-1])
    assert (tmp_path / "one").read_bytes() == (tmp_path / "two").read_bytes()
    assert len({row["code"] for row in read_jsonl(tmp_path / "one")}) == 4


def test_there_is_no_page_without_a_key(persum, tmp_path):
    (tmp_path / "data").write_text("not a folder")
    records = [SOURCE, *SUMMARIES]
    for flags in ([], ["--key", tmp_path / "no" / "key"]):
        result = persum("study", "--ratings", *flags, stdin=records, status=1)
        assert (result.output, "--key" in result.errors) == (b"", True)
    assert persum("study", "--ratings", "--key", tmp_path / "key", stdin=records).output


def test_the_key_replaces_no_other_file(persum, tmp_path):
    (other := tmp_path / "other").write_text("mine")
    assert "not a key file" in persum("study", "--key", other, stdin=SOURCE, status=2).errors
    assert other.read_text() == "mine"
    page = tmp_path / "page.html"
    assert "another file" in persum("study", "--key", page, "-o", page, stdin=SOURCE, status=2).errors
    assert not page.exists()


def test_bare_summaries_get_their_original_and_a_system_from_their_file(persum, tmp_path):
    files = {"gpt": {"id": 1, "summary": "یک"}, "mt5": {"id": "1", "summary": "دو"}, "source": SOURCE | {"id": 1}}
    for name, record in files.items():
        (tmp_path / f"{name}.jsonl").write_bytes(to_jsonl([record]))
    paths = [tmp_path / f"{name}.jsonl" for name in files]
    page = persum("study", "--questionnaire", *paths, "--key", tmp_path / "key").text
    assert (page.count(SOURCE["text"]), page.count(">عنوان</h2>")) == (1, 1)
    assert [row["meaning"] for row in read_jsonl(tmp_path / "key")] == [
        {"text": "1", "system": system, "type": "secret-type"} for system in ("gpt", "mt5")
    ]


@pytest.mark.parametrize("kind", ["ratings", "questionnaire"])
@pytest.mark.parametrize(("records", "remedy"), [(SUMMARIES, "the originals"), ([SOURCE], "--summary-field")])
def test_there_must_be_summaries_and_something_to_judge_them_by(persum, kind, records, remedy):
    result = persum("study", f"--{kind}", stdin=records, status=1)
    assert (result.output, remedy in result.errors) == (b"", True)


@pytest.mark.parametrize("kind", ["--ratings", "--questionnaire"])
def test_judges_get_the_prediction_and_not_the_gold_summary_beside_it(persum, kind):
    record = SOURCE | {"summary": "زرین", "prediction": "ماشینی"}
    page = persum("study", kind, stdin=record).text
    assert ("ماشینی" in page, "زرین" in page) == (True, False)
    assert "زرین" in persum("study", kind, "--summary-field", "summary", stdin=record).text
