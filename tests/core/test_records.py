"""Whose a field is, and what becomes of the offsets in it."""

import pytest

from persum_tools.core.offsets import moved_offsets
from persum_tools.core.origin import Origin
from persum_tools.core.records import to_document, to_record
from persum_tools.persian.folding import fold
from persum_tools.persian.spelling import normalize
from tests.support import CORPORA, needs_corpora, read_jsonl

TEXT = "برف آمد. راه بسته شد."
FACTS = [{"grade": "A", "spans": [[9, 21]], "note": "mine"}, {"grade": "C", "spans": []}]
PAGES = [{"number": 1, "start": 0, "end": 8}, {"number": 3, "start": 9, "end": 21}]


def test_facts_and_pages_are_typed_and_survive_the_round_trip():
    record = {"id": 1, "text": TEXT, "facts": FACTS, "pages": PAGES}
    document = to_document(record, Origin())
    assert (document.facts[0].spans, document.pages[1].number, document.extra) == ([(9, 21)], 3, {})
    assert to_record(document) == record


@pytest.mark.parametrize(
    "own",
    [
        {"pages": 312},
        {"pages": [{"number": "iv", "start": 0, "end": 8}]},
        {"pages": [{"number": 1, "start": 0, "end": 99}]},
        {"facts": ["برف"]},
        {"facts": [{"grade": ["A"], "spans": [[0, 3]]}]},
        {"facts": [{"grade": "A", "spans": [[0, 99]]}]},
        {"sections": ["ورزش"]},
        {"sources": "ایسنا"},
        {"speakers": ["a name"]},
        {"citations": ["a paper"]},
        {"rules": [["a rule"]]},
    ],
)
def test_a_users_field_of_the_same_name_is_never_lost(pipe, own):
    ((name, value),) = own.items()
    assert to_document({"text": TEXT, **own}, Origin()).extra == own
    for method in ("--learned", "--first"):
        record = pipe({"text": TEXT, **own}, "normalize", f"select --sentences 1 {method}", "split").record
        assert value in (record.get(name), record.get(f"original_{name}"))


def test_notes_on_lines_go_when_the_user_selects_other_sentences(persum):
    record = persum("select", "--sentences", 1, stdin={"text": TEXT}).record | {"speakers": ["وزیر"]}
    assert to_document(record, Origin()).speakers == ["وزیر"]
    edited = to_record(to_document(record | {"selected": [0, 1]}, Origin()))
    assert edited.keys().isdisjoint(["speakers", "excerpts"])


def test_offsets_follow_the_text_through_normalize(persum):
    parts = ["كتاب ها   رسيــــد (به گفتهٔ ناشر).", "قيمت 120 هزار تومان است."]
    text = "\n\n\n\n".join(parts)
    second, aside = text.index(parts[1]), text.index("به گفته")
    facts = [{"grade": "A", "spans": [[second, len(text)], [aside, aside + 7]]}]
    pages = [{"number": 1, "start": 0, "end": len(parts[0])}, {"number": 2, "start": second, "end": len(text)}]
    record = persum("normalize", "--parentheticals", stdin={"text": text, "facts": facts, "pages": pages}).record
    expected = ["کتاب‌ها رسید.", "قیمت ۱۲۰ هزار تومان است."]
    assert [record["text"][page["start"] : page["end"]] for page in record["pages"]] == expected
    assert [record["text"][start:end] for start, end in record["facts"][0]["spans"]] == expected[1:]


def test_offsets_stay_right_far_into_a_long_text():
    old = "".join(f"كتاب   شمارهٔ {number} رسيــــد.\n" for number in range(3000))
    new = normalize(old)
    offsets = {number: old.index(f" {number} ") + 1 for number in (0, 700, 701, 2999)}
    moved = moved_offsets(offsets.values(), old, new)
    assert [int(new[moved[offset] :].split()[0]) for offset in offsets.values()] == list(offsets)


def test_grouping_leaves_no_stale_offsets(persum):
    group = persum("group", "--all", stdin=[{"text": TEXT, "facts": FACTS, "pages": PAGES}] * 2).record
    assert all(part.keys().isdisjoint(["facts", "pages"]) for part in [group, *group["sources"]])


@needs_corpora
def test_real_facts_keep_their_words(persum):
    def letters(record):
        spans = [record["text"][start:end] for fact in record["facts"] for start, end in fact["spans"]]
        return fold(spans).replace(" ", "")

    records = read_jsonl(CORPORA / "facts.jsonl")[::10]
    assert list(map(letters, persum("normalize", stdin=records).records)) == list(map(letters, records))
