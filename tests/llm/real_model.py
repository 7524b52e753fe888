"""Have a small model summarize the samples through llama.cpp, and fail if a word that is not the source's comes out.

    python -m tests.llm.real_model llama-completion model.gguf

Left to itself, such a model seldom keeps to the reply's form, and its records are errors. So it is asked again under
a grammar that forces the form, which leaves the checks as all that stands between its words and the summary.
"""

import json
import re
import shlex
import subprocess
import sys
from collections import Counter

from tests.support import BIN, NEWS, read_jsonl, to_jsonl

ARTICLES = 4
WORDS = 60
FORCED_FORM = r'root ::= ([1-3] ": " [^\n]{1,60} "\n"){1,3}'


def summarize(records, command):
    arguments = ["--words", str(WORDS), "--llm", shlex.join(command), "--explain", "--all-errors", "--format", "jsonl"]
    done = subprocess.run([BIN / "persum-summarize", *arguments], input=to_jsonl(records), capture_output=True)
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr.decode().splitlines()


def words_of(text):
    return set(re.findall(r"\w+", text))


def main(program, model):
    records = sorted(read_jsonl(NEWS), key=lambda record: len(record["text"]))[:ARTICLES]
    client = [program, "-m", model, "-f", "/dev/stdin", "--single-turn", "--no-display-prompt", "-n", "80", "-t", "1"]
    client += ["--seed", "1", "-c", "4096"]
    lines = 0
    for name, command in {"free": client, "forced": [*client, "--grammar", FORCED_FORM]}.items():
        summaries, errors = summarize(records, command)
        assert len(summaries) + len(errors) == len(records), errors
        assert all("the model's reply" in error for error in errors), errors
        for summary in summaries:
            assert words_of(summary["summary"]) <= words_of(summary["text"]), summary["summary"]
            assert len(summary["summary"].split()) <= WORDS, summary["summary"]
        origins = Counter(rules[0] for summary in summaries for rules in summary["rules"])
        lines += origins.total()
        print(f"{name}: {len(summaries)} summaries, {len(errors)} unusable replies, lines by origin {dict(origins)}")
    assert lines, "no reply gave a line, so nothing was checked"
    print("no foreign word reached a summary")


if __name__ == "__main__":
    main(*sys.argv[1:])
