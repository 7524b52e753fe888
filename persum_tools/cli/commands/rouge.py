from dataclasses import dataclass
from functools import partial

from persum_tools.cli.command import Command
from persum_tools.cli.gathering import gather
from persum_tools.cli.run import Run
from persum_tools.core.document import Document
from persum_tools.core.errors import OptionError
from persum_tools.core.options import Flags, Options, option
from persum_tools.core.parallel import ParallelOptions
from persum_tools.evaluation.metrics.rouge import RougeOptions, score_documents
from persum_tools.intake.references import ReferenceOptions, pair_lines
from persum_tools.output.writer import JSONL


@dataclass(frozen=True)
class SummaryOptions(Options):
    lines: bool = option(False, "Each FILE has a summary a line, in the order of --references' lines or records")
    system: str | None = option(None, "Your own name for the system field", "NAME")


def score(flags: Flags, has_several_inputs: bool, documents: list[Document]) -> None:
    """Of several inputs, each is a system of its own, unless its records or --system say otherwise."""
    score_documents(documents, flags)
    for document in documents:
        origin = document.origin
        is_whole_input = not origin.position and origin.path == origin.input
        input_name = origin.input if has_several_inputs and not is_whole_input else None
        document.system = flags.get("system") or document.system or input_name


def main(run: Run) -> None:
    options, summaries = run.options(RougeOptions), run.options(SummaryOptions)
    if options.stopwords and not options.remove_stopwords:
        raise OptionError("ROUGE keeps stop words, so --stopwords would go unused; add --remove-stopwords")
    if summaries.lines and "references" not in run.flags:
        raise OptionError("--lines needs the references' lines too; add --references FILE")
    field = run.flags.get("reference_field")
    entries = pair_lines(run.files, run.flags["references"], field) if summaries.lines else gather(run)
    run.transform(partial(score, run.flags, len(run.files) > 1), entries)


COMMAND = Command(
    main,
    example="persum-summarize news.jsonl --format jsonl | persum-rouge | persum-stats --format table",
    description="Score each summary against its references: by default with rouge1, rouge2, rouge3 and rougeL.",
    options=[RougeOptions, ReferenceOptions, SummaryOptions, ParallelOptions],
    formats={"jsonl": JSONL},
)
