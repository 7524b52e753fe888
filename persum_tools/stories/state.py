"""The --state file: one SQLite database, which a run holds in one transaction from `begin` until `commit`.

So a run that fails or is killed changes nothing, and a second run waits for the first. Each row belongs to the run
that added it. A run sees only the rows of earlier runs, and a retry takes the number of the run that it repeats, which
is why it gives the same digest.
"""

import sqlite3
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from persum_tools.core.errors import PersumError
from persum_tools.persian.dates import tehran
from persum_tools.stories.copies import HASH_BYTES, Copy, short_hash

_APPLICATION = int.from_bytes(b"PSum")
_VERSION = 2
# A run's `time` is that of its newest article. `input` is a hash of the keys of all its copies.
_RUNS = "runs (id INTEGER PRIMARY KEY AUTOINCREMENT, input BLOB UNIQUE, time REAL)"
_STORIES = (
    "stories (key BLOB PRIMARY KEY, title TEXT, opening TEXT, date TEXT, summary TEXT, statements BLOB, run INTEGER)"
)
# `story` is NULL for a copy that was only listed. `last_run` is the last run whose input had it.
_COPIES = (
    "copies (key BLOB PRIMARY KEY, fingerprint BLOB, statements BLOB, title BLOB, outlet TEXT, day INTEGER,"
    " story BLOB, run INTEGER, last_run INTEGER)"
)
# Its one row has the keys of the latest run's copies, and the time by the clock at which that run was made.
_LATEST_INPUT = "latest_input (run INTEGER, keys BLOB, clock REAL)"
# A run is forgotten once it is both this much older than the newest article and this many runs back.
_KEPT_SECONDS = 30 * 24 * 3600
_KEPT_RUNS = 7
# For this long after a run, another that has only some of the same articles is a retry of it.
_RETRY_SECONDS = 12 * 3600
# A run waits this long for another to finish.
_PATIENCE_SECONDS = 3600
# No signal is handled while SQLite waits for a lock, so it may wait only this long at a time.
_WAIT_SECONDS = 0.2


class ToldStory(NamedTuple):
    """A story that a digest has summarized."""

    key: bytes
    title: str | None
    opening: str
    date: str | None
    summary: str
    # The hashes of its articles' sentences and of its summary's.
    statements: frozenset[bytes]


