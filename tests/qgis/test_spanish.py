"""`qgis_process` in Spanish: people read Spanish, and scripts get what they get in English."""

import json
import os
import subprocess
from zipfile import ZipFile

import numpy as np
import pytest

from thermoscape.tests.support import COLORADO, ROOT, read_tif

DEM = f"DEM={COLORADO / 'dem.tif'}"


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    built = subprocess.check_output([ROOT / "dev", "zip", tmp_path_factory.mktemp("dist")], text=True)
    with ZipFile(built.splitlines()[-1]) as files:
        yield files


@pytest.fixture(scope="module")
def qgis_process(archive, tmp_path_factory):
    """Runs the unpacked ZIP, with the system set to a language."""
    home = tmp_path_factory.mktemp("home")
    archive.extractall(home / "plugins")
    others = [
        one for one in os.environ["PYTHONPATH"].split(os.pathsep) if not os.path.exists(f"{one}/thermoscape")
    ]
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(others),
        "QGIS_PLUGINPATH": str(home / "plugins"),
        "QGIS_CUSTOM_CONFIG_PATH": str(home / "profile"),
        "LC_ALL": "C.UTF-8",
    }

    def call(language, *arguments, folder=home, fails=False):
        done = subprocess.run(
            ["qgis_process", *arguments],
            env={**environment, "LANGUAGE": language},
            cwd=folder,
            capture_output=True,
            encoding="utf-8",
        )
        assert bool(done.returncode) == fails, done.stderr
        return done.stderr if fails else done.stdout

    call("en", "plugins", "enable", "thermoscape")
    return call


@pytest.fixture
def in_both(qgis_process, tmp_path):
    """Runs an algorithm in tmp_path/en and tmp_path/es, and gives the two results."""

    def run_in(language, name, *arguments):
        folder = tmp_path / language
        folder.mkdir()
        printed = qgis_process(
            language, "--json", "run", f"thermoscape:{name}", "--", *arguments, folder=folder
        )
        return json.loads(printed.replace(str(folder), ""))["results"]

    return lambda *arguments: [run_in(language, *arguments) for language in ("en", "es")]


@pytest.fixture
def stations(tmp_path):
    """Simulated, within the sample's DEM."""
    random = np.random.default_rng(0)
    rows = [
        f"{lon:.3f},{lat:.3f},{height:.0f},1997-{month:02d},{t:.2f},{t + random.normal():.2f}"
        for lon, lat, height in random.uniform((-104, 38, 1200), (-103, 40, 1500), (20, 3))
        for month in (1, 2, 7)
        for t in [3 * month - height / 150 + random.normal()]
    ]
    (tmp_path / "stations.csv").write_text("\n".join(["lon,lat,elevation,date,t,lst", *rows]))
    return tmp_path / "stations.csv"


def test_the_zip_holds_only_compiled_translations(archive):
    names = [name for name in archive.namelist() if "/i18n/" in name and not name.endswith("/")]
    assert "thermoscape/i18n/thermoscape_es.qm" in names and all(name.endswith(".qm") for name in names)


@pytest.mark.parametrize(
    ("name", "title"),
    [("mapstations", "Cartografiar temperatura"), ("mountainclimate", "Climatología de montaña")],
)
def test_help_is_spanish_and_names_stay(qgis_process, name, title):
    # A language without a translation gets English, and a regional one gets its language.
    english, spanish = (
        json.loads(qgis_process(code, "--json", "help", f"thermoscape:{name}")) for code in ("fi", "es_MX")
    )
    assert spanish["algorithm_details"]["name"].startswith(title)
    assert " y " in spanish["algorithm_details"]["short_description"]
    assert [one["parameters"]["DEM"]["description"] for one in (english, spanish)] == ["DEM", "MDE"]
    assert (
        spanish["parameters"]["METHOD"]["available_options"]["0"] == "Proceso gaussiano sensible al relieve"
    )
    for part in ("parameters", "outputs"):
        assert spanish[part].keys() == english[part].keys()


def test_an_error_is_spanish(qgis_process, stations):
    arguments = f"STATIONS={stations}", "VALUE_FIELD=año", DEM, "OUTPUT=a.tif"
    assert "no tiene la columna 'año'" in qgis_process(
        "es", "run", "thermoscape:mapstations", "--", *arguments, fails=True
    )


def test_maps_tables_and_models_are_the_same(in_both, stations, tmp_path):
    outputs = "OUTPUT=a.tif", "HELD_OUT=a.csv", "MODEL=a.tsm", "REPORT=a.html"
    english, spanish = in_both(
        "mapstations",
        f"STATIONS={stations}",
        "VALUE_FIELD=t",
        DEM,
        "CELL_SIZE=20000",
        "END_DATE=1997-01-31",
        *outputs,
    )
    assert spanish == english and english["RMSE"] > 0

    def written(folder):
        with ZipFile(folder / "a.tsm") as model:
            saved = {name: model.read(name) for name in model.namelist()}
        bands = {name: band.tobytes() for name, band in read_tif(folder / "a.tif").items()}
        return bands, (folder / "a.csv").read_bytes(), saved

    assert written(tmp_path / "es") == written(tmp_path / "en")
    assert "Mapas de t<" in (tmp_path / "es" / "a.html").read_text("utf-8")


def test_labels_in_tables_and_results_stay_english(in_both, stations, tmp_path):
    outputs = "OUTPUT=a.csv", "HELD_OUT=b.csv", "TABLES=."
    english, spanish = in_both(
        "comparemethods", f"SAMPLES={stations}", "VALUE_FIELD=t", "RAW_FIELDS=lst", *outputs
    )
    assert spanish == english and english["BEST"]
    en, es = (
        {path.name: path.read_bytes() for path in (tmp_path / code).glob("*.csv")} for code in ("en", "es")
    )
    assert es == en and "Dec–Feb".encode() in es["by_season.csv"]


def test_flags_stay_english(qgis_process, tmp_path):
    (tmp_path / "in.csv").write_text("lon,lat,tmax\n1,40,12\n2,41,13\n3,42,14\n4,43,11\n5,44,95\n")
    arguments = "INPUT=in.csv", "VALUE_FIELD=tmax", "UNIT=1", "OUTPUT=out.csv"
    log = qgis_process("es", "run", "thermoscape:importstations", "--", *arguments, folder=tmp_path)
    assert "valor imposible" in log and "impossible value" in (tmp_path / "out.csv").read_text("utf-8")
