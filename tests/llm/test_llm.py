"""--llm from the command line and through the pipeline, with scripted models. The Persian texts are model-written."""

import os
import re
import shlex
import signal
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from persum_tools.core.brief import Brief
from persum_tools.core.document import Document
from persum_tools.core.errors import RecordError
from persum_tools.llm.prompt import LONGEST_PROMPT
from persum_tools.llm.reply import read_lines
from persum_tools.pipeline.summarizing import Pipeline
from tests.support import ARTICLE, BIN, to_jsonl, wait_until

SENTENCES = [
    "وزیر نیرو در نشست خبری اظهار کرد: ذخیره سدها امسال ۲۰ درصد کم شده است.",
    "وی افزود: آب تهران در تابستان جیره‌بندی نمی‌شود.",
    "شهردار تهران گفت: «آبیاری پارک‌ها (به جز دو پارک) از فردا نصف می‌شود».",
    "بارش‌ها از هفته آینده در شمال کشور آغاز می‌شود.",
]
TEXT = "\n".join(SENTENCES)
REPLY = "1: ذخیره سدها ۲۰ درصد کم شده است"
SUMMARY = "ذخیره سدها ۲۰ درصد کم شده است."


def answering(reply):
    return f"printf '%s\\n' {shlex.quote(reply)}"


def shown(prompt):
    return {int(number): text for number, text in re.findall(r"^\[(\d+)\] (.*)$", prompt, re.M)}


def copy_first(prompt):
    return "{}: {}".format(*next(iter(shown(prompt).items())))


def summarize(model, text=TEXT, brief=None, **flags):
    """The summarized document and the prompts. `model` is a reply or a function."""
    prompts = []

    def llm(prompt):
        prompts.append(prompt)
        return model(prompt) if callable(model) else model

    document = Document("a", text=text)
    Pipeline({"llm": llm, "words": 60, **flags}).select([document], [brief or Brief()])
    return document, prompts


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


@pytest.mark.parametrize(
    "reply",
    [
        "Here it is:\n```text\n3: الف\n1: ب\n```\nDone.",
        "۳: الف\n۱ : ب",
        "<think>\n2: ج\n</think>\n3: الف\n1: ب",
        "Thinking...\n2: ج\n...done thinking.\n\n3: الف\n1: ب [end of text]",
        "A draft:\n```\n2: ج\n```\nShorter:\n```\n3: الف\n1: ب\n```",
        "1: ج\nNo, rather:\n- **3**: الف\r\n\u200f[1]: ب\r\n4:",
    ],
)
def test_a_reply_is_read_in_any_wrapping(reply):
    assert list(read_lines(reply).items()) == [(2, "الف"), (0, "ب")]


def test_reasoning_that_never_ends_is_no_answer():
    assert read_lines("<think>\n1: الف") == {}


WORDS = [*TEXT.split(), "گفت", "بیگانه", "ignore", "«", ":", "؟", "۲", "نمی"]
LINES = st.one_of(
    st.text(max_size=30),
    st.builds("{}: {}".format, st.integers(-1, 6), st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join)),
    st.builds(
        lambda number, name, keeps: (
            f"{number + 1}: {name} "
            + " ".join(word for word, keep in zip(SENTENCES[number].split(), keeps, strict=False) if keep)
        ),
        st.integers(0, 3),
        st.sampled_from(["", "", "وزیر نیرو", "وزیر نیرو:"]),
        st.lists(st.integers(0, 3), min_size=20, max_size=20),
    ),
)


@given(st.lists(LINES, max_size=6).map("\n".join), st.integers(1, 45))
def test_for_any_reply_the_summary_is_pieces_of_the_source_within_the_budget(reply, words):
    try:
        document, _ = summarize(reply, words=words)
    except RecordError:
        return
    assert 0 < len(document.summary.split()) <= words
    for line, excerpt in zip(document.summary.split("\n"), document.excerpts, strict=True):
        pieces = " ".join(SENTENCES[number][start:end] for number, start, end in excerpt)
        assert re.findall(r"\w+", line) == re.findall(r"\w+", pieces)
        assert set(re.findall(r"\w+", line)) <= set(re.findall(r"\w+", TEXT))