class State:
    """An open state file. Call `begin`, then read and add, and then `commit` or only `close`."""

    def __init__(self, path: str) -> None:
        self._path = path
        with self._explained():
            self._database = sqlite3.connect(Path(path).absolute(), _WAIT_SECONDS, isolation_level=None)

    def begin(self, copies: Collection[Copy], news_time: float) -> None:
        """Lock the file, and start a run on these copies, the newest of which has that time."""
        with self._explained():
            self._execute_patiently("BEGIN IMMEDIATE")
            self._bring_up_to_date()
            self._run = self._repeated_run(copies, news_time) or self._new_run(copies, news_time)

    def reported(self) -> dict[Copy, bytes | None]:
        """Return the copies that earlier runs reported, each with its story's key if that was summarized."""
        query = "SELECT fingerprint, statements, title, outlet, day, story FROM copies WHERE run < ?"
        with self._explained():
            rows = self._database.execute(query, [self._run]).fetchall()
        return {
            Copy(fingerprint, _unpacked(statements), title, outlet, day): story
            for fingerprint, statements, title, outlet, day, story in rows
        }

    def told(self) -> list[ToldStory]:
        """Return the stories that earlier runs summarized, oldest first."""
        query = "SELECT key, title, opening, date, summary, statements FROM stories WHERE run < ? ORDER BY rowid"
        with self._explained():
            rows = self._database.execute(query, [self._run]).fetchall()
        return [
            ToldStory(key, title, opening, date, summary, _unpacked(statements))
            for key, title, opening, date, summary, statements in rows
        ]

    def add_story(self, story: ToldStory) -> None:
        row = (story.key, story.title, story.opening, story.date, story.summary, _packed(story.statements), self._run)
        with self._explained():
            self._database.execute("INSERT OR IGNORE INTO stories VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def add_copies(self, copies: Iterable[Copy], story: bytes | None) -> None:
        """Mark copies as reported, in the story with that key, or with None as headlines only."""
        with self._explained():
            for copy in copies:
                self._insert(copy, story, self._run, self._run)

    def forget_old_runs(self, present: Iterable[Copy], news_time: float) -> None:
        """Delete what old runs reported, except the copies that are still in the input and would be reported again."""
        execute = self._database.execute
        with self._explained():
            for copy in present:
                execute("UPDATE copies SET last_run = max(last_run, ?) WHERE key = ?", [self._run, copy.key])
            latest = f"SELECT id FROM runs ORDER BY id DESC LIMIT {_KEPT_RUNS}"
            execute(f"DELETE FROM runs WHERE time < ? AND id NOT IN ({latest})", [news_time - _KEPT_SECONDS])
            execute("DELETE FROM copies WHERE last_run NOT IN (SELECT id FROM runs)")
            execute("DELETE FROM stories WHERE run NOT IN (SELECT id FROM runs)")

    def commit(self) -> None:
        with self._explained():
            self._execute_patiently("COMMIT")

    def close(self) -> None:
        self._database.close()

    def _insert(self, copy: Copy, story: bytes | None, run: int, last_run: int) -> None:
        described = (copy.key, copy.fingerprint, _packed(copy.statements), copy.title, copy.outlet, copy.day)
        self._database.execute(
            "INSERT OR IGNORE INTO copies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", (*described, story, run, last_run)
        )

    def _repeated_run(self, copies: Collection[Copy], news_time: float) -> int | None:
        """Return the number of the run that this one repeats, if there is one.

        That is a run with the same input. It is also the latest run, if that was recent and had all these copies: on a
        retry, `--since` or a feed may have dropped the oldest.
        """
        execute, keys = self._database.execute, {copy.key for copy in copies}
        same = execute("SELECT id FROM runs WHERE input = ?", [_input_hash(keys)]).fetchone()
        if same is None:  # release 0.2 knew an input by its fingerprints
            fingerprints = _input_hash({copy.fingerprint for copy in copies})
            same = execute("SELECT id FROM runs WHERE input = ? AND time >= ?", [fingerprints, news_time]).fetchone()
        if same is not None:
            return int(same[0])
        for run, latest_keys, clock in execute("SELECT run, keys, clock FROM latest_input").fetchall():
            if time.time() - clock < _RETRY_SECONDS and keys <= _unpacked(latest_keys):
                return int(run)
        return None

    def _new_run(self, copies: Collection[Copy], news_time: float) -> int:
        execute, keys = self._database.execute, {copy.key for copy in copies}
        execute("INSERT INTO runs VALUES (NULL, ?, ?)", [_input_hash(keys), news_time])
        (run,) = execute("SELECT max(id) FROM runs").fetchone()
        execute("DELETE FROM latest_input")
        execute("INSERT INTO latest_input VALUES (?, ?, ?)", [run, _packed(keys), time.time()])
        return int(run)

    def _bring_up_to_date(self) -> None:
        """Make the tables in an empty file, migrate a file of release 0.2, and refuse one that is not ours."""
        execute = self._database.execute
        (application,) = execute("PRAGMA application_id").fetchone()
        (version,) = execute("PRAGMA user_version").fetchone()
        is_empty = not application and not execute("SELECT 1 FROM sqlite_master").fetchone()
        if not is_empty and application != _APPLICATION:
            raise PersumError(f"{self._path} is another program's database; give --state a file of its own")
        if version > _VERSION:
            raise PersumError(f"{self._path} was written by a newer PerSum; upgrade, or give --state a new file")
        if version == _VERSION:
            return
        execute(f"PRAGMA application_id = {_APPLICATION}")
        execute(f"PRAGMA user_version = {_VERSION}")
        for table in (_RUNS, _STORIES, _COPIES, _LATEST_INPUT):
            execute(f"CREATE TABLE IF NOT EXISTS {table}")
        if version == 1:
            self._migrate_articles()

    def _migrate_articles(self) -> None:
        """Turn release 0.2's fingerprints into copies. Each is dated by the last run whose input had it."""
        query = "SELECT fingerprint, story, run, last_run, time FROM articles JOIN runs ON runs.id = last_run"
        for fingerprint, story, run, last_run, news_time in self._database.execute(query).fetchall():
            day = datetime.fromtimestamp(news_time, tehran()).toordinal()
            self._insert(Copy(fingerprint, frozenset(), None, None, day), story, run, last_run)
        self._database.execute("DROP TABLE articles")

    def _execute_patiently(self, statement: str) -> None:
        """Execute a statement that needs a lock, and try again for as long as another run holds it."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:
            try:
                self._database.execute(statement)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
            else:
                return

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise PersumError(
                f"cannot use {self._path} as the state: {error}; give --state a file that PerSum made, "
                "or a new one in a folder that you can write to"
            ) from error


def _packed(hashes: Iterable[bytes]) -> bytes:
    return b"".join(sorted(hashes))


def _unpacked(packed: bytes) -> frozenset[bytes]:
    return frozenset(packed[start : start + HASH_BYTES] for start in range(0, len(packed), HASH_BYTES))


def _input_hash(hashes: Iterable[bytes]) -> bytes:
    return short_hash(_packed(hashes).hex())
