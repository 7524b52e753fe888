import io
import json
import os
import sys
import tempfile
from dataclasses import dataclass
from unittest import mock

import pytest
from hypothesis import settings

from persum_tools.cli.main import dispatch
from tests.support import ENVIRONMENT, to_jsonl

os.environ["PERSUM_DEBUG"] = "1"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=150)
settings.load_profile("seeded")


@dataclass
class Result:
    status: int
    output: bytes
    errors: str

    @property
    def text(self):
        return self.output.decode()

    @property
    def records(self):
        return [json.loads(line) for line in self.output.split(b"\n") if line]

    @property
    def record(self):
        (only,) = self.records
        return only


def run_command(*arguments, stdin=b"", status=0):
    """Run `persum ARGUMENTS` in this process and check its status. `stdin` may be text, records or a Result."""
    if isinstance(stdin, Result):
        stdin = stdin.output
    elif isinstance(stdin, dict | list):
        stdin = to_jsonl([stdin] if isinstance(stdin, dict) else stdin)
    with tempfile.TemporaryFile("w+", encoding="utf-8") as source, tempfile.TemporaryFile("w+") as sink:
        source.buffer.write(stdin.encode() if isinstance(stdin, str) else stdin)
        source.seek(0)
        with mock.patch.multiple(sys, stdin=source, stdout=sink, stderr=(errors := io.StringIO())):
            exit_status = dispatch([str(argument) for argument in arguments])
        sink.seek(0)
        result = Result(exit_status, sink.buffer.read(), errors.getvalue())
    assert status is None or result.status == status, result.errors
    return result


@pytest.fixture(scope="session", autouse=True)
def _own_data_folder(tmp_path_factory):
    """persum-study keeps its keys there, and tests must leave the user's alone."""
    os.environ["XDG_DATA_HOME"] = ENVIRONMENT["XDG_DATA_HOME"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="session")
def persum():
    return run_command


@pytest.fixture(scope="session")
def pipe():
    """pipe(input, "split", "rank --pagerank") is `persum-split | persum-rank --pagerank`."""

    def run(stdin, *stages):
        result = stdin.read_bytes() if isinstance(stdin, os.PathLike) else stdin
        for stage in stages:
            result = run_command(*stage.split(), stdin=result)
        return result

    return run
