"""What a command may rely on from its Run."""

import pytest

from persum_tools.cli.run import Run
from persum_tools.output.writer import JSONL
from tests.support import NEWS


@pytest.mark.parametrize(("files", "succeeds"), [([NEWS], True), ([NEWS, "no-such-file"], False)])
def test_after_success_follows_the_written_output(tmp_path, files, succeeds):
    target, seen = tmp_path / "out.jsonl", []

    def main(run):
        run.after_success(lambda: seen.append(target.read_bytes()))
        run.transform(None)

    Run("test", list(map(str, files)), {"output": str(target)}, JSONL, []).execute(main)
    assert seen == ([target.read_bytes()] if succeeds else [])
