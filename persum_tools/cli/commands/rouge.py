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
from persum_tools.options import Options, option
from persum_tools.parallel import ParallelOptions


@dataclass(frozen=True)
class SummaryOptions(Options):
    lines: bool = option(False, "Each FILE has a summary a line, and each --references file a reference a line")
    system: str | None = option(None, "Your own name for the system field", "NAME")


def score(options: RougeOptions, system: str | None, documents: list[Document]) -> None:
    score_documents(documents, options)
    for document in documents:
        document.system = system or document.system


def main(run: Run) -> None:
    options, summaries = run.options(RougeOptions), run.options(SummaryOptions)
    if options.stopwords and not options.remove_stopwords:
        raise OptionError("ROUGE keeps stop words, so --stopwords would go unused; add --remove-stopwords")
    if summaries.lines and "references" not in run.flags:
        raise OptionError("--lines needs the references' lines too; add --references FILE")
    entries = pair_lines(run.files, run.flags["references"]) if summaries.lines else gather(run)
    run.transform(partial(score, options, summaries.system), entries)


COMMAND = Command(
    main,
    example="persum-summarize news.jsonl --format jsonl | persum-rouge | persum-stats --format table",
    description="Score each summary against its references: by default with rouge1, rouge2, rouge3 and rougeL.",
    options=[RougeOptions, ReferenceOptions, SummaryOptions, ParallelOptions],
    formats={"jsonl": JSONL},
)
