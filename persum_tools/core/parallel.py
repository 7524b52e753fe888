"""One ordered, bounded map: in this process, on a pool of processes, or on a Dask cluster."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from persum_tools.core.errors import OptionError, PersumError
from persum_tools.core.options import Options, option

T = TypeVar("T")
R = TypeVar("R")

_TASKS_PER_WORKER = 3
_CONNECT_SECONDS = 3
_WORKER_SECONDS = 10
_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class ParallelOptions(Options):
    jobs: int = option(1, "Work in N processes; 0 for one per core", "N", between=(0, 1024))
    scheduler: str | None = option(None, "Work on the Dask cluster at this address", "ADDRESS")

    def check(self) -> None:
        if self.scheduler and self.jobs != 1:
            raise OptionError("--jobs and --scheduler both say where to work; give one of them")


class _Workers(NamedTuple):
    submit: Callable[..., Any]
    require_alive: Callable[[], None]
    size: int

    def has_finished(self, future: Any) -> bool:
        """After a short wait. Neither a pool nor a cluster can be trusted to fail a task whose workers are gone."""
        try:
            future.exception(timeout=_POLL_SECONDS)
        except TimeoutError:
            self.require_alive()
            return False
        return True

    def result(self, future: Any) -> Any:
        while not self.has_finished(future):
            pass
        return future.result()


def ordered_map(
    function: Callable[[T], R],
    items: Iterable[T],
    options: ParallelOptions,
    precedes_pause: Callable[[T], bool] = lambda _: False,
) -> Generator[R, None, None]:
    """Like `map`. Only a few items are read ahead, and results still come while the input pauses."""
    if options.jobs == 1 and options.scheduler is None:
        yield from map(function, items)
        return
    with _cluster(options.scheduler) if options.scheduler else _pool(options.jobs) as workers:
        pending: deque[Any] = deque()
        source = iter(items)
        item = next(source, None)
        while item is not None:
            pending.append(workers.submit(function, item))
            if len(pending) >= workers.size * _TASKS_PER_WORKER:
                yield workers.result(pending.popleft())
            if precedes_pause(item):
                upcoming = _in_background(lambda: next(source, None))
                while pending and not upcoming.done():
                    if workers.has_finished(pending[0]):
                        yield pending.popleft().result()
                item = upcoming.result()
            else:
                item = next(source, None)
        while pending:
            yield workers.result(pending.popleft())


def _in_background(function: Callable[[], Any]) -> Any:
    """Its future. Unlike an executor's thread, this one never keeps the process from ending."""
    import threading
    from concurrent.futures import Future

    future: Future[Any] = Future()

    def run() -> None:
        try:
            future.set_result(function())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


@contextmanager
def _pool(jobs: int) -> Iterator[_Workers]:
    import multiprocessing
    from concurrent.futures import Future
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    jobs = jobs or os.cpu_count() or 1
    # Forked workers import nothing anew, and need no named semaphores or folders that a killed run would leave.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    pool = ProcessPoolExecutor(jobs, context, initializer=_follow_parent)
    others, workers = set(multiprocessing.active_children()), set()

    def submit(*task: Any) -> Future[Any]:
        future = pool.submit(*task)
        workers.update(set(multiprocessing.active_children()) - others)
        return future

    def require_alive() -> None:
        if not all(worker.is_alive() for worker in workers):
            raise BrokenProcessPool

    try:
        yield _Workers(submit, require_alive, jobs)
    except BaseException as error:
        for worker in workers:
            worker.kill()
        # Else the exit waits to send the dead workers their tasks, and never removes the temporary folder.
        pool._call_queue.cancel_join_thread()  # type: ignore[attr-defined]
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
def _cluster(address: str) -> Iterator[_Workers]:
    import logging
    from concurrent.futures import CancelledError
    from functools import partial

    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise PersumError('--scheduler needs Dask; in the checkout, run pip install ".[dask]"') from error
    logging.disable()  # Dask logs faults that it then mends by itself
    try:
        client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise PersumError(f"no Dask scheduler answers at {address}; start one with `dask scheduler`") from error

    def require_alive() -> None:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError as error:
            raise PersumError(f"the scheduler has no workers; start some with `dask worker {address}`") from error
        except OSError as error:
            raise PersumError(f"the scheduler at {address} stopped answering; see its logs, and run again") from error

    with client:
        require_alive()
        try:
            yield _Workers(partial(client.submit, pure=False), require_alive, sum(client.nthreads().values()))
        except (KilledWorker, CancelledError) as error:
            raise PersumError(f"the cluster at {address} gave up on a task; see its logs, and run again") from error
