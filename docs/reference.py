"""Writes algorithms.md from the algorithms themselves: ./dev docs"""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from qgis.core import Qgis, QgsApplication, QgsProcessingModelAlgorithm

from .. import classFactory

PAGE = Path(__file__).with_name("algorithms.md")
_INTRODUCTION = """# Algorithm reference

`./dev docs` writes this page from the code.

Run an algorithm as `qgis_process run thermoscape:NAME -- KEY=value`. Give a choice by its number, and several
layers by repeating the key. Rasters are written as `.tif` or `.nc`. Keys in *italics* are under Advanced in the
dialog.
"""
_KINDS = {
    "source": "layer or table",
    "multilayer": "rasters",
    "field": "column",
    "enum": "choice",
    "string": "text",
    "boolean": "true or false",
    "datetime": "date",
    "crs": "CRS",
    "rasterDestination": "output raster",
    "vectorDestination": "output table",
    "fileDestination": "output file",
}


def text(provider: Any) -> str:
    algorithms = sorted(provider.algorithms(), key=lambda one: (one.group(), one.displayName()))
    lines = [_INTRODUCTION, "| group | algorithms |", "|---|---|"]
    for group, members in groupby(algorithms, lambda one: one.group()):
        lines.append(_row(group, ", ".join(f"[{one.name()}](#{one.name()})" for one in members)))
    return "\n".join([*lines, *(line for one in algorithms for line in _section(one))]) + "\n"


def _section(algorithm: Any) -> Iterator[str]:
    is_model = isinstance(algorithm, QgsProcessingModelAlgorithm)
    summary = algorithm.helpContent()["ALG_DESC"] if is_model else algorithm.summary
    yield f"\n## {algorithm.name()}\n\n**{algorithm.displayName()}.** {summary}\n"
    yield "| key | kind | default | meaning |\n|---|---|---|---|"
    for parameter in algorithm.parameterDefinitions():
        key = f"`{parameter.name()}`"
        advanced = parameter.flags() & Qgis.ProcessingParameterFlag.Advanced
        yield _row(
            f"*{key}*" if advanced else key, _kind(parameter), _default(parameter), _meaning(parameter)
        )
    results = [one for one in algorithm.outputDefinitions() if not algorithm.parameterDefinition(one.name())]
    if results:
        yield "\n| result | meaning |\n|---|---|"
        yield from (_row(f"`{one.name()}`", one.description()) for one in results)


def _kind(parameter: Any) -> str:
    kind = _KINDS.get(parameter.type(), parameter.type())
    if parameter.type() == "multilayer" and parameter.layerType() == Qgis.ProcessingSourceType.File:
        return "files"
    if parameter.type() == "file" and parameter.behavior() == Qgis.ProcessingFileParameterBehavior.Folder:
        return "folder"
    return f"{kind}s" if parameter.type() in ("enum", "field") and parameter.allowMultiple() else kind


def _default(parameter: Any) -> str:
    value = parameter.defaultValue()
    if isinstance(value, list):
        return ",".join(map(str, value))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float | str) and value != "":
        return str(value).removesuffix(".0")
    return "" if parameter.flags() & Qgis.ProcessingParameterFlag.Optional else "required"


def _meaning(parameter: Any) -> str:
    options = parameter.options() if parameter.type() == "enum" else []
    choices = "; ".join(f"`{number}` {option}" for number, option in enumerate(options))
    return f"{parameter.description()}. {parameter.help()} {choices}".strip()


def _row(*cells: str) -> str:
    return f"| {' | '.join(cell.replace('|', '&#124;') for cell in cells)} |"


if __name__ == "__main__":
    application = QgsApplication([], False)
    plugin = classFactory(None)
    plugin.initProcessing()
    PAGE.write_text(text(plugin.provider), "utf-8")
    plugin.unload()
