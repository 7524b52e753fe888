"""A pool of worker processes that always end with the run.

Each worker has a pipe of its own. A thread in the parent borrows an idle worker's pipe, sends a task down it, and
waits for the answer. If the worker dies, its pipe closes and the task fails. No queue or lock is shared between
processes, so the workers can be stopped at any moment, and nothing is left to wait for or to clean up.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import Any

from persum_tools.core.errors import PersumError

# How long a worker that was told to stop may take to end its own children, such as the command of --llm.
_SECONDS_TO_STOP = 1.0
_KILLED = "a worker was killed, perhaps for want of memory; try fewer --jobs"


class Pool:
    """Worker processes, which run from `start` until `stop`."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._workers: list[BaseProcess] = []
        self._idle_pipes: SimpleQueue[Connection] = SimpleQueue()
        self._threads = ThreadPoolExecutor(size)

    def start(self) -> None:
        # Forked workers import nothing anew. Other systems cannot fork safely.
        context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
        for _ in range(self._size):
            own_end, workers_end = context.Pipe()
            worker = context.Process(target=_serve, args=(workers_end,), daemon=True)
            worker.start()
            workers_end.close()
            self._workers.append(worker)
            self._idle_pipes.put(own_end)

    def submit(self, function: Callable[[Any], Any], item: Any) -> Future[Any]:
        """Have a worker call `function(item)`, and return the future of its result."""
        return self._threads.submit(self._call, function, item)

    def require_alive(self) -> None:
        """Raise PersumError if any worker has died, even an idle one."""
        if not all(worker.is_alive() for worker in self._workers):
            raise PersumError(_KILLED)

    def stop(self) -> None:
        """End the workers, whatever they are doing, and drop the tasks that have not started."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.terminate()
        deadline = time.monotonic() + _SECONDS_TO_STOP
        for worker in self._workers:
            worker.join(max(0.0, deadline - time.monotonic()))
            worker.kill()

    def _call(self, function: Callable[[Any], Any], item: Any) -> Any:
        pipe = self._idle_pipes.get()
        try:
            pipe.send((function, item))
            result, error = pipe.recv()
        except (EOFError, OSError) as closed:
            raise PersumError(_KILLED) from closed
        finally:
            self._idle_pipes.put(pipe)
        if error is not None:
            raise error
        return result


def _serve(pipe: Connection) -> None:
    """Answer each task from the pipe with a pair: its result and None, or None and the error that it raised."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which then stops the pool
    signal.signal(signal.SIGTERM, _unwind)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    while True:
        try:
            function, item = pipe.recv()
            pipe.send(_answer(function, item))
        except (EOFError, OSError):  # the parent is gone
            return


def _answer(function: Callable[[Any], Any], item: Any) -> tuple[Any, Exception | None]:
    try:
        return function(item), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback cannot be sent, and PERSUM_DEBUG should show it
        return None, error


def _unwind(number: int, _frame: object) -> None:
    """Raise SystemExit, once, so that the running task's `finally` blocks end its child processes."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise SystemExit(128 + number)


def _end_with_parent() -> None:
    """Stop this worker if the parent is killed before it can stop the pool."""
    parent = multiprocessing.parent_process()
    main_thread = threading.main_thread().ident
    assert parent is not None and main_thread is not None
    parent.join()
    signal.pthread_kill(main_thread, signal.SIGTERM)
    time.sleep(_SECONDS_TO_STOP)
    os._exit(1)
