from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.core.document import Document
from persum_tools.core.parallel import ParallelOptions
from persum_tools.pipeline.preparing import split_if_needed
from persum_tools.vectors.fitting import FitOptions, Tally, fit, tally


def count(documents: list[Document]) -> Tally:
    split_if_needed(documents)
    return tally([document.require_sentences() for document in documents])


def main(run: Run) -> None:
    options = run.options(FitOptions)
    run.refuse_terminal()
    model = fit(run.map(count), options)
    dimensions = len(model.space.singular_values) if model.space else 0
    if dimensions < options.dimensions:
        run.note(f"the corpus is too small for {options.dimensions} LSA dimensions, so the space has {dimensions}")
    run.write([model.to_bytes()])


COMMAND = Command(
    main,
    example="persum-fit news.jsonl -o news.model",
    description="Fit document frequencies, sentence-length quartiles and an LSA space, as one file for --model.",
    options=[FitOptions, ParallelOptions],
)
