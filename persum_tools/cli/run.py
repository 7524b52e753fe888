"""The read-run-write loop that every command shares."""

import os
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from persum_tools.cli.problems import Problems, complain
from persum_tools.cli.signals import uninterrupted
from persum_tools.cli.work import Work, attempt, problem_of, render_after
from persum_tools.core.document import Document, Record
from persum_tools.core.errors import OptionError, PersumError, RecordError
from persum_tools.core.options import Flags, Options, option
from persum_tools.core.origin import Origin
from persum_tools.core.parallel import ParallelOptions, ordered_map
from persum_tools.intake.inputs import BATCH_BYTES, STDIN, InputOptions, in_batches, read_entries, record_of
from persum_tools.intake.stream import Entry
from persum_tools.output.files import open_output

T = TypeVar("T")
AnyOptions = TypeVar("AnyOptions", bound=Options)

# A run that is shorter than this shows no progress bar.
_PROGRESS_AFTER_SECONDS = 1.0


@dataclass(frozen=True)
class OutputOptions(Options):
    output: str | None = option(None, "Replace FILE, only on success, instead of printing", "FILE", flag="-o --output")
    skip_bad: bool = option(False, "Report bad records but succeed, unless every record is bad")
    all_errors: bool = option(False, "Report every bad record, not only the first of each kind and a count")


