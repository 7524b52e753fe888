"""The entry point of `persum` and of every `persum-*`, and the one place where errors become exit statuses."""

import errno
import gc
import os
import sys
import warnings
from typing import NoReturn

from persum_tools.cli.commands import SUMMARIES
from persum_tools.cli.problems import complain
from persum_tools.cli.signals import unwind_on_signals
from persum_tools.core.errors import OptionError, PersumError

_FAILURE = 1
_WRONG_FLAGS = 2
# What a shell reports for a program that SIGPIPE ended.
_CLOSED_PIPE = 141


def main() -> NoReturn:
    """Run the command that the program's name or its first argument names, and end the process."""
    arguments = sys.argv[1:]
    name = os.path.basename(sys.argv[0]).removeprefix("persum-")
    if name in SUMMARIES:
        arguments.insert(0, name)
    _prepare_streams()
    unwind_on_signals()
    _tune_process(arguments[0] if arguments else "")
    os._exit(dispatch(arguments))  # all is written, and tearing down the interpreter would only take time


def dispatch(arguments: list[str]) -> int:
    """Run `persum ARGUMENTS`, and return its exit status. An error becomes one line on stderr."""
    name = arguments[0] if arguments else ""
    program = f"persum-{name}" if name in SUMMARIES else "persum"
    try:
        from persum_tools.cli.arguments import run_command, run_overview  # late, so that Ctrl-C is quiet while it loads

        return run_command(name, arguments[1:]) if name in SUMMARIES else run_overview(arguments)
    except SystemExit as stopped:
        return int(stopped.code or 0)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush would complain
        return _CLOSED_PIPE
    except OptionError as error:
        complain(program, error)
        return _WRONG_FLAGS
    except PersumError as error:
        complain(program, error)
    except OSError as error:
        complain(program, _explain(error))
    except MemoryError:
        complain(program, "out of memory; use smaller groups, --neighbors, or fewer --jobs")
    except Exception as error:
        if os.environ.get("PERSUM_DEBUG"):
            raise
        complain(program, f"internal error ({error!r}); please report it, with what PERSUM_DEBUG=1 prints")
    return _FAILURE


def _explain(error: OSError) -> str:
    """Return the cause and the remedy of an error of the operating system."""
    if error.errno == errno.EBADF:
        return "the output is not open for writing; redirect it with >, or give -o FILE"
    if error.filename is None or error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"cannot write {error.filename or 'the output'}: {error.strerror}; make room, or write elsewhere"
    return f"{error.filename2 or error.filename}: {error.strerror}; check the path and its permissions"


def _prepare_streams() -> None:
    """Make stdout UTF-8, and open /dev/null for each standard stream that the caller closed.

    Otherwise the next file to be opened would take that stream's number. A closed stdout is opened for reading only,
    so that writing to it still fails.
    """
    for stream, mode in ((sys.stdin, os.O_RDONLY), (sys.stdout, os.O_RDONLY), (sys.stderr, os.O_WRONLY)):
        if stream is None:
            os.open(os.devnull, mode)
    sys.stdin = sys.stdin or open(0, closefd=False)  # noqa: SIM115
    sys.stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stderr = sys.stderr or open(2, "w", errors="replace", closefd=False)  # noqa: SIM115


def _tune_process(command: str) -> None:
    """Choose the settings that suit a short-lived process, and that a library must leave to its caller."""
    gc.set_threshold(200_000, 50, 100)  # records hold no cycles, and collecting them costs a fifth of a run
    bytes(30 << 20)  # freeing one large block makes glibc keep memory, not map it anew for every array
    if command not in ("fit", "train"):
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # threads take longer to start than small products to run
    if command == "report":
        import logging

        logging.disable()  # matplotlib talks of its font cache
    else:
        sys.modules["matplotlib"] = None  # type: ignore[assignment]  # igraph would spend 0.5 s importing it
    if not os.environ.get("PERSUM_DEBUG"):
        warnings.showwarning = lambda *_, **__: None  # cron would mail them, and libraries override filters
