"""The rules of docs/contributing.md that a program can check."""

import ast
import re
import tomllib
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

from chessq.warehouse import definitions

ROOT = Path(__file__).parents[1]
SOURCES = [path for folder in ["cli", "crawler", "sql", "warehouse"] for path in (ROOT / folder).rglob("*.*")]
MODULES = {
    ".".join(["chessq", *path.relative_to(ROOT).with_suffix("").parts]): path
    for path in SOURCES
    if path.suffix == ".py"
}


def imports_of(module):
    """Those inside functions too."""
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (name.name for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            for name in node.names:
                choices = [f"{base}.{name.name}", f"{base}.{name.name}.__init__", f"{base}.__init__"]
                yield next((choice for choice in choices if choice in MODULES), base)


def test_no_folder_is_crowded():
    files = [path for path in SOURCES if path.suffix in (".py", ".sql") and path.name != "__init__.py"]
    folders = [path.parent for path in files]
    assert {folder for folder in folders if folders.count(folder) > 12} == set()


def test_there_is_no_import_cycle():
    order = TopologicalSorter({module: set(imports_of(module)) for module in MODULES}).static_order()
    assert set(order) >= set(MODULES)


def test_each_folder_keeps_to_its_job():
    foreign = {
        "crawler": r"duckdb|rich|typer|chessq\.(warehouse|cli)",
        "warehouse": r"httpx|rich|typer|chessq\.cli",
    }
    assert [
        (module, name)
        for folder, pattern in foreign.items()
        for module in MODULES
        for name in imports_of(module)
        if module.startswith(f"chessq.{folder}.") and re.match(pattern, name)
    ] == []


def test_every_package_is_installed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert set(listed) == {module.rpartition(".")[0] for module in MODULES}


def test_no_name_is_defined_twice_or_hidden_by_a_load_step():
    text = "".join(path.read_text(encoding="utf-8") for path in SOURCES if path.suffix == ".sql")
    assert len(re.findall(r"(?m)^create or replace (?:view|macro) ", text)) == len(definitions.defined())
    passing = set(re.findall(r"(?m)^create (?:or replace )?temp \w+ (\w+)", text))
    assert passing & definitions.defined().keys() == set()
