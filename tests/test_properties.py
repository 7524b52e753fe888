from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from persum_tools import PersumError, summarize_records
from persum_tools.ranking.methods import METHODS
from tests import invariants
from tests.support import NEWS, read_jsonl

PIECES = [
    *"می نمی ها های تر ای اند ی خانه برف راه آمد است وی او و كتاب ﻛﺘﺎﺏ ﻻ ه ش بی سی Dr a B12 ۱ 25 www.a.org a@b.org".split(),
    *'&#1576; &# ; . . . ... ؟ ! ، : « » ( ) " / > - ـ'.split(),
    *[
        "به گزارش فارس، ",
        "انتهای پیام/",
        " ",
        " ",
        " ",
        " ",
        "\n",
        " \n",
        "\n\n",
        "\r\n",
        "\u200c",
        "\u200d",
        "\u200f",
        "\xa0",
        "\u0654",
        "\u064e",
        "\u2028",
    ],
]
persian = st.lists(st.sampled_from(PIECES), max_size=80).map("".join)
texts = persian | st.text()
flags = st.fixed_dictionaries(
    {"method": st.sampled_from(list(METHODS)), "weighting": st.sampled_from(["tfidf", "lsa"])}
)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 3) | st.floats(-2, 2) | st.sampled_from(["", "برف آمد. راه بسته شد."]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(invariants.FIELD_NAMES), inner, max_size=3)
    ),
    max_leaves=8,
)


@given(texts)
def test_sentences_are_slices_that_lose_no_word(text):
    invariants.check_split(text)


@given(texts)
def test_normalizing_twice_changes_nothing(text):
    invariants.check_normalize(text)


@given(st.lists(texts, max_size=4))
def test_a_text_has_the_same_words_in_any_company(several):
    invariants.check_tokenize(several)


@given(texts, flags, st.integers(1, 30))
def test_any_text_gives_a_summary_within_its_budget(text, options, words):
    (record,) = summarize_records([{"text": text}], words=words, **options)
    lengths = [len(sentence["text"].split()) for sentence in record["sentences"]]
    assert bool(record["selected"]) == bool(lengths)
    assert len(record["summary"].split()) <= words or (len(record["selected"]) == 1 and min(lengths) > words)


@given(st.lists(persian, min_size=1, max_size=3), st.sampled_from(list(METHODS)))
def test_piped_equals_one_process(pipe, several, method):
    records = [{"id": number, "text": text} for number, text in enumerate(several)]
    piped = pipe(records, "vectorize", "graph", f"rank --{method}", "select").records
    assert [own["selected"] for own in piped] == [own["selected"] for own in summarize_records(records, method=method)]


@given(st.sampled_from(invariants.FIELD_NAMES), json_values, st.sampled_from([0, 1, 2]))
def test_any_record_gives_a_summary_or_a_clear_error(name, value, depth):
    (record,) = summarize_records(read_jsonl(NEWS)[:1], method="strength")
    [record, record["sentences"][0], record["settings"]["rank"]][depth][name] = value
    with suppress(PersumError):
        assert isinstance(next(summarize_records([record]))["summary"], str)
