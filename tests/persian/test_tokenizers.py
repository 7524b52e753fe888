import pytest

from persum_tools.persian.tokenizers import TOKENIZERS
from tests.support import DATA, read_jsonl


@pytest.mark.parametrize("tokenizer", ["xlsum", "pn-summary"])
def test_scores_are_those_of_the_published_scorers(persum, tokenizer):
    cases = read_jsonl(DATA / "tokenizers.jsonl")
    for case, scored in zip(cases, persum("rouge", "--tokenizer", tokenizer, stdin=cases).records, strict=True):
        expected = case["expect"][tokenizer]
        assert {metric: scored["rouge"][metric]["f"] for metric in expected} == pytest.approx(expected, abs=1e-5)
        assert f"|tokenizer:{tokenizer}|" in scored["settings"]["rouge"]["signature"]


@pytest.mark.parametrize(
    ("tokenizer", "words"),
    [
        ("xlsum", "ميرود x 3 واقعاً ۵ ۱ ° 中 文"),
        ("pn-summary", "مي رود x3 واقعاً"),
        ("whitespace", "مي‌رود، X3 واقعاً ۵+۱° 中文"),
    ],
)
def test_words(tokenizer, words):
    assert TOKENIZERS[tokenizer].cut(["مي‌رود، X3\tواقعاً ۵+۱° 中文", ""]).lists() == [words.split(), []]
