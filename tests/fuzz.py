"""`make fuzz`: coverage-guided fuzzing with atheris. Findings land in build/fuzz.

usage: python -m tests.fuzz text|readers [LIBFUZZER FLAGS]
"""

import io
import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["persum_tools"]):
    from persum_tools.core.errors import RecordError
    from persum_tools.core.origin import Origin
    from persum_tools.core.records import to_record
    from persum_tools.intake import formats
    from persum_tools.intake.inputs import InputOptions, document_of
    from persum_tools.intake.stream import Stream
    from persum_tools.intake.values import listed, plain_text
    from persum_tools.output.jsonl import dump
    from persum_tools.persian.dates import find_date, in_jalali, parse_date
    from tests import invariants
    from tests.support import DATA, NEWS, ROOT, SAMPLES

    SEEDS = {
        "xml": DATA / "hamshahri-sample.xml",
        "csv": SAMPLES / "ratings.csv",
        "jsonl": NEWS,
        "feed": SAMPLES / "inbox" / "city.rss",
        "md": SAMPLES / "inbox" / "saffron.md",
        "text": SAMPLES / "inbox" / "farmers.txt",
        "html": SAMPLES / "inbox" / "snow.html",
    }
    READERS = [formats.READERS[name].load() for name in (*SEEDS, "mhtml")]

TOKENS = (
    "<p> </p> <li> <ol> <table> <tr> <td> <h2> </h2> <sup> <pre> <br> <math> <mfrac> <figure> &lt; &amp; [n] [^1] ``` ---"
    " فصل اول دی ۱۴۰۵ ساعت عصر 2027-01-02 10:30 +0330 GMT ['a' 'b']"
).split()


def fuzz_text(data):
    content = data.decode(errors="ignore")
    invariants.check_split(content)
    invariants.check_normalize(content)
    invariants.check_tokenize(content.split("|"))
    if moment := parse_date(content[:60]):
        in_jalali(moment)
    find_date(content[:120])
    listed(content)
    plain_text(content)


def fuzz_readers(data):
    with suppress(RecordError):
        for entry in READERS[data[0] % len(READERS) if data else 0](
            Stream(Origin("fuzz", "fuzz"), io.BytesIO(data[1:]))
        ):
            with suppress(RecordError):
                dump(to_record(document := document_of(entry, InputOptions())))
                assert "sections" not in document.extra or isinstance(entry.content, bytes)


if __name__ == "__main__":
    target = sys.argv[1]
    (corpus := ROOT / "build" / "fuzz" / target).mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS.values()):
        (corpus / seed.name).write_bytes(bytes([number]) + seed.read_bytes()[:1500])
    escaped = ("".join(f"\\x{byte:02x}" for byte in token.encode()) for token in TOKENS)
    (tokens := corpus.with_suffix(".dict")).write_text("".join(f'"{token}"\n' for token in escaped))
    flags = [
        str(corpus),
        f"-artifact_prefix={corpus}-",
        f"-dict={tokens}",
        "-max_len=1500",
        "-timeout=10",
        *sys.argv[2:],
    ]
    atheris.Setup([sys.argv[0], *flags], {"text": fuzz_text, "readers": fuzz_readers}[target])
    atheris.Fuzz()
