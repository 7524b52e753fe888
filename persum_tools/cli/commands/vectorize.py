from persum_tools.cli.command import Command
from persum_tools.cli.run import Run
from persum_tools.core.parallel import ParallelOptions
from persum_tools.output.writer import JSONL
from persum_tools.pipeline.summarizing import Pipeline
from persum_tools.vectors.weighting import VectorOptions


def main(run: Run) -> None:
    run.transform(Pipeline(run.flags).vectorize)


COMMAND = Command(
    main,
    example="persum-split article.txt | persum-vectorize --tf --keep-stopwords",
    description="Give each sentence weighted terms, or an LSA vector.",
    options=[VectorOptions, ParallelOptions],
    formats={"jsonl": JSONL},
)
