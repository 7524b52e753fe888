"""Getting a reply: from the user's command or function, or from the folder of --llm-cache."""

import hashlib
import os
import re
import selectors
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from persum_tools.core.errors import RecordError
from persum_tools.selection.options import LanguageModel, LlmOptions

# A command that writes more bytes than this is taken to be running wild.
_LONGEST_OUTPUT = 8 << 20

# How often to see whether a command has ended while something that it started keeps its output open.
_POLL_SECONDS = 0.05

# How many characters of a command's own words a message quotes.
_LONGEST_QUOTE = 300

# What in a command may be a key.
_SECRET = re.compile(
    r"""
    (?: key | token | secret | password | bearer ) [\s=:"']+ ( [^\s"';&|)]{3,} )  # whatever is announced as one
    | (?<![\w./+-]) ( (?=[\w+-]*\d) [\w+-]{8,} | [\w+-]{20,} | sk-[\w-]+ )     # a word that looks like one
    """,
    re.IGNORECASE | re.VERBOSE,
)


class Model:
    """The model that --llm names."""

    def __init__(self, options: LlmOptions) -> None:
        assert options.llm is not None
        self._llm, self._timeout = options.llm, options.llm_timeout
        self._cache = Path(options.llm_cache) if options.llm_cache else None

    def ask(self, prompt: str) -> str:
        """Give the model's reply, or raise RecordError with the reason that there is none."""
        if isinstance(self._llm, str):
            return self._run(self._llm, prompt)
        return _call(self._llm, prompt)

    def recall(self, prompt: str) -> str | None:
        """Give the reply that the cache keeps for this model and prompt, if there is one."""
        if self._cache is None:
            return None
        try:
            return (self._cache / self._file_name(prompt)).read_bytes().decode(errors="replace")
        except FileNotFoundError:
            self._cache.mkdir(parents=True, exist_ok=True)  # a bad path should fail before a reply is paid for
            return None

    def remember(self, prompt: str, reply: str) -> None:
        """Keep a reply in the cache, if there is one. Another process sees the whole file or none."""
        if self._cache is not None:
            with tempfile.NamedTemporaryFile(dir=self._cache, prefix=".", delete=False) as file:
                file.write(reply.encode(errors="replace"))
            os.replace(file.name, self._cache / self._file_name(prompt))

    def quote(self, output: str) -> str:
        """Give the end of the model's output for a message, without the command or anything in it like a key."""
        if isinstance(self._llm, str):
            secrets = [announced or alike for announced, alike in _SECRET.findall(self._llm)]
            for secret in [self._llm, *sorted(secrets, key=len, reverse=True)]:
                output = output.replace(secret, "…")
        words = " ".join(output.split())
        return words if len(words) <= _LONGEST_QUOTE else "…" + words[-_LONGEST_QUOTE:]

    def _file_name(self, prompt: str) -> str:
        llm = self._llm
        name = llm if isinstance(llm, str) else getattr(llm, "__qualname__", type(llm).__qualname__)
        return hashlib.sha256(f"{name}\0{prompt}".encode(errors="replace")).hexdigest() + ".reply"

    def _run(self, command: str, prompt: str) -> str:
        with tempfile.TemporaryFile() as stdin:
            stdin.write(prompt.encode(errors="replace"))
            stdin.seek(0)
            with _process_group() as group:
                process = subprocess.Popen(
                    command,
                    shell=True,
                    stdin=stdin,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    process_group=group,
                )
                stdout, stderr = _read_until_exit(process, self._timeout)
                status = process.poll()
        with process:  # it has ended by now, and this closes its pipes
            reply, complaint = stdout.decode(errors="replace"), stderr.decode(errors="replace")

        if len(stdout) + len(stderr) > _LONGEST_OUTPUT:
            raise RecordError("the --llm command wrote without end; limit the length of the model's replies")
        if status == 0 and reply.strip():
            return reply
        own_words = self.quote(complaint) or self.quote(reply)
        said = f", saying: {own_words}" if own_words else ""
        if status is None:
            raise RecordError(f"the --llm command was stopped after {self._timeout:g} s{said}; raise --llm-timeout")
        outcome = f"failed with status {status}" if status else "gave no reply"
        raise RecordError(f"the --llm command {outcome}{said}; check that it answers a prompt on stdin")


def _call(function: LanguageModel, prompt: str) -> str:
    try:
        reply: object = function(prompt)
    except Exception as error:
        raise RecordError(f"the llm function raised {type(error).__name__}: {error}; check the model") from error
    if not isinstance(reply, str):
        raise RecordError(f"the llm function gave a {type(reply).__name__}; return the reply as a string")
    return reply


@contextmanager
def _process_group() -> Iterator[int]:
    """Give the id of a new process group, all of whose members are killed when the block or this process ends.

    The group's leader only waits for its stdin to close, which happens even if this process is killed outright.
    """
    with subprocess.Popen("read _; kill -s KILL 0", shell=True, stdin=subprocess.PIPE, process_group=0) as leader:
        yield leader.pid


def _read_until_exit(process: subprocess.Popen[bytes], timeout: float) -> tuple[bytearray, bytearray]:
    """Give what a process writes to stdout and stderr until it ends, writes too much, or runs out of time."""
    assert process.stdout
    assert process.stderr
    deadline, stdout, stderr = time.monotonic() + timeout, bytearray(), bytearray()
    with selectors.DefaultSelector() as pipes:
        pipes.register(process.stdout, selectors.EVENT_READ, stdout)
        pipes.register(process.stderr, selectors.EVENT_READ, stderr)
        while pipes.get_map():
            has_ended = process.poll() is not None
            ready = pipes.select(0 if has_ended else _POLL_SECONDS)
            for pipe, _ in ready:
                if chunk := os.read(pipe.fd, 1 << 16):
                    pipe.data.extend(chunk)
                else:
                    pipes.unregister(pipe.fileobj)
            is_over = time.monotonic() > deadline or len(stdout) + len(stderr) > _LONGEST_OUTPUT
            if is_over or (has_ended and not ready):
                return stdout, stderr
    with suppress(subprocess.TimeoutExpired):
        process.wait(max(0.0, deadline - time.monotonic()))
    return stdout, stderr
