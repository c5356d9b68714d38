"""Parameters, each declared in one line: QGIS's standard definition, and its value as the core wants it.

The value of an optional parameter that was left empty is None, or an empty text or list.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from qgis.core import (
    Qgis,
    QgsCoordinateReferenceSystem,
    QgsProcessingOutputLayerDefinition,
    QgsProcessingOutputNumber,
    QgsProcessingOutputString,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterCrs,
    QgsProcessingParameterDateTime,
    QgsProcessingParameterDefinition,
    QgsProcessingParameterEnum,
    QgsProcessingParameterField,
    QgsProcessingParameterFile,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterMultipleLayers,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterDestination,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterString,
    QgsProcessingParameterVectorDestination,
    QgsProperty,
)

from ..core.errors import InputError
from ..core.translation import tr
from .layers import netcdf_variables, plain_files, raster_file, whole_file, wkt

if TYPE_CHECKING:
    from ..core.data.raster_files import RasterFile

Value = TypeVar("Value")


class Parameter(Generic[Value]):
    qgis_type: Any
    qgis_getter: str

    def __init__(
        self,
        label: str,
        help: str,
        default: Any = None,
        *,
        optional: bool = False,
        advanced: bool = False,
        **options: Any,
    ) -> None:
        """`options` go to QGIS's constructor, such as `minValue`."""
        self.label, self.help, self.default = label, help, default
        self.optional, self.advanced, self.options = optional, advanced, options

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, algorithm: Any, owner: type) -> Value:
        return self if algorithm is None else algorithm.values[self.name]  # type: ignore[return-value]

    def definition(self) -> QgsProcessingParameterDefinition:
        definition = self.qgis_type(
            self.name, self.label, defaultValue=self.default, optional=self.optional, **self.options
        )
        definition.setHelp(self.help)
        if self.advanced:
            definition.setFlags(definition.flags() | Qgis.ProcessingParameterFlag.Advanced)
        return definition

    def resolve(self, algorithm: Any, parameters: Mapping[str, Any], context: Any) -> Value:
        return self.convert(getattr(algorithm, self.qgis_getter)(parameters, self.name, context))

    def convert(self, value: Any) -> Value:
        return value

    def for_checking(self, given: Any) -> Any:
        """What QGIS is shown when it checks the value that the user gave."""
        return given

    def files(self, value: Value) -> Sequence[str]:
        """The files that an input reads, or an output writes. No output may replace another's."""
        return ()

    def given(self, parameters: Mapping[str, Any]) -> bool:
        value = parameters.get(self.name)
        return not (value is None or value == "" or (hasattr(value, "isNull") and value.isNull()))


class Flag(Parameter[bool]):
    qgis_type, qgis_getter = QgsProcessingParameterBoolean, "parameterAsBoolean"


class Text(Parameter[str]):
    qgis_type, qgis_getter = QgsProcessingParameterString, "parameterAsString"


class Scheduler(Text):
    """Declared as `SCHEDULER`, its value reaches the core through the feedback."""

    def __init__(self) -> None:
        super().__init__(
            tr("Dask scheduler"),
            tr(
                "Such as tcp://host:8786. Its workers compute the maps: they need the same release of "
                "Thermoscape, and the rasters under the same paths. By default, this machine does."
            ),
            optional=True,
            advanced=True,
        )


class Integer(Parameter[int]):
    qgis_type, qgis_getter = QgsProcessingParameterNumber, "parameterAsInt"


class Number(Parameter[float]):
    qgis_type, qgis_getter = QgsProcessingParameterNumber, "parameterAsDouble"

    def __init__(self, label: str, help: str, default: float | None = None, **options: Any) -> None:
        super().__init__(label, help, default, type=Qgis.ProcessingNumberParameterType.Double, **options)


class OptionalNumber(Parameter["float | None"]):
    qgis_type, qgis_getter = QgsProcessingParameterNumber, "parameterAsDouble"

    def __init__(self, label: str, help: str, **options: Any) -> None:
        super().__init__(
            label, help, optional=True, type=Qgis.ProcessingNumberParameterType.Double, **options
        )

    def resolve(self, algorithm: Any, parameters: Mapping[str, Any], context: Any) -> float | None:
        return super().resolve(algorithm, parameters, context) if self.given(parameters) else None


