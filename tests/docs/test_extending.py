"""The architecture page is true."""

import json
import re
import shutil
import sys

from tests.docs.pages import PAGES, run
from tests.support import ROOT, read_jsonl, to_jsonl


def test_a_method_a_selector_a_metric_a_reader_and_a_feature_are_a_function_and_a_row_each(folder):
    package, page = shutil.copytree(ROOT / "persum_tools", folder / "persum_tools"), PAGES["architecture.md"]
    places = re.findall(r"goes\sin\s`(\S+)`,\sand\sits\srow\sin\s`(\S+)`", page)
    code = re.findall(r"^```py\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    for (module, table), function, row in zip(places, code[::2], code[1::2], strict=True):
        (package / module).write_text((package / module).read_text() + function)
        before, opening, rows = re.split(
            r"(?m)^((?:METHODS|SELECTORS|METRICS|READERS|FEATURES)(?:: .*)? = \{\n)", (package / table).read_text()
        )
        (package / table).write_text(before + opening + row + rows)
    (folder / "a.par").write_text("a\nb c d\n\ne f g h\ni\nj k l")
    persum = f"{sys.executable} -c 'from persum_tools.cli.main import main; main()'"
    (folder / "a.jsonl").write_bytes(run(f"{persum} select a.par --longest --ratio 1", folder, shell=True).stdout)
    records = [record | {"references": ["a"]} for record in read_jsonl(folder / "a.jsonl")]
    assert [record["summary"] for record in records] == ["b c d", "e f g h"]
    (folder / "a.jsonl").write_bytes(to_jsonl(records))
    scored = run(f"{persum} rouge a.jsonl --metrics kept", folder, shell=True).stdout.splitlines()
    assert [json.loads(line)["metrics"] for line in scored] == [{"kept": 0.75}, {"kept": 0.5}]
    script = (
        "from persum_tools.core.document import Document, Sentences; from persum_tools.ranking.batch import Batch;"
        "from persum_tools.ranking.learned.features import Features;"
        "print(*Features(Batch([Document(1, sentences=Sentences(['a.', 'b!']))]))['exclamations'].round(2))"
    )
    assert run([sys.executable, "-c", script], folder).stdout.split() == [b"0.0", b"0.69"]


def test_the_files_that_it_names_exist():
    named = re.findall(r"`([\w/]+/\w+\.py)`", PAGES["architecture.md"])
    assert len(named) > 20
    assert [name for name in named if not (ROOT / name).exists() and not (ROOT / "persum_tools" / name).exists()] == []