class Run:
    """One run of a command: its inputs, its flags, its output, and its bad records.

    A command's `main` reads through `transform`, `map`, `documents` or `records`, which report each bad record and go
    on. `execute` then decides whether the output is kept. `named_files` are those that flags name, such as the file of
    --references. Like the inputs, they are never written to.
    """

    def __init__(self, name: str, files: list[str], flags: Flags, writer: Any, named_files: list[str]) -> None:
        self.name = name
        self.flags = flags
        self.writer = writer
        self.files = files or [STDIN]
        self.awaits_typing = not files and sys.stdin.isatty()
        self.input_options = InputOptions.of(flags)
        self._output_options = OutputOptions.of(flags)
        if "references" in flags:  # --reference-field then names a field of that file
            self.input_options = replace(self.input_options, reference_field=None)
        self._named_files = named_files
        self._good = 0
        self._has_records = False
        self._empty_pipes = {"stdin" if name == STDIN else name for name in self.files if _is_pipe(name)}
        self._lacks_dates = self.input_options.period_flag is not None
        self._problems = Problems(self.note, says_all=self._output_options.all_errors)
        self._cleanup = ExitStack()
        self._before_keeping: list[Callable[[], None]] = []
        self._started = time.monotonic()
        self._progress: Any = None

    def options(self, kind: type[AnyOptions]) -> AnyOptions:
        """Return the options of this class, as the flags set them."""
        return kind.of(self.flags)

    def execute(self, main: Callable[["Run"], None]) -> int:
        """Call a command's `main`, keep its output if all went well, and return the exit status."""
        self._output = open_output(self._output_options.output, [*self.files, *self._named_files])
        with self._cleanup:
            self._cleanup.callback(self._output.discard)
            try:
                main(self)
            finally:
                self._problems.sum_up()
            self._refuse_empty_input()
            if self.is_failing:
                self._keep_good_records()
                return 1
            self._output.finish()
            with uninterrupted():  # or the state might say that news was shown which never reached -o
                for callback in self._before_keeping:
                    callback()
                self._output.keep()
            return 0

    def _keep_good_records(self) -> None:
        if not self._good:
            return
        self._output.finish()
        if partial_file := self._output.keep_partial():
            self.note(f"the good records are in {partial_file}; to accept them, add --skip-bad")

    def _refuse_empty_input(self) -> None:
        """Raise PersumError rather than replace a file that has content, if a pipe or the whole input was empty."""
        if self._empty_pipes:
            empty, remedy = min(self._empty_pipes), "check the commands before this one in the pipe"
        elif not self._has_records:
            empty, remedy = ", ".join(self.files[:3]), "check what fills the input"
        else:
            return
        if self._output.would_replace_content():
            raise PersumError(f"{empty} held no records, so {self._output_options.output} stays as it was; {remedy}")

    def before_keeping(self, callback: Callable[[], None]) -> None:
        """Call this once the whole output is safely written, just before it replaces the file of -o.

        It is never called if the run fails. If it raises an error, that file stays as it was.
        """
        self._before_keeping.append(callback)

    def holding(self, resource: AbstractContextManager[T]) -> T:
        """Enter a context and keep it open until the run ends, which is after the calls of `before_keeping`."""
        return self._cleanup.enter_context(resource)

    @property
    def is_failing(self) -> bool:
        """Whether there were bad records that --skip-bad does not excuse. It never excuses having no good one."""
        return bool(self._problems) and not (self._output_options.skip_bad and self._good)

    def entries(self, given: Iterable[Entry] | None = None) -> Iterator[Entry]:
        """Return the entries of all the input files, or those given by a command that reads them its own way."""
        return self._noting(read_entries(self.files, self.input_options) if given is None else given)

    def _noting(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        """Pass the entries on, saying each one's note once, and keeping track of the inputs that had records."""
        for entry in entries:
            self._empty_pipes.discard(entry.origin.input)
            self._has_records = True
            if entry.note:
                self.note(f"{entry.origin}: {entry.note}")
                entry = entry._replace(note="")
            yield entry

    def map(
        self,
        work: Callable[[list[Document]], T],
        entries: Iterable[Entry] | None = None,
        batch_bytes: int = BATCH_BYTES,
    ) -> Iterator[T]:
        """Yield the result of `work` for each batch of good documents, in order, wherever --jobs or --scheduler says.

        `work` may be sent to another process, so it must be picklable. If it raises RecordError, it is called again
        on parts of the batch.
        """
        if "llm" in self.flags:
            batch_bytes = 1  # halving a spoiled batch would ask the model again, and --jobs shares out whole batches
        batches = in_batches(self.entries(entries), batch_bytes)
        task = partial(attempt, work, self.input_options)
        outcomes = ordered_map(task, batches, self.options(ParallelOptions), lambda batch: batch[-1].before_pause)
        good = 0
        for outcome in self.holding(closing(outcomes)):
            for problem in outcome.problems:
                self._problems.add(problem)
            good += outcome.good
            self._good = good  # of a command's several passes, the last one counts
            if outcome.has_date:
                self._lacks_dates = False
            yield from outcome.results
            self._output.file.flush()
            self._show_progress(good)
        if good and self._lacks_dates:
            flag = self.input_options.period_flag
            raise PersumError(f"{flag} found no date in any record; name the field that holds it with --date-field")

    def documents(self, check: Work | None = None, entries: Iterable[Entry] | None = None) -> Iterator[Document]:
        """Return the good documents, after `check`, which may change them or raise RecordError."""
        return chain.from_iterable(self.map(partial(render_after, check, _itself), entries))

    def records(self, convert: Callable[[Record, Origin], T], entries: Iterable[Entry] | None = None) -> Iterator[T]:
        """Yield `convert(record, origin)` for each good record, for input that is rows and not documents."""
        for entry in self.entries(entries):
            try:
                converted = convert(record_of(entry), entry.origin)
            except RecordError as error:
                self._problems.add(problem_of(entry, error, self.input_options))
            else:
                self._good += 1
                yield converted

    def transform(self, stage: Work | None, entries: Iterable[Entry] | None = None) -> None:
        """Run a stage on every document, and write them in the chosen format."""
        parts = chain.from_iterable(self.map(partial(render_after, stage, self.writer.render), entries))
        self.write(self.writer.assemble(parts))

    def write(self, parts: Iterable[bytes]) -> None:
        self._output.file.writelines(parts)

    def refuse_terminal(self) -> None:
        """Raise OptionError if the output is a terminal. A command that writes a binary file calls this first."""
        if self._output.file.isatty():
            raise OptionError("the output is a binary file; name it with -o FILE")

    def note(self, message: str) -> None:
        """Say something on stderr, without failing the run."""
        if self._progress is not None:
            self._progress.clear()
        complain(self.name, message)

    def _show_progress(self, done: int) -> None:
        if self._progress is not None:
            self._progress.update(done - self._progress.n)
        elif time.monotonic() - self._started > _PROGRESS_AFTER_SECONDS and sys.stderr.isatty():
            from tqdm import tqdm

            self._progress = self.holding(tqdm(desc=self.name, initial=done, unit=" records", leave=False))


def _is_pipe(name: str) -> bool:
    """Return whether another command may be feeding this input, as with stdin or `<(command)`."""
    return name == STDIN or (os.path.exists(name) and not os.path.isfile(name) and not os.path.isdir(name))


def _itself(document: Document) -> Document:
    return document