class Choice(Parameter[Value]):
    """One of `choices`, which maps values to labels. Scripts choose by position, so only ever append."""

    qgis_type, qgis_getter = QgsProcessingParameterEnum, "parameterAsEnum"

    def __init__(
        self, label: str, help: str, choices: Mapping[Value, str], default: int = 0, **options: Any
    ) -> None:
        super().__init__(label, help, default, options=list(choices.values()), **options)
        self.choices = list(choices)

    def convert(self, value: int) -> Value:
        return self.choices[value]


class Choices(Parameter[list[Value]]):
    """Check boxes. `default` lists values."""

    qgis_type, qgis_getter = QgsProcessingParameterEnum, "parameterAsEnums"

    def __init__(
        self,
        label: str,
        help: str,
        choices: Mapping[Value, str],
        default: Sequence[Value] = (),
        **options: Any,
    ) -> None:
        self.choices = list(choices)
        positions = [self.choices.index(value) for value in default] or None
        super().__init__(
            label, help, positions, options=list(choices.values()), allowMultiple=True, **options
        )

    def resolve(self, algorithm: Any, parameters: Mapping[str, Any], context: Any) -> list[Value]:
        # With neither a value nor a default, QGIS answers with the first choice.
        return (
            super().resolve(algorithm, parameters, context) if self.default or self.given(parameters) else []
        )

    def convert(self, value: list[int]) -> list[Value]:
        return [self.choices[position] for position in sorted(set(value))]


class Date(Parameter["date | None"]):
    qgis_type, qgis_getter = QgsProcessingParameterDateTime, "parameterAsDateTime"

    def __init__(self, label: str, help: str, **options: Any) -> None:
        super().__init__(label, help, type=Qgis.ProcessingDateTimeParameterDataType.Date, **options)

    def convert(self, value: Any) -> date | None:
        return value.date().toPyDate() if value.isValid() else None


class Crs(Parameter[str]):
    qgis_type, qgis_getter = QgsProcessingParameterCrs, "parameterAsCrs"

    def convert(self, value: QgsCoordinateReferenceSystem) -> str:
        return wkt(value)


class Field(Parameter[str]):
    """Of any type, because QGIS takes every column of a CSV for text."""

    qgis_type, qgis_getter = QgsProcessingParameterField, "parameterAsString"

    def __init__(self, label: str, help: str, table: str, **options: Any) -> None:
        super().__init__(label, help, parentLayerParameterName=table, **options)


class Fields(Parameter[list[str]]):
    qgis_type, qgis_getter = QgsProcessingParameterField, "parameterAsStrings"

    def __init__(self, label: str, help: str, table: str, **options: Any) -> None:
        super().__init__(label, help, parentLayerParameterName=table, allowMultiple=True, **options)


class File(Parameter[str]):
    qgis_type, qgis_getter = QgsProcessingParameterFile, "parameterAsFile"

    def files(self, value: str) -> Sequence[str]:
        return [value] if value else []


class Folder(File):
    def __init__(self, label: str, help: str, **options: Any) -> None:
        super().__init__(label, help, behavior=Qgis.ProcessingFileParameterBehavior.Folder, **options)


class Files(Parameter[list[str]]):
    qgis_type, qgis_getter = QgsProcessingParameterMultipleLayers, "parameterAsFileList"

    def __init__(self, label: str, help: str, **options: Any) -> None:
        super().__init__(label, help, layerType=Qgis.ProcessingSourceType.File, **options)

    def files(self, value: list[str]) -> Sequence[str]:
        return value


class _Raster(Parameter[Value]):
    qgis_type, qgis_getter = QgsProcessingParameterRasterLayer, "parameterAsRasterLayer"

    def resolve(self, algorithm: Any, parameters: Mapping[str, Any], context: Any) -> Any:
        if netcdf_variables(parameters.get(self.name)):
            return whole_file(parameters[self.name])
        layer = algorithm.parameterAsRasterLayer(parameters, self.name, context)
        if layer is None and (self.given(parameters) or not self.optional):
            raise InputError(
                tr("{name} ({value}) cannot be opened as a raster. Check the name and the file.").format(
                    name=self.name, value=parameters.get(self.name)
                )
            )
        return None if layer is None else raster_file(layer)

    def for_checking(self, given: Any) -> Any:
        return next(iter(netcdf_variables(given)), given)

    def files(self, value: Any) -> Sequence[str]:
        return [value.path] if value else []


