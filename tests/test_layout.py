"""The rules of docs/contributing.md that a program can check."""

import ast
import re
import tomllib
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

from chessq.warehouse.file import definitions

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


# Each layer may read only itself and those before it. docs/contributing.md shows the same order.
SQL_LAYERS = """
    base/formulas base/platforms base/stored base/names base/identity base/people base/games base/counts load
    ratings/periods ratings/replay ratings/own
    report/fit report/paper report/scoring report/breakdowns report/player report/groups report/check
    report/status forecast/model forecast/strengths forecast/predict events backtest demo schema/upgrade
""".split()  # noqa: SIM905
PYTHON_LAYERS = """
    crawler.streams crawler.formats crawler.files crawler.web.http crawler.web.sites
    warehouse.odds warehouse.file warehouse.load warehouse.query warehouse.events cli
""".split()  # noqa: SIM905


def layer_of(name, layers):
    """The modules at the top of crawler/ and warehouse/ lie below every layer."""
    return next((place for place, layer in enumerate(layers) if name.startswith(layer)), -1)


def test_each_layer_of_sql_reads_only_those_below_it():
    files = [
        path.relative_to(ROOT / "sql").with_suffix("").as_posix() for path in (ROOT / "sql").rglob("*.sql")
    ]
    files = [file for file in files if not file.startswith("schema/migrations")]
    assert [file for file in files if layer_of(file, SQL_LAYERS) < 0] == []
    uses = [(file, used) for file in files for used in definitions.files_used(file)]
    assert len(uses) > 300
    assert [use for use in uses if layer_of(use[0], SQL_LAYERS) < layer_of(use[1], SQL_LAYERS)] == []


def test_each_layer_of_python_imports_only_those_below_it():
    layers = [f"chessq.{layer}." for layer in PYTHON_LAYERS]
    uses = [(module, used) for module in MODULES for used in imports_of(module)]
    assert [use for use in uses if layer_of(use[0], layers) < layer_of(use[1], layers)] == []


def test_there_is_no_import_cycle():
    order = TopologicalSorter({module: set(imports_of(module)) for module in MODULES}).static_order()
    assert set(order) >= set(MODULES)


def test_each_folder_keeps_to_its_job():
    foreign = {
        "crawler": r"duckdb|rich|typer|chessq\.(warehouse|cli)",
        "warehouse.odds": r"duckdb",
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


def test_no_stored_definition_counts_on_a_hint_that_the_file_forgets():
    files = set(definitions.defined().values())
    assert [file for file in files if "materialized" in definitions.read_sql(file)] == []
