import os
import re
from dataclasses import dataclass
from functools import partial

from persum_tools.cli.command import Command
from persum_tools.cli.gathering import gather
from persum_tools.cli.run import Run
from persum_tools.document import Document
from persum_tools.errors import OptionError
from persum_tools.evaluation.rouge import RougeOptions, score_documents
from persum_tools.formats.references import ReferenceOptions, pair_lines
from persum_tools.formats.writer import JSONL
from persum_tools.options import Flags, Options, option
from persum_tools.parallel import ParallelOptions


@dataclass(frozen=True)
class SummaryOptions(Options):
    lines: bool = option(False, "Each FILE has a summary a line, in the order of --references' lines or records")
    system: str | None = option(None, "Your own name for the system field", "NAME")


def score(flags: Flags, inputs: dict[str, str], documents: list[Document]) -> None:
    """Of several inputs, each is a system of its own, unless its records or --system say otherwise."""
    score_documents(documents, flags)
    for document in documents:
        document.system = flags.get("system") or document.system or (_input_of(document, inputs) if inputs else None)


def _input_of(document: Document, inputs: dict[str, str]) -> str | None:
    """The table, JSONL file or folder that a record is one of. `inputs` has each as typed, by its plain path."""
    origin = os.path.normpath(document.origin)
    holders = (origin[: mark.start()] for mark in re.finditer(r"[:\[/]", origin))
    return next((inputs[holder] for holder in holders if holder in inputs), None)


def main(run: Run) -> None:
    options, summaries = run.options(RougeOptions), run.options(SummaryOptions)
    if options.stopwords and not options.remove_stopwords:
        raise OptionError("ROUGE keeps stop words, so --stopwords would go unused; add --remove-stopwords")
    if summaries.lines and "references" not in run.flags:
        raise OptionError("--lines needs the references' lines too; add --references FILE")
    field = run.flags.get("reference_field")
    entries = pair_lines(run.files, run.flags["references"], field) if summaries.lines else gather(run)
    inputs = {os.path.normpath(name): name for name in reversed(run.files)} if len(run.files) > 1 else {}
    run.transform(partial(score, run.flags, inputs), entries)


COMMAND = Command(
    main,
    example="persum-summarize news.jsonl --format jsonl | persum-rouge | persum-stats --format table",
    description="Score each summary against its references: by default with rouge1, rouge2, rouge3 and rougeL.",
    options=[RougeOptions, ReferenceOptions, SummaryOptions, ParallelOptions],
    formats={"jsonl": JSONL},
)
