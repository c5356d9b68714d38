"""Times whole commands, and prints results as Markdown."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

# A small parent, because a child's peak memory starts at that of the process it was forked from.
_TIMER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
unit = 1e9 if sys.platform == "darwin" else 1e9 / 1024
open(sys.argv[1], "w").write(f"{time.perf_counter() - start} {usage.ru_maxrss / unit}")
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Unavailable(Exception):
    """Data or a peer is missing."""


class Run(NamedTuple):
    seconds: float
    gigabytes: float
    output: str

    @property
    def results(self) -> dict:
        """Of a `qgis_process` run."""
        return json.loads(self.output)["results"]


def real_data() -> Path:
    if not os.environ.get("THERMOSCAPE_DATA"):
        raise Unavailable("THERMOSCAPE_DATA does not name the folder of real data.")
    return Path(os.environ["THERMOSCAPE_DATA"])


def program(name: str, package: str) -> str:
    if not (path := shutil.which(name)):
        raise Unavailable(f"{name} is not installed. Debian has it in {package}.")
    return path


def timed(*command: object, stdin: str = "", env: dict[str, str] | None = None) -> Run:
    """Wall time and peak memory of a command, from its start to its exit."""
    with tempfile.NamedTemporaryFile("r") as figures:
        arguments = [sys.executable, "-S", "-c", _TIMER, figures.name, *map(str, command)]
        done = subprocess.run(arguments, input=stdin, capture_output=True, text=True, env=env)
        if done.returncode:
            raise RuntimeError(f"{command[0]} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
        seconds, gigabytes = map(float, figures.read().split())
    return Run(seconds, gigabytes, done.stdout)


def qgis_process(algorithm: str, *, hide: tuple[str, ...] = (), **inputs: object) -> Run:
    """One whole run, QGIS's start included. The packages in `hide` cannot be imported."""
    with tempfile.TemporaryDirectory() as folder:
        for package in hide:
            Path(folder, f"{package}.py").write_text("raise ImportError")
        env = {**os.environ, "PYTHONPATH": os.pathsep.join([folder, os.environ["PYTHONPATH"]])}
        request = json.dumps({"inputs": inputs}, default=str)
        return timed("qgis_process", "run", f"thermoscape:{algorithm}", "-", stdin=request, env=env)


def print_table(header: list[str], rows: Iterable[list[object]]) -> None:
    for row in chain([header, ["---"] * len(header)], rows):
        cells = (f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
    print(flush=True)
