"""The entry point of `persum` and of every `persum-*`, and the one place where errors become exit statuses."""

import errno
import gc
import os
import sys
import warnings
from importlib import import_module
from typing import NoReturn

from persum_tools import __version__
from persum_tools.cli.commands import SUMMARIES, load
from persum_tools.cli.problems import complain
from persum_tools.cli.signals import unwind_on_signals
from persum_tools.core.errors import OptionError, PersumError
from persum_tools.core.options import unknown

_OVERVIEW = """\
Example:
  persum-summarize article.txt
  cat article.txt | persum-split | persum-rank --pagerank --format text

Usage: persum COMMAND [OPTIONS] [FILE]...

  Summarize Persian documents and evaluate summaries. `persum rank` is `persum-rank`.

Commands:
{commands}

Options:
  --completion SHELL  Print the completion script for bash, zsh or fish.
  --man FOLDER        Write the man pages there.
  --version           Show the version and exit.
  -h, --help          Show this message and exit."""


def main() -> NoReturn:
    program, arguments = os.path.basename(sys.argv[0]), sys.argv[1:]
    if program.removeprefix("persum-") in SUMMARIES:
        arguments.insert(0, program.removeprefix("persum-"))
    _prepare_streams()
    unwind_on_signals()
    _tune_process(arguments[0] if arguments else "")
    status = dispatch(arguments)
    if "multiprocessing.resource_tracker" in sys.modules:  # only where workers are not forked
        _run_exit_handlers()
    os._exit(status)  # all is written; tearing down would take time, and wait for the threads of a killed pool


def dispatch(arguments: list[str]) -> int:
    """Run `persum ARGUMENTS` to its exit status."""
    first = arguments[0] if arguments else "--help"
    name = f"persum-{first}" if first in SUMMARIES else "persum"
    try:
        if first not in SUMMARIES:
            return _run_persum(first, arguments[1:])
        from persum_tools.cli.arguments import parse_and_run  # late, so that Ctrl-C is quiet while modules load

        return parse_and_run(first, arguments[1:])
    except PersumError as error:
        complain(name, error)
        return 2 if isinstance(error, OptionError) else 1
    except SystemExit as stopped:
        return int(stopped.code or 0)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python's last flush would complain
        return 141
    except OSError as error:
        complain(name, _explain(error))
    except MemoryError:
        complain(name, "out of memory; use smaller groups, --neighbors, or fewer --jobs")
    except Exception as error:
        if os.environ.get("PERSUM_DEBUG"):
            raise
        complain(name, f"internal error ({error!r}); please report it, with what PERSUM_DEBUG=1 prints")
    return 1


def _run_persum(first: str, rest: list[str]) -> int:
    if first in ("-h", "--help"):
        print(_OVERVIEW.format(commands="\n".join(f"  {name:10} {summary}" for name, summary in SUMMARIES.items())))
    elif first == "--version":
        print(f"persum {__version__}")
    elif first in ("--completion", "--man"):
        from persum_tools.cli import manuals

        if len(rest) != 1:
            raise OptionError(f"{first} takes one value; see persum --help")
        commands = {name: load(name) for name in SUMMARIES}
        if first == "--man":
            if os.path.isfile(rest[0]):
                raise OptionError(f"{rest[0]} is a file; give --man a folder")
            manuals.write_man_pages(commands, rest[0])
        else:
            print(manuals.completion(commands, rest[0]))
    else:
        raise OptionError(unknown("command", first, SUMMARIES))
    sys.stdout.flush()
    return 0


def _explain(error: OSError) -> str:
    if error.errno == errno.EBADF:
        return "the output is not open for writing; redirect it with >, or give -o FILE"
    if error.filename is None or error.errno in (errno.ENOSPC, errno.EDQUOT):
        return f"cannot write {error.filename or 'the output'}: {error.strerror}; make room, or write elsewhere"
    return f"{error.filename2 or error.filename}: {error.strerror}; check the path and its permissions"


def _prepare_streams() -> None:
    """Stand in for closed streams, or the next file opened would take their number. Writes to stdout still fail."""
    for stream, mode in ((sys.stdin, os.O_RDONLY), (sys.stdout, os.O_RDONLY), (sys.stderr, os.O_WRONLY)):
        if stream is None:
            os.open(os.devnull, mode)
    sys.stdin = sys.stdin or open(0, closefd=False)  # noqa: SIM115
    sys.stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
    sys.stderr = sys.stderr or open(2, "w", errors="replace", closefd=False)  # noqa: SIM115


def _run_exit_handlers() -> None:
    """They remove the workers' semaphores and temporary folders, but may wait for ever on a killed pool's queue."""
    import atexit
    import threading

    handlers = threading.Thread(target=atexit._run_exitfuncs, daemon=True)
    handlers.start()
    handlers.join(timeout=0.5)


def _tune_process(command: str) -> None:
    """Settings that suit a short-lived process, and that a library must leave to its caller."""
    gc.set_threshold(200_000, 50, 100)  # records hold no cycles, and collecting them costs a fifth of a run
    bytes(30 << 20)  # freeing one large block makes glibc keep memory, not map it anew for every array
    if command not in ("fit", "train"):
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # threads take longer to start than small products to run
    if command != "report":
        sys.modules["matplotlib"] = None  # type: ignore[assignment]  # igraph would spend 0.5 s importing it
    else:
        import_module("logging").disable()  # matplotlib talks of its font cache
    if not os.environ.get("PERSUM_DEBUG"):
        warnings.showwarning = lambda *_, **__: None  # cron would mail them, and libraries override filters
