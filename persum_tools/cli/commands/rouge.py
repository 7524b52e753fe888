from dataclasses import dataclass
from functools import partial

from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.core.document import Document
from persum_tools.core.errors import OptionError
from persum_tools.core.options import Options, option
from persum_tools.core.parallel import ParallelOptions
from persum_tools.evaluation.metrics.rouge import RougeOptions
from persum_tools.evaluation.metrics.scoring import Scoring
from persum_tools.intake.gold import References, Wanted
from persum_tools.intake.predictions import read_line_references, read_lines, read_predictions
from persum_tools.intake.references import ReferenceOptions
from persum_tools.output.writer import JSONL


@dataclass(frozen=True)
class SummaryOptions(Options):
    lines: bool = option(False, "Each FILE has a summary a line, in the order of --references' lines or records")
    system: str | None = option(None, "Your own name for the system field", "NAME")


def score(scoring: Scoring, system: str | None, documents: list[Document]) -> None:
    scoring.score_documents(documents)
    for document in documents:
        document.system = system or document.system


def main(run: Run) -> None:
    scoring, summaries = Scoring(run.flags), run.options(SummaryOptions)
    if scoring.options.stopwords and not scoring.options.remove_stopwords:
        raise OptionError("ROUGE keeps stop words, so --stopwords would go unused; add --remove-stopwords")
    references = None
    if "references" in run.flags:
        read = read_line_references if summaries.lines else References.read
        wanted = Wanted(run.flags.get("reference_field"), scoring.needs_source, scoring.needs_facts)
        references = read(run.flags["references"], wanted)
        scoring.settings["reference_count"] = references.count
    if not summaries.lines:
        entries = read_predictions(run.files, run.input_options, references, run.note)
    elif references:
        entries = read_lines(run.files, references)
    else:
        raise OptionError("--lines needs the references' lines too; add --references FILE")
    run.transform(partial(score, scoring, summaries.system), entries)


COMMAND = Command(
    main,
    example="persum-summarize news.jsonl --format jsonl | persum-rouge | persum-stats --format table",
    description="Score each summary against its references, facts or source: by default with ROUGE-1, 2, 3 and L.",
    options=[RougeOptions, ReferenceOptions, SummaryOptions, ParallelOptions],
    formats={"jsonl": JSONL},
)
