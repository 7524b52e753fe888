"""Ending a run in good order on Ctrl-C, SIGTERM or a hang-up."""

import math
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

_ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# `timeout` sends its signal twice, and the second must not cut the cleaning up short.
_SECONDS_TO_IGNORE_REPEATS = 1


class _Stopper:
    """A signal handler that raises SystemExit, with the status that a shell gives to death by that signal."""

    def __init__(self) -> None:
        self.is_paused = False
        self.postponed_signal: int | None = None
        self._stopped_at = -math.inf

    def __call__(self, number: int, _frame: object = None) -> None:
        if self.is_paused:
            self.postponed_signal = number
        elif time.monotonic() - self._stopped_at > _SECONDS_TO_IGNORE_REPEATS:
            self._stopped_at = time.monotonic()
            sys.exit(128 + number)


_STOPPER = _Stopper()


def unwind_on_signals() -> None:
    """Make the signals raise SystemExit, so that temporary files and child processes go. Ignored ones stay ignored."""
    for number in _ENDING_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _STOPPER)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold back those signals until the block has ended, for short steps that must all happen or none."""
    _STOPPER.is_paused = True
    try:
        yield
    finally:
        _STOPPER.is_paused = False
        if _STOPPER.postponed_signal is not None:
            _STOPPER(_STOPPER.postponed_signal)
