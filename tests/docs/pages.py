"""The manual's pages and their code blocks."""

import re
import subprocess

from tests.support import ENVIRONMENT, ROOT

PAGES = {path.name: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}


def blocks(language):
    """Blocks marked `shell` or `py` are not run as they stand."""
    return [
        code
        for text in PAGES.values()
        for code in re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    ]


def run(command, folder, **options):
    done = subprocess.run(
        command, cwd=folder, capture_output=True, stdin=subprocess.DEVNULL, **{"env": ENVIRONMENT, **options}
    )
    assert done.returncode == 0, done.stderr.decode()
    return done
