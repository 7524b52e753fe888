import pytest

from persum_tools import PersumError, Scorer, Summarizer, rouge, summarize, summarize_records
from tests.support import NEWS, read_jsonl

RECORDS = read_jsonl(NEWS)


def test_a_summarizer_and_a_scorer_can_be_called_many_times():
    summarizer, scorer = Summarizer(words=30), Scorer(metrics=["rouge2"])
    for record in RECORDS:
        summary = summarizer(record["text"], record["title"])
        assert summary == summarize(record["text"], record["title"], words=30)
        assert scorer(summary, record["references"]) == rouge(summary, record["references"], metrics="rouge2")


def test_records_share_no_settings():
    first, second = summarize_records(RECORDS[:2], words=30)
    first["settings"]["select"]["words"] = 1
    assert second["settings"]["select"]["words"] == 30


def test_a_rewritten_stop_list_is_read_again(tmp_path):
    for stopword, recall in (("b", 1), ("c d", 0.5)):
        (tmp_path / "stop").write_text(stopword)
        assert rouge("a", "a b", remove_stopwords=True, stopwords=tmp_path / "stop")["rouge1"]["r"] == recall


def test_a_bad_record_is_named_and_those_before_it_come_out():
    done = []
    with pytest.raises(PersumError, match="record 4: id x7: no text"):
        for record in summarize_records([*RECORDS[:3], {"id": "x7"}, *RECORDS[3:]]):
            done.append(record["id"])
    assert done == [record["id"] for record in RECORDS[:3]]
