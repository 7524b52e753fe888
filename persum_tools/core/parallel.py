"""One ordered, bounded map: in this process, on a pool of processes, or on a Dask cluster."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from persum_tools.core.errors import OptionError, PersumError
from persum_tools.core.options import Options, option

T = TypeVar("T")
R = TypeVar("R")

# How far the input is read ahead, which bounds the memory in use.
_TASKS_PER_WORKER = 3
# How long a Dask scheduler may take to answer at first.
_CONNECT_SECONDS = 3
# How long a Dask cluster may be without workers.
_WORKER_SECONDS = 10
# How long to wait for a task before checking that its workers are still there.
_POLL_SECONDS = 0.05


@dataclass(frozen=True)
class ParallelOptions(Options):
    jobs: int = option(1, "Work in N processes; 0 for one per core", "N", between=(0, 1024))
    scheduler: str | None = option(None, "Work on the Dask cluster at this address", "ADDRESS")

    def check(self) -> None:
        if self.scheduler and self.jobs != 1:
            raise OptionError("--jobs and --scheduler both say where to work; give one of them")


class _Workers(NamedTuple):
    """A pool or a cluster."""

    # Takes a function and its argument, and returns the future of the result.
    submit: Callable[..., Any]
    # Raises PersumError if the workers are gone.
    require_alive: Callable[[], None]
    size: int

    def has_finished(self, future: Any) -> bool:
        """Wait briefly for a task, and return whether it is done.

        The workers are checked meanwhile, since a cluster that has lost them would keep the task waiting for ever.
        """
        try:
            future.exception(timeout=_POLL_SECONDS)
        except TimeoutError:
            self.require_alive()
            return False
        return True

    def result(self, future: Any) -> Any:
        """Wait for a task, and return its result or raise its error."""
        while not self.has_finished(future):
            pass
        return future.result()


def ordered_map(
    function: Callable[[T], R],
    items: Iterable[T],
    options: ParallelOptions,
    precedes_pause: Callable[[T], bool] = lambda _: False,
) -> Generator[R, None, None]:
    """Yield `function(item)` for each item, in order, working wherever the options say.

    Only a few items are read ahead. `precedes_pause` says of an item whether the next may be long in coming, as from
    `tail -f`. The next is then awaited in a thread, so that the results that are ready do not wait for it.
    """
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
    """Call the function in a thread that cannot keep the process from ending, and return the future of its result."""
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
    from persum_tools.core.pool import Pool

    size = jobs or os.cpu_count() or 1
    pool = Pool(size)
    try:
        pool.start()
        yield _Workers(pool.submit, pool.require_alive, size)
    finally:
        pool.stop()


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
