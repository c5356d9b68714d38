"""The Thermoscape entry in the Processing toolbox."""

from pathlib import Path

from qgis.core import QgsProcessingProvider
from qgis.PyQt.QtGui import QIcon

from . import downscaling, interpolation, jobs, learning, satellite, stations, terrain, validation

GROUPS = (jobs, stations, satellite, terrain, interpolation, learning, validation, downscaling)
ICON = str(Path(__file__).parents[1] / "icon.svg")


class Provider(QgsProcessingProvider):
    def id(self) -> str:
        return "thermoscape"

    def name(self) -> str:
        return "Thermoscape"

    def icon(self) -> QIcon:
        return QIcon(ICON)

    def svgIconPath(self) -> str:
        return ICON

    def loadAlgorithms(self) -> None:
        for group in GROUPS:
            for algorithm in group.ALGORITHMS:
                self.addAlgorithm(algorithm())

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        return ["tif"]

    def supportedOutputRasterLayerFormatAndExtensions(self) -> list[tuple[str, str]]:
        return [("GTiff", "tif")]

    def supportedOutputVectorLayerExtensions(self) -> list[str]:
        return ["gpkg", "csv", "xlsx", "ods", "shp", "geojson"]

    def supportedOutputTableExtensions(self) -> list[str]:
        return ["gpkg", "csv", "xlsx", "ods"]

    def supportsNonFileBasedOutput(self) -> bool:
        return False