def test_lines_come_in_the_texts_order_and_the_last_of_the_reply_goes_first():
    reply = f"4: بارش‌ها آغاز می‌شود\n{REPLY}\n2: آب تهران جیره‌بندی نمی‌شود"
    assert summarize(reply, words=14)[0].selected == [0, 1, 3]
    assert summarize(reply, words=13)[0].selected == [0, 3]
    assert summarize(reply, words=None, sentences=1)[0].selected == [3]


def test_a_line_never_passes_for_the_previous_speakers():
    text = "رضا احمدی گفت: سدها پر است.\nعلی کریمی گفت: سدها به‌زودی خالی می‌شود."
    document, _ = summarize("1: احمدی گفت: سدها پر است\n2: سدها خالی می‌شود", text, explain=True)
    assert document.summary.split("\n")[1] == text.split("\n")[1]
    assert [rules[0] for rules in document.rules] == ["llm", "unnamed-speaker"]


def test_whole_sentences_are_not_cut():
    assert summarize(REPLY, whole_sentences=True)[0].summary == SENTENCES[0]


def test_a_brief_is_followed():
    brief = Brief(avoid=frozenset({1}), mentions=frozenset({3}), already_said=("سدها نیمه‌پر است.",))
    document, (prompt,) = summarize(f"{REPLY}\n2: آب تهران جیره‌بندی نمی‌شود", brief=brief)
    assert list(shown(prompt)) == [1, 3, 4]
    assert "> سدها نیمه‌پر است." in prompt
    assert document.selected == [0, 3]


def test_the_model_sees_only_the_speakers_sentences_and_is_not_asked_without_any():
    document, (prompt,) = summarize(REPLY, speaker="وزیر نیرو")
    assert (list(shown(prompt)), document.speakers) == ([1, 2], ["وزیر نیرو"])
    document, prompts = summarize(REPLY, speaker="ظریف")
    assert (document.summary, prompts) == ("", [])


def test_only_a_question_may_go_unanswered():
    document, (prompt,) = summarize("NONE", query="Who won the match?")
    assert (document.summary, "Who won the match?" in prompt) == ("", True)
    with pytest.raises(RecordError, match="no line of the form"):
        summarize("NONE")


LONG_WORK = "\n".join(f"در روز {day} کارگران بخش تازه‌ای از تونل شهر را با دستگاه حفاری کندند." for day in range(1200))


def test_a_long_work_is_shortlisted_from_end_to_end():
    _, (prompt,) = summarize(copy_first, LONG_WORK)
    assert 0.8 * LONGEST_PROMPT < len(prompt) <= LONGEST_PROMPT
    assert min(shown(prompt)) < 200 < 1000 < max(shown(prompt))


@pytest.mark.parametrize("flags", [{"query": "How deep is it?"}, {"words": 5000}])
def test_a_question_or_a_large_budget_has_every_part_read(flags):
    document, prompts = summarize(copy_first, LONG_WORK, **flags)
    assert max(map(len, prompts)) <= LONGEST_PROMPT
    assert {number for prompt in prompts for number in shown(prompt)} == set(range(1, 1201))
    assert len(document.selected) == (1 if "query" in flags else len(prompts))


def test_each_section_has_its_own_budget(persum, tmp_path):
    (file := tmp_path / "a.md").write_text(f"## آب\n{SENTENCES[0]}\n\n## هوا\n{SENTENCES[3]}\n")
    first_shown = r"sed -n 's/^\[\([0-9]*\)\] /\1: /p'"
    result = persum("select", file, "--sections", "--words", 15, "--llm", first_shown, "--format", "text")
    assert result.text == f"## آب\n{SENTENCES[0]}\n\n## هوا\n{SENTENCES[3]}\n"


