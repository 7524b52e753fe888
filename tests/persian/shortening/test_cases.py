"""The default summary of texts on which earlier rules misled, at every short budget."""

import pytest

from tests.support import DATA, read_jsonl

# The texts of misleading-more.jsonl are model-written.
FILES = ("misleading.jsonl", "misleading-more.jsonl", "shortening.jsonl")
CASES = [case for name in FILES for case in read_jsonl(DATA / name)]


@pytest.mark.parametrize("words", range(6, 61))
def test_no_summary_misleads(pipe, words):
    records = pipe([{"text": case["text"]} for case in CASES], f"select --words {words}").records
    for case, record in zip(CASES, records, strict=True):
        summary = record["summary"]
        assert [phrase for phrase in case["never"] if phrase in summary] == [], case["why"]
        assert [pair for pair in case["needs"] if pair[0] in summary and pair[1] not in summary] == [], case["why"]


def test_a_players_notice_is_not_quoted(pipe):
    text = "مرورگر شما از ویدئو پشتیبانی نمی‌کند.\nنمایشگاه کتاب با دویست ناشر باز شد."
    assert pipe({"text": text}, "select --words 60").record["summary"] == "نمایشگاه کتاب با دویست ناشر باز شد."
