import pytest

from persum_tools.persian.tags import count_tags

RECORD = {
    "title": "افزایش قیمت‌ها",
    "sentences": [
        "او گفت «افزایش قیمت» در ایران ۲۰٪ (طبق این report) بیشتر است",
        "در جدول بالا قیمت زعفران و قیمت پسته آمده است",
        "***",
    ],
}


def ranked(pipe, flags=""):
    return pipe(RECORD, f"rank --parsumist --explain {flags}").record["sentences"]


def test_the_papers_eight_features(pipe):
    first, _, wordless = ranked(pipe)
    counts = {"title": 2, "length": 1, "proper_nouns": 1, "english": 1, "quotes": 2, "pronouns": 11, "percent": 1}
    expected = {name: count / 12 for name, count in counts.items()} | {"parentheses": 12 / 14}
    assert first["features"] == pytest.approx(expected)
    assert first["score"] == pytest.approx(sum(expected.values()))
    assert wordless["score"] == 0


def test_weights(pipe):
    plain, weighted = ranked(pipe)[0], ranked(pipe, "--feature-weights title=3,proper-nouns=0")[0]
    assert weighted["score"] - plain["score"] == pytest.approx((2 * 2 - 1) / 12)


def test_the_features_that_the_paper_dropped(pipe, tmp_path):
    (tmp_path / "cue.txt").write_text("قيمت پسته\nاست او\n", "utf-8")
    (tmp_path / "taboo.txt").write_text("قیمت\n", "utf-8")
    flags = f"--query پسته --cue-words {tmp_path}/cue.txt --taboo-words {tmp_path}/taboo.txt --feature-weights main=1,referential=1"
    second = ranked(pipe, flags)[1]
    expected = {"main": 2 / 10, "referential": -1 / 10, "query": 1 / 10, "cue": 1 / 10, "taboo": -2 / 10}
    assert {name: second["features"][name] for name in expected} == pytest.approx(expected)
    assert second["score"] == pytest.approx(sum(second["features"].values()))


@pytest.mark.parametrize("weights", ["titel=1", "title", "title=nan", "cue=1"])
def test_wrong_weights_are_usage_errors(persum, weights):
    assert ";" in persum("rank", "--parsumist", "--feature-weights", weights, status=2).errors


def test_tags():
    counts = count_tags(["وی از تهران به اصفهان رفت.", "این کتاب را خواندم.", "ما آن را دیدیم.", ""])
    assert (counts["PROPN"].tolist(), counts["PRON"].tolist()) == ([2, 0, 0, 0], [1, 0, 2, 0])


def test_parentheticals_are_removed_on_request(pipe):
    assert pipe("برف (سنگین (و سرد)) آمد.", "normalize --parentheticals").record["text"] == "برف آمد."


@pytest.mark.parametrize(
    ("flags", "selected"), [("--lists ignore --ratio 1", [0, 5]), ("--lists each --sentences 3", [2, 3, 4])]
)
def test_bulleted_lists(pipe, flags, selected):
    text = "«GPS» ۵۰٪ رشد کرد.\n• نان گران شد. «UN» هم گفت.\n• آب کم شد.\n• برق رفت.\n«FIFA» ۹۰٪ گفت."
    assert pipe({"text": text}, f"select --parsumist {flags}").record["selected"] == selected