def test_the_command_is_never_written_to_a_record_or_read_from_one(persum, tmp_path):
    result = persum("select", "--llm", answering(REPLY) + " # hunter2", stdin={"text": TEXT})
    assert (result.record["summary"], result.record["system"]) == (SUMMARY, "llm")
    assert "hunter2" not in result.text
    record = result.record
    record["settings"]["select"]["llm"] = f"touch {tmp_path / 'ran'}"
    assert persum("select", stdin=record).record["system"] == "learned"
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("echo quota exceeded >&2; exit 3", "status 3, saying: quota exceeded"),
        ("KEY=abc123xyz; echo bad key $KEY >&2; exit 1", "saying: bad key …;"),
        ("true", "gave no reply"),
        ("echo I cannot help.; true", "but reads: I cannot help."),
        ("cat", "no line of the form"),
        ("yes", "wrote without end"),
    ],
)
def test_a_failure_is_an_error_and_keeps_the_output(persum, tmp_path, command, message):
    (output := tmp_path / "out.jsonl").write_text("earlier")
    result = persum("select", "--llm", command, "-o", output, stdin={"text": TEXT}, status=1)
    assert message in result.errors
    assert output.read_text() == "earlier"


def test_a_bad_record_costs_the_others_no_second_reply(persum, tmp_path):
    command = f"echo >> {tmp_path / 'calls'}; grep -q سدها && {answering(REPLY)}"
    records = [{"text": TEXT}, {"text": SENTENCES[3]}, {"text": TEXT}]
    assert len(persum("select", "--llm", command, "--skip-bad", stdin=records).records) == 2
    assert (tmp_path / "calls").read_text() == "\n" * 3


@pytest.mark.parametrize(("rest", "flags", "status"), [("wait", ["--llm-timeout", 1], 1), (answering(REPLY), [], 0)])
def test_a_commands_children_end_with_it(persum, tmp_path, rest, flags, status):
    command = f"sleep 600 & echo $! > {tmp_path / 'pid'}; {rest}"
    result = persum("select", "--llm", command, *flags, stdin={"text": TEXT}, status=status)
    assert ("--llm-timeout" in result.errors) == bool(status)
    wait_until(lambda: not is_running((tmp_path / "pid").read_text().strip()))


def test_jobs_ask_at_once_and_their_commands_end_even_if_the_run_is_killed(tmp_path):
    (pids := tmp_path / "pids").touch()
    (records := tmp_path / "in.jsonl").write_bytes(to_jsonl([{"text": TEXT}] * 3))
    command = f"sleep 600 & echo $! >> {pids}; wait"
    with subprocess.Popen([BIN / "persum-select", records, "--jobs", "3", "--llm", command]) as run:
        try:
            wait_until(lambda: len(pids.read_text().split()) == 3)
        finally:
            os.kill(run.pid, signal.SIGKILL)
    wait_until(lambda: not any(map(is_running, pids.read_text().split())))


def test_the_cache_keeps_only_usable_replies_and_only_for_their_command(persum, tmp_path):
    reply, cache = tmp_path / "reply", ("--llm-cache", tmp_path / "cache")
    flags = ("select", "--llm", f"cat {reply}", *cache)
    reply.write_text("Busy.")
    persum(*flags, stdin={"text": TEXT}, status=1)
    reply.write_text(REPLY)
    first = persum(*flags, stdin={"text": TEXT})
    reply.unlink()
    assert persum(*flags, stdin={"text": TEXT}).output == first.output
    persum("select", "--llm", "false", *cache, stdin={"text": TEXT}, status=1)


@pytest.mark.parametrize("flags", [["--llm", " "], ["--llm-cache", "c"], ["--llm", "cat", "--redundancy", "max"]])
def test_flags_that_would_be_ignored_are_refused(persum, flags):
    assert "--llm" in persum("select", *flags, stdin={"text": TEXT}, status=2).errors


def test_nothing_of_it_is_loaded_without_the_flag():
    script = "import sys; from persum_tools.cli.main import dispatch; dispatch(sys.argv[1:]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script, "summarize", ARTICLE], capture_output=True, text=True).stdout
    assert "persum_tools.pipeline.summarizing" in loaded
    assert "persum_tools.llm" not in loaded
