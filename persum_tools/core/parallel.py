"""One ordered, bounded map: in this process, on a pool of processes, or on a Dask cluster."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from persum_tools.core.errors import OptionError, PersumError
from persum_tools.core.options import Options, option

T = TypeVar("T")
R = TypeVar("R")
Workers = Iterator[tuple[Callable[..., Any], Callable[[Any], Any], int]]
"""How to submit a task, how to wait for its result, and how many run at once."""

_TASKS_PER_WORKER = 3
_CONNECT_SECONDS = 3
_WORKER_SECONDS = 10


@dataclass(frozen=True)
class ParallelOptions(Options):
    jobs: int = option(1, "Work in N processes; 0 for one per core", "N", between=(0, 1024))
    scheduler: str | None = option(None, "Work on the Dask cluster at this address", "ADDRESS")

    def check(self) -> None:
        if self.scheduler and self.jobs != 1:
            raise OptionError("--jobs and --scheduler both say where to work; give one of them")


def ordered_map(function: Callable[[T], R], items: Iterable[T], options: ParallelOptions) -> Generator[R, None, None]:
    """Like `map`. Only a few items are read ahead, so a slow consumer holds back the input."""
    if options.jobs == 1 and options.scheduler is None:
        yield from map(function, items)
        return
    with _cluster(options.scheduler) if options.scheduler else _pool(options.jobs) as (submit, collect, workers):
        pending: deque[Any] = deque()
        for item in items:
            pending.append(submit(function, item))
            if len(pending) >= workers * _TASKS_PER_WORKER:
                yield collect(pending.popleft())
        while pending:
            yield collect(pending.popleft())


@contextmanager
def _pool(jobs: int) -> Workers:
    import multiprocessing
    from concurrent.futures import Future, wait
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    jobs = jobs or os.cpu_count() or 1
    pool = ProcessPoolExecutor(jobs, initializer=_follow_parent)
    others, workers = set(multiprocessing.active_children()), set()

    def submit(*task: Any) -> Future[Any]:
        future = pool.submit(*task)
        workers.update(set(multiprocessing.active_children()) - others)
        return future

    def collect(future: Future[Any]) -> Any:
        while not wait([future], timeout=1).done:  # the pool never notices a worker that died halfway through a reply
            if not all(worker.is_alive() for worker in workers):
                raise BrokenProcessPool
        return future.result()

    try:
        yield submit, collect, jobs
    except BaseException as error:
        for worker in workers:
            worker.kill()
        pool.shutdown(wait=False, cancel_futures=True)
        if isinstance(error, BrokenProcessPool):
            raise PersumError("a worker was killed, perhaps for want of memory; try fewer --jobs") from error
        raise
    pool.shutdown()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    import multiprocessing
    import threading

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Workers:
    import logging
    from concurrent.futures import CancelledError
    from functools import partial

    try:
        from distributed import Client, Future, KilledWorker
    except ImportError as error:
        raise PersumError('--scheduler needs Dask; in the checkout, run pip install ".[dask]"') from error
    logging.disable()  # Dask logs faults that it then mends by itself
    try:
        client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise PersumError(f"no Dask scheduler answers at {address}; start one with `dask scheduler`") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError as error:
            raise PersumError(f"the scheduler has no workers; start some with `dask worker {address}`") from error
        try:
            yield partial(client.submit, pure=False), Future.result, sum(client.nthreads().values())
        except (KilledWorker, CancelledError) as error:
            raise PersumError(f"the cluster at {address} gave up on a task; see its logs, and run again") from error
