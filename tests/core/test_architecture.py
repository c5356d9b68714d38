import ast
from importlib.util import resolve_name

import pytest

from thermoscape.tests.support import ROOT

SOURCES = sorted(path for folder in ("core", "algorithms", "ui") for path in (ROOT / folder).rglob("*.py"))
# What the data layer itself needs: errors, progress, translation, threads and optional packages.
BASICS = (
    "core.errors",
    "core.feedback",
    "core.translation",
    "core.threads",
    "core.variable",
    "core.packages",
)


def layer(module):
    """A module may import its own layer and lower ones."""
    ranks = [(BASICS, 0), ("core.data", 1), (("core.mapping", "core.downscaling"), 3), ("core", 2)]
    return next((rank for prefix, rank in ranks if module.startswith(prefix)), 4)


def imports(path):
    package = ".".join(("thermoscape", *path.relative_to(ROOT).parts[:-1]))
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.fixture(scope="module")
def edges():
    return [
        (".".join(p.relative_to(ROOT).with_suffix("").parts), name) for p in SOURCES for name in imports(p)
    ]


def test_imports_point_one_way(edges):
    own = [(a, b.removeprefix("thermoscape.")) for a, b in edges if b.startswith("thermoscape.")]
    assert len(own) > 500
    assert [(a, b) for a, b in own if layer(b) > layer(a)] == []


def test_the_two_jobs_do_not_import_each_other(edges):
    jobs = {"core.mapping": "thermoscape.core.downscaling", "core.downscaling": "thermoscape.core.mapping"}
    assert [
        (a, b) for a, b in edges for job, other in jobs.items() if a.startswith(job) and b.startswith(other)
    ] == []


def test_the_core_knows_no_qgis_and_only_its_data_layer_knows_gdal(edges):
    assert [a for a, b in edges if a.startswith("core") and b.startswith(("qgis", "PyQt"))] == []
    assert [a for a, b in edges if b.startswith("osgeo") and not a.startswith("core.data")] == []
