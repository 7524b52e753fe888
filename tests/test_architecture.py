import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import pytest

from tests.support import ARTICLE, ROOT

PACKAGE = ROOT / "persum_tools"
LAYERS = [
    "core",
    "persian",
    "vectors",
    "graphs",
    "ranking",
    "selection",
    "llm",
    "evaluation",
    "stories",
    "pipeline",
    "intake",
    "output",
    "studies",
    "experiments",
    "api",
    "cli",
]
LEVELS = {name: level for level, name in enumerate(LAYERS)}
MODULES = {
    path: ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py") if path != PACKAGE / "__init__.py"
}


def part_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            yield from (
                f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
                for alias in node.names
            )


def test_imports_point_one_way():
    for path, tree in MODULES.items():
        used = {name.split(".")[1] for name in imports(tree) if name.startswith("persum_tools.")} - {
            part_of(path),
            "__version__",
        }
        assert [name for name in used if LEVELS[name] >= LEVELS[part_of(path)]] == [], path


def test_only_cli_knows_typer_prints_or_exits():
    for path in MODULES:
        assert part_of(path) == "cli" or not re.search(r"\btyper\b|\bprint\(|sys\.exit", path.read_text("utf-8")), path


def test_dependencies_are_exactly_those_imported():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    used = {name.split(".")[0] for tree in MODULES.values() for name in imports(tree)}
    outside, distributions = used - sys.stdlib_module_names - {"persum_tools", "distributed"}, packages_distributions()
    providers = {name: {own.lower() for own in distributions[name]} for name in outside}
    declared = {re.match(r"[\w-]+", line)[0].lower() for line in declared}
    assert [name for name in providers if providers[name].isdisjoint(declared)] == []
    assert declared.difference(*providers.values()) <= {"tzdata"}  # zoneinfo imports it


@pytest.mark.parametrize(
    ("command", "unwanted"), [("normalize", {"numpy"}), ("split", {"numpy"}), ("summarize", set())]
)
def test_short_runs_import_nothing_heavy(command, unwanted):
    script = "import sys; from persum_tools.cli.main import dispatch; dispatch(sys.argv[1:]); print(*sys.modules, file=sys.stderr)"
    loaded = subprocess.run(
        [sys.executable, "-c", script, command, ARTICLE], capture_output=True, text=True
    ).stderr.split()
    assert "typer" in loaded
    assert not set(loaded) & {"scipy", "igraph", "jinja2", "matplotlib", "tqdm", "rich", "pydantic", "lxml", *unwanted}
