"""A table or a point layer as a parameter. QGIS garbles plain tables, so those are read again by their path."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from qgis.core import (
    Qgis,
    QgsFeatureRequest,
    QgsProcessingParameterFeatureSource,
    QgsProviderRegistry,
)
from qgis.PyQt.QtCore import QDate, QDateTime, Qt, QTime

from ..core.data.tables.table import Batch, Table, X, Y, in_batches
from ..core.errors import InputError
from ..core.translation import tr
from .parameters import Parameter, wkt


class Source(NamedTuple):
    table: str | Table
    path: str


class TableSource(Parameter["Source | None"]):
    qgis_type = QgsProcessingParameterFeatureSource

    def __init__(self, label: str, help: str, **options: Any) -> None:
        super().__init__(label, help, types=[Qgis.ProcessingSourceType.Vector], **options)

    def resolve(self, algorithm: Any, parameters: Mapping[str, Any], context: Any) -> Source | None:
        if self.optional and not self.given(parameters):
            return None
        features = algorithm.parameterAsSource(parameters, self.name, context)
        if features is None:
            raise InputError(
                tr("{name} ({value}) cannot be opened as a table. Check the name and the file.").format(
                    name=self.name, value=parameters.get(self.name)
                )
            )
        layer = algorithm.parameterAsVectorLayer(parameters, self.name, context)
        path = ""
        if layer is not None:
            path = (
                QgsProviderRegistry.instance().decodeUri(layer.providerType(), layer.source()).get("path", "")
            )
        located = features.wkbType() != Qgis.WkbType.NoGeometry
        if not located and Path(path).suffix.lower() == ".csv":
            return Source(path, path)
        header = (*features.fields().names(), *((X, Y) if located else ()))
        crs = wkt(features.sourceCrs()) if located else ""
        return Source(Table(features.sourceName(), header, partial(_batches, features), crs), path)

    def files(self, value: Source | None) -> Sequence[str]:
        return [value.path] if value and value.path else []


def _batches(features: Any, wanted: Sequence[int]) -> Iterator[Batch]:
    def rows() -> Iterator[list[object]]:
        unchecked = Qgis.ProcessingFeatureSourceFlag.SkipGeometryValidityChecks
        for feature in features.getFeatures(QgsFeatureRequest(), unchecked):
            cells = [*feature.attributes(), *_point(feature.geometry())]
            yield [_cell(cells[position]) for position in wanted]

    return in_batches(rows())


def _point(geometry: Any) -> tuple[float | None, float | None]:
    if geometry.isEmpty():
        return None, None
    point = geometry.vertexAt(0)
    return point.x(), point.y()


def _cell(value: Any) -> object:
    if isinstance(value, str | float | int):
        return value
    return value.toString(Qt.DateFormat.ISODate) if isinstance(value, QDate | QDateTime | QTime) else None
