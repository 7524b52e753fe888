import json
import socket
import subprocess
import time
from itertools import count, islice

import pytest

from persum_tools.core.errors import PersumError
from persum_tools.core.parallel import ParallelOptions, ordered_map
from persum_tools.core.pool import Pool
from tests.support import BIN, ENVIRONMENT, NEWS, read_jsonl, to_jsonl, wait_until

RECORDS = [record | {"id": number} for number, record in enumerate(read_jsonl(NEWS) * 250)]
INPUT = to_jsonl(RECORDS[:900]) + b"{broken\n" + to_jsonl(RECORDS[900:])
COMMANDS = ["summarize --format jsonl", "fit --dimensions 3", "sweep --methods lead,strength --budgets 2s --tf"]


def run(command, *flags):
    done = subprocess.run([BIN / "persum", *command.split(), *flags], input=INPUT, capture_output=True, env=ENVIRONMENT)
    return done.returncode, done.stdout, done.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_jobs_change_no_byte(command):
    status, output, errors = serial = run(command)
    assert (status, bool(output), errors.count(b"\n")) == (1, True, 1)
    assert run(command, "--jobs", "2") == serial


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_slow_consumer_holds_back_the_input():
    numbers = count()
    results = ordered_map(abs, islice(numbers, 100), ParallelOptions(jobs=2))
    assert list(islice(results, 3)) == [0, 1, 2]
    assert next(numbers) < 10
    assert len(list(results)) == 97


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@pytest.fixture
def cluster(tmp_path):
    def dask(*arguments):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        return subprocess.Popen(
            [BIN / "dask", *arguments, *local], stderr=subprocess.DEVNULL, env=ENVIRONMENT, cwd=tmp_path
        )

    address = f"tcp://127.0.0.1:{(port := free_port())}"
    processes = [dask("scheduler", "--port", str(port), "--scheduler-file", "ready.json")]
    processes += [dask("worker", address, "--nthreads", "1", "--no-nanny") for _ in range(2)]
    try:
        from distributed import Client

        wait_until((tmp_path / "ready.json").exists)
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, processes
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_changes_no_byte_even_when_a_worker_dies(cluster, tmp_path):
    address, (_, *workers) = cluster
    assert run(COMMANDS[1], "--scheduler", address) == run(COMMANDS[1])
    (tmp_path / "in.jsonl").write_bytes(to_jsonl(RECORDS) * 5)
    command = [BIN / "persum-select", tmp_path / "in.jsonl"]
    with subprocess.Popen(
        [*command, "--scheduler", address], stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0
    ) as running:
        first = running.stdout.readline()
        workers[0].kill()
        rest, errors = running.communicate(timeout=120)
    assert (running.returncode, errors, json.loads(first)["id"]) == (0, b"", 0)
    assert first + rest == subprocess.run(command, capture_output=True).stdout


@pytest.mark.parametrize(("killed", "message"), [(slice(1, None), b"no workers"), (slice(1), b"see its logs")])
def test_a_cluster_answers_at_once_and_its_death_ends_the_run(cluster, killed, message):
    address, processes = cluster
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([BIN / "persum-split", "--scheduler", address], bufsize=0, **pipes) as running:
        running.stdin.write(to_jsonl(RECORDS[:1]))
        assert json.loads(running.stdout.readline())["id"] == 0
        for process in processes[killed]:
            process.kill()
            process.wait()
        errors = running.communicate(to_jsonl(RECORDS[1:2]), timeout=120)[1]
    assert (running.returncode, errors.count(b"\n")) == (1, 1)
    assert message in errors


def test_an_unreachable_scheduler_is_a_clear_error():
    status, output, errors = run("split", "--scheduler", f"tcp://127.0.0.1:{free_port()}")
    assert (status, output, errors.count(b"\n")) == (1, b"", 1)
    assert b"dask scheduler" in errors


def work_slowly(marker):
    try:
        marker.with_suffix(".started").touch()
        time.sleep(60)
    finally:
        marker.touch()


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_stopped_worker_cleans_up_first(tmp_path):
    pool = Pool(1)
    pool.start()
    task = pool.submit(work_slowly, tmp_path / "cleaned")
    wait_until((tmp_path / "cleaned.started").exists)
    pool.stop()
    assert (tmp_path / "cleaned").exists()
    assert isinstance(task.exception(timeout=60), PersumError)
