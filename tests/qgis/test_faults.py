"""Every algorithm under cancel, a full disk and wrong destinations, in a folder with spaces and accents."""

import shutil
import zlib
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import numpy as np
import pytest
from qgis.core import Qgis, QgsProcessingContext, QgsProcessingException, QgsProcessingFeedback

from thermoscape.tests.cluster import closed_port
from thermoscape.tests.every_algorithm import NAMES, inputs_for, make_inputs
from thermoscape.tests.support import full_disk, read_tif

FOLDER = "données d'été, 气温 & [más]"


class CancelAt(QgsProcessingFeedback):
    """Cancels when it is asked for that time."""

    def __init__(self, check=None):
        super().__init__()
        self.checks, self._check = count(), check

    def isCanceled(self):
        if next(self.checks) == self._check:
            self.cancel()
        return super().isCanceled()


@pytest.fixture(scope="module")
def files(tmp_path_factory, provider):
    (folder := tmp_path_factory.mktemp("inputs") / FOLDER).mkdir()
    return make_inputs(folder)


@pytest.fixture(params=NAMES)
def algorithm(request, provider):
    return provider.algorithm(request.param)


def destinations(algorithm, folder):
    return {
        one.name(): str(folder / f"{one.name()} é.{one.defaultFileExtension()}")
        for one in algorithm.destinationParameterDefinitions()
        if one.defaultFileExtension()
    }


def start(algorithm, parameters, feedback=None):
    context = QgsProcessingContext()
    return algorithm.run(parameters, context, feedback or CancelAt(), catchExceptions=False)[0]


def contents(folder):
    return {path.name: path.is_file() and zlib.crc32(path.read_bytes()) for path in folder.iterdir()}


def test_a_run_that_fails_leaves_the_earlier_files_and_nothing_else(algorithm, files, tmp_path):
    folder = tmp_path / FOLDER
    outputs = destinations(algorithm, folder)
    parameters = {**outputs, **inputs_for(algorithm, files)}
    start(algorithm, parameters, whole := CancelAt())
    sizes = {path.name: path.stat().st_size for path in folder.iterdir()}
    assert sizes.keys() == {Path(path).name for path in outputs.values()}
    for path in folder.iterdir():
        path.write_text("earlier")
    earlier = contents(folder)

    with pytest.raises(QgsProcessingException, match="Cancelled"):
        start(algorithm, parameters, CancelAt(next(whole.checks) * 2 // 3))
    assert contents(folder) == earlier

    first = next(iter(outputs.values()))
    with (
        full_disk(sizes[Path(first).name] * 9 // 10),
        pytest.raises(QgsProcessingException, match="cannot be written"),
    ):
        start(algorithm, parameters)
    assert contents(folder) == earlier

    for name, path in outputs.items():
        with pytest.raises(QgsProcessingException, match="cannot be written"):
            start(algorithm, {**parameters, name: f"{first}/{Path(path).name}"})
    assert contents(folder) == earlier


def test_no_output_replaces_an_input(algorithm, files, tmp_path):
    given, outputs = inputs_for(algorithm, files), destinations(algorithm, tmp_path)
    named = [Path(one) for value in given.values() for one in np.atleast_1d(value) if isinstance(one, str)]
    read = [
        file
        for path in named
        if path.is_absolute()
        for file in (sorted(path.iterdir())[:1] if path.is_dir() else [path])
    ]
    assert read
    for file in read:
        before = file.read_bytes()
        with pytest.raises(QgsProcessingException, match="also an input"):
            start(algorithm, {**outputs, **given, next(iter(outputs)): str(file)})
        assert file.read_bytes() == before


def test_runs_at_once_do_not_disturb_each_other(provider, files, tmp_path):
    def job(name, folder):
        algorithm = provider.algorithm(name)
        output = tmp_path / folder / f"{name}.tif"
        start(algorithm, {**inputs_for(algorithm, files), "OUTPUT": str(output)})
        return list(read_tif(output).values())

    names = ["mapstations", "downscalelst", "wetnessindex", "importmodis"]
    alone = [job(name, "alone") for name in names]
    with ThreadPoolExecutor(4) as pool:
        # Each twice, and to the same file.
        together = list(pool.map(job, np.repeat(names, 2).tolist(), ["together"] * 8))
    for number, found in enumerate(together):
        np.testing.assert_array_equal(found, alone[number // 2])
    assert contents(tmp_path / "together").keys() == contents(tmp_path / "alone").keys()


@pytest.mark.parametrize(
    "name", ["mapstations", "predict", "downscalelst", "regressionkriging", "ordinarykriging", "idw"]
)
def test_the_scheduler_is_advanced_and_one_that_does_not_answer_is_named(
    provider, files, tmp_path, monkeypatch, name
):
    pytest.importorskip("distributed")
    monkeypatch.setattr("thermoscape.core.cluster.client.CONNECT_SECONDS", 0.1)
    algorithm = provider.algorithm(name)
    assert algorithm.parameterDefinition("SCHEDULER").flags() & Qgis.ProcessingParameterFlag.Advanced
    parameters = {**destinations(algorithm, tmp_path), **inputs_for(algorithm, files)}
    with closed_port() as address, pytest.raises(QgsProcessingException, match=f"answers at '{address}'"):
        start(algorithm, {**parameters, "SCHEDULER": f" {address} "})
    assert not contents(tmp_path)


def test_a_layer_of_a_geopackage_protects_the_whole_file(run, files, tmp_path):
    package = run("importstations", INPUT=files["STATIONS"], VALUE_FIELD="t", OUTPUT=tmp_path / "all.gpkg")[
        "OUTPUT"
    ]
    shutil.copy(package, tmp_path / "copy")
    with pytest.raises(QgsProcessingException, match="also an input"):
        run(
            "samplepredictors",
            STATIONS=f"{package}|layername=all",
            VALUE_FIELD="t",
            DEM=files["DEM"],
            OUTPUT=package,
        )
    assert Path(package).read_bytes() == (tmp_path / "copy").read_bytes()
