"""The --state file: one SQLite database, which a run holds in one transaction from opening until `commit`.

So a run that fails or is killed changes nothing, and a second run waits for the first.
"""

import sqlite3
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from persum_tools.core.errors import PersumError
from persum_tools.stories.articles import short_hash

_APPLICATION, _VERSION = int.from_bytes(b"PSum"), 1
_TABLES = (
    "runs (id INTEGER PRIMARY KEY AUTOINCREMENT, input BLOB UNIQUE, time REAL)",
    "articles (fingerprint BLOB PRIMARY KEY, story BLOB, run INTEGER, last_run INTEGER) WITHOUT ROWID",
    "stories (key BLOB PRIMARY KEY, title TEXT, opening TEXT, date TEXT, summary TEXT, statements BLOB, run INTEGER)",
)
_KEPT_SECONDS, _KEPT_RUNS = 30 * 24 * 3600, 7
_PATIENCE_SECONDS = 3600


class ToldStory(NamedTuple):
    key: bytes
    title: str | None
    opening: str
    date: str | None
    summary: str
    statements: bytes
    """The hashes of its articles' sentences and of its summary's, end to end."""


class State:
    def __init__(self, path: str) -> None:
        self._path = path
        with self._explained():
            self._database = sqlite3.connect(Path(path).absolute(), _PATIENCE_SECONDS, isolation_level=None)

    def begin(self, fingerprints: Collection[bytes], time: float) -> tuple[dict[bytes, bytes | None], list[ToldStory]]:
        """The reported articles, each with its story's key if it was summarized, and those stories.

        A run on the same input as an earlier one takes that one's place, and so sees only what that one saw.
        """
        execute, key = self._database.execute, short_hash(b"".join(sorted(fingerprints)).hex())
        with self._explained():
            execute("BEGIN IMMEDIATE")
            self._check_version()
            is_new = execute("INSERT OR IGNORE INTO runs VALUES (NULL, ?, ?)", [key, time]).rowcount
            (self._run,) = execute("SELECT id FROM runs WHERE input = ?", [key]).fetchone()
            if is_new:
                self._forget(fingerprints, time)
            articles = execute("SELECT fingerprint, story FROM articles WHERE run < ?", [self._run])
            stories = execute("SELECT * FROM stories WHERE run < ? ORDER BY rowid", [self._run])
            return dict(articles), [ToldStory(*row[:-1]) for row in stories]

    def add(self, articles: Iterable[tuple[bytes, bytes | None]], stories: Iterable[ToldStory]) -> None:
        with self._explained():
            rows = [(*article, self._run, self._run) for article in articles]
            self._database.executemany("INSERT OR IGNORE INTO articles VALUES (?, ?, ?, ?)", rows)
            told = [(*story, self._run) for story in stories]
            self._database.executemany("INSERT OR IGNORE INTO stories VALUES (?, ?, ?, ?, ?, ?, ?)", told)

    def commit(self) -> None:
        with self._explained():
            self._database.execute("COMMIT")

    def close(self) -> None:
        self._database.close()

    def _check_version(self) -> None:
        execute = self._database.execute
        (application,), (version,) = (
            execute("PRAGMA application_id").fetchone(),
            execute("PRAGMA user_version").fetchone(),
        )
        if not application and not execute("SELECT 1 FROM sqlite_master").fetchone():
            for statement in (f"PRAGMA application_id = {_APPLICATION}", f"PRAGMA user_version = {_VERSION}"):
                execute(statement)
            for table in _TABLES:
                execute(f"CREATE TABLE {table}")
        elif application != _APPLICATION:
            raise PersumError(f"{self._path} is another program's database; give --state a file of its own")
        elif version > _VERSION:
            raise PersumError(f"{self._path} was written by a newer PerSum; upgrade, or give --state a new file")

    def _forget(self, present: Iterable[bytes], time: float) -> None:
        """An article that is still in the input is kept however old, or it would be reported again."""
        execute = self._database.execute
        rows = [(self._run, fingerprint) for fingerprint in present]
        self._database.executemany("UPDATE articles SET last_run = ? WHERE fingerprint = ?", rows)
        latest = f"SELECT id FROM runs ORDER BY id DESC LIMIT {_KEPT_RUNS}"
        execute(f"DELETE FROM runs WHERE time < ? AND id NOT IN ({latest})", [time - _KEPT_SECONDS])
        execute("DELETE FROM articles WHERE last_run NOT IN (SELECT id FROM runs)")
        execute("DELETE FROM stories WHERE run NOT IN (SELECT id FROM runs)")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise PersumError(
                f"cannot use {self._path} as the state: {error}; give --state a file that PerSum made, "
                "or a new one in a folder that you can write to"
            ) from error
