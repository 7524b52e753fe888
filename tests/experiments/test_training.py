import json
import random

from persum_tools.core.origin import Origin
from persum_tools.core.records import to_document
from persum_tools.experiments import validation
from persum_tools.experiments.examples import prepare


def records_summed_up_by_their_last_sentence(count, seed):
    chance = random.Random(seed)
    for number in range(count):
        sentences = [
            " ".join(f"w{chance.randrange(500)}" for _ in range(14)) + " شد." for _ in range(chance.randint(4, 8))
        ]
        yield {"id": number, "text": " ".join(sentences), "summary": sentences[-1]}


def test_it_learns_what_the_shipped_ranker_does_not_know(persum, tmp_path):
    weights = tmp_path / "last.weights"
    trained = persum(
        "train", "--sentences", "1", "-o", weights, stdin=list(records_summed_up_by_their_last_sentence(40, 0))
    )
    learned, lead = map(json.loads, trained.text.splitlines())
    assert (learned["system"], learned["n"], lead["system"]) == ("learned", 40, "lead")
    assert learned["rouge2"] > 0.9 > 0.1 > lead["rouge2"]
    unseen = list(records_summed_up_by_their_last_sentence(10, 1))
    for flags, expected in (([], False), (["--weights", weights], True)):
        results = persum("select", "--sentences", "1", *flags, stdin=unseen).records
        assert all(record["summary"] == record["references"][0] for record in results) == expected


def test_no_fold_is_trained_on_what_it_is_tested_on(monkeypatch):
    prepared = prepare(
        [to_document(record, Origin("file")) for record in records_summed_up_by_their_last_sentence(11, 0)]
    )
    monkeypatch.setattr(validation, "train", lambda seen: {record.document.id for record in seen})
    folds = [
        (seen, {record.document.id for record in unseen})
        for seen, unseen in validation.held_out(prepared, validation.ValidationOptions())
    ]
    assert all(seen == set(range(11)) - unseen for seen, unseen in folds)
    assert sorted(number for _, unseen in folds for number in unseen) == list(range(11))


def test_a_folder_is_one_corpus_under_its_own_name(persum, tmp_path):
    (folder := tmp_path / "corpus").mkdir()
    for record in records_summed_up_by_their_last_sentence(6, 0):
        (folder / f"{record['id']}.json").write_text(json.dumps(record))
    rows = persum("train", folder, "--folds", "2", "-o", tmp_path / "a.weights").records
    assert {(row["corpus"], row["n"]) for row in rows} == {(str(folder), 6)}


def records_whose_main_fact_has_a_cue(count, seed):
    chance = random.Random(seed)
    for number in range(count):
        sentences = [" ".join(f"word{chance.randrange(500)}" for _ in range(14)) + " شد." for _ in range(6)]
        main = chance.randrange(1, 6)
        sentences[main] = "مصوبه " + sentences[main]
        text = " ".join(sentences)
        span = [text.index(sentences[main]), text.index(sentences[main]) + len(sentences[main])]
        yield {"id": number, "text": text, "facts": [{"grade": "A", "spans": [span]}]}


def test_it_learns_from_facts_which_words_tell_the_main_one(persum, tmp_path):
    weights, records = tmp_path / "facts.weights", list(records_whose_main_fact_has_a_cue(60, 0))
    learned, lead = persum("train", "--sentences", 1, "--folds", 2, "-o", weights, stdin=records).records
    assert (learned["facts_main"] > 0.9, lead["facts_main"], "rouge2" in learned) == (True, 0, False)
    unseen = list(records_whose_main_fact_has_a_cue(10, 1))
    assert persum("summarize", "--sentences", 1, "--weights", weights, stdin=unseen).text.count("مصوبه") == 10


def test_a_record_needs_facts_or_references(persum):
    assert "no facts and no references" in persum("train", stdin={"text": "پل باز شد. راه بسته شد."}, status=1).errors