class Raster(_Raster["RasterFile"]):
    pass


class OptionalRaster(_Raster["RasterFile | None"]):
    def __init__(self, label: str, help: str, **options: Any) -> None:
        super().__init__(label, help, optional=True, **options)


class _ManyLayers(QgsProcessingParameterMultipleLayers):
    def checkValueIsAcceptable(self, value: Any, context: Any = None) -> bool:
        """`qgis_process` asks this directly, and QGIS would answer by opening every file and keeping it."""
        if plain := plain_files(value, None):
            value = value[:1] + [one for one in value[1:] if not (isinstance(one, str) and one in plain)]
        return super().checkValueIsAcceptable(value, context)


class Rasters(Parameter["list[RasterFile]"]):
    qgis_type = _ManyLayers

    def __init__(self, label: str, help: str, **options: Any) -> None:
        super().__init__(label, help, layerType=Qgis.ProcessingSourceType.Raster, **options)

    def resolve(self, algorithm: Any, parameters: Mapping[str, Any], context: Any) -> list[RasterFile]:
        given, files = parameters.get(self.name), []
        plain = plain_files(given, context.project())
        for one in given if isinstance(given, list) else [given]:
            if (isinstance(one, str) and one in plain) or netcdf_variables(one):
                files.append(whole_file(one))
            else:
                files += map(
                    raster_file, algorithm.parameterAsLayerList({self.name: one}, self.name, context)
                )
        return files

    def for_checking(self, given: Any) -> Any:
        if isinstance(given, list):
            return [self.for_checking(one) for one in given]
        return next(iter(netcdf_variables(given)), given)

    def files(self, value: list[RasterFile]) -> Sequence[str]:
        return [file.path for file in value]


class Destination(Parameter[str]):
    """A path; empty for an optional output that was skipped. `suggested` fills an optional one in the dialog."""

    def __init__(self, label: str, help: str, *, suggested: bool = False, **options: Any) -> None:
        super().__init__(label, help, createByDefault=suggested or not options.get("optional"), **options)

    def resolve(self, algorithm: Any, parameters: Mapping[str, Any], context: Any) -> str:
        given = parameters.get(self.name)
        # Batch mode asks to load skipped outputs too, and would then report each as failed.
        if (
            self.optional
            and isinstance(given, QgsProcessingOutputLayerDefinition)
            and given.sink == QgsProperty.fromValue("")
        ):
            return ""
        return super().resolve(algorithm, parameters, context)

    def files(self, value: str) -> Sequence[str]:
        return [value]

    def check_format(self, path: str) -> None:
        """The writer would refuse a name too, but only once the work is done."""


class RasterDestination(Destination):
    qgis_type, qgis_getter = QgsProcessingParameterRasterDestination, "parameterAsOutputLayer"

    def check_format(self, path: str) -> None:
        from ..core.data.netcdf import check_name
        from ..core.data.raster_writer import check_raster_path

        check_raster_path(path)
        check_name(path)


class TableDestination(Destination):
    qgis_type, qgis_getter = QgsProcessingParameterVectorDestination, "parameterAsOutputLayer"

    def check_format(self, path: str) -> None:
        from ..core.data.table_writer import check_table_path

        check_table_path(path)


class FileDestination(Destination):
    qgis_type, qgis_getter = QgsProcessingParameterFileDestination, "parameterAsFileOutput"


class ReportDestination(FileDestination):
    def __init__(self, help: str) -> None:
        super().__init__(
            tr("Report"), help, optional=True, suggested=True, fileFilter=tr("HTML files (*.html)")
        )


class Result:
    """A number or a text that `execute` returns under this name, for a model or a script to use."""

    def __init__(self, label: str, *, text: bool = False) -> None:
        self.label, self.qgis_type = label, QgsProcessingOutputString if text else QgsProcessingOutputNumber

    def definition(self, name: str) -> Any:
        return self.qgis_type(name, self.label)
