"""`make fuzz`: coverage-guided fuzzing with atheris. Findings land in build/fuzz.

usage: python -m tests.fuzz text|readers [LIBFUZZER FLAGS]
"""

import io
import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["persum_tools"]):
    from persum_tools.core.errors import RecordError
    from persum_tools.core.records import to_record
    from persum_tools.intake import formats as readers
    from persum_tools.intake.inputs import InputOptions, document_of
    from persum_tools.intake.readers import corpus_xml, delimited, feed, jsonl, markdown, text, webpage
    from persum_tools.intake.stream import Stream
    from persum_tools.persian.dates import date_of, in_jalali
    from tests import invariants
    from tests.support import DATA, NEWS, ROOT, SAMPLES

READERS = [module.read for module in (corpus_xml, delimited, feed, jsonl, markdown, text, webpage)]
READERS += [webpage.read_archive, lambda stream: readers.read(stream, None)]
SEEDS = [DATA / "hamshahri-sample.xml", SAMPLES / "ratings.csv", SAMPLES / "inbox" / "city.rss", NEWS]
SEEDS += [SAMPLES / "inbox" / name for name in ("saffron.md", "farmers.txt", "snow.html")]


def fuzz_text(data):
    content = data.decode(errors="ignore")
    invariants.check_split(content)
    invariants.check_normalize(content)
    invariants.check_tokenize(content.split("|"))
    if moment := date_of({"date": content[:40]}):
        in_jalali(moment)


def fuzz_readers(data):
    with suppress(RecordError):
        for entry in READERS[data[0] % len(READERS) if data else 0](Stream("fuzz", io.BytesIO(data[1:]))):
            with suppress(RecordError):
                jsonl.dump(to_record(document_of(entry, InputOptions())))


if __name__ == "__main__":
    target = sys.argv[1]
    (corpus := ROOT / "build" / "fuzz" / target).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS):
        (corpus / seed.name).write_bytes(bytes([number]) + seed.read_bytes()[:1500])
    flags = [str(corpus), f"-artifact_prefix={corpus}-", "-max_len=1500", "-timeout=10", *sys.argv[2:]]
    atheris.Setup([sys.argv[0], *flags], {"text": fuzz_text, "readers": fuzz_readers}[target])
    atheris.Fuzz()
