"""Writes simulated satellite files in the layouts of the real ones."""

import ctypes
import sys
from pathlib import Path

import numpy as np
from osgeo import gdal

from thermoscape.core.data.grid import Grid

RADIUS = 6371007.181
SINUSOIDAL = f"+proj=sinu +R={RADIUS} +units=m"
TILE = 1111950.5197665
_TYPES = {"uint8": 21, "int8": 20, "int16": 22, "uint16": 23, "float32": 5}


def tile_grid(h, v, cells):
    return Grid(SINUSOIDAL, (h - 18) * TILE, (9 - v) * TILE, TILE / cells, -TILE / cells, cells, cells)


def _objects(group, entries):
    body = "".join(
        f"\t\t\tOBJECT={group}_{n}\n"
        + "".join(f"\t\t\t\t{key}={value}\n" for key, value in entry.items())
        + f"\t\t\tEND_OBJECT={group}_{n}\n"
        for n, entry in enumerate(entries, 1)
    )
    return f"\t\tGROUP={group}\n{body}\t\tEND_GROUP={group}\n"


def _fields(group, layers, dimensions):
    entries = [
        {f"{group}Name": f'"{name}"', "DataType": f"DFNT_{layer.dtype.name.upper()}", "DimList": dimensions}
        for name, layer in layers.items()
    ]
    return _objects(group, entries)


def write_hdf_grid(path, layers, grid, scale=None):
    """An HDF-EOS 2 grid. GDAL cannot write one, so this calls the HDF4 library that GDAL comes with."""
    unit, projection = (1, "SNSOID") if grid.crs == SINUSOIDAL else (1e6, "GEO")
    west, south, east, north = (bound * unit for bound in grid.bounds)
    body = (
        f'\t\tGridName="G"\n\t\tXDim={grid.width}\n\t\tYDim={grid.height}\n'
        f"\t\tUpperLeftPointMtrs=({west:f},{north:f})\n\t\tLowerRightMtrs=({east:f},{south:f})\n"
        f"\t\tProjection=GCTP_{projection}\n"
        + (f"\t\tProjParams=({RADIUS:f},0,0,0,0,0,0,0,0,0,0,0,0)\n\t\tSphereCode=-1\n" if unit == 1 else "")
        + _objects("Dimension", [])
        + _fields("DataField", layers, '("YDim","XDim")')
    )
    return _write_hdf(path, "Grid", body, {"Data Fields": layers, "Grid Attributes": {}}, scale)


def write_hdf_swath(path, layers, lon, lat):
    """`lon` and `lat` are given for every cell, and stored for every fifth."""
    positions = {"Latitude": np.float32(lat[2::5, 2::5]), "Longitude": np.float32(lon[2::5, 2::5])}
    sizes = dict(
        zip(("Along", "Cross", "CoarseAlong", "CoarseCross"), lon.shape + positions["Latitude"].shape)
    )
    maps = [
        {"GeoDimension": f'"Coarse{name}"', "DataDimension": f'"{name}"', "Offset": 2, "Increment": 5}
        for name in ("Cross", "Along")
    ]
    body = (
        '\t\tSwathName="G"\n'
        + _objects(
            "Dimension", [{"DimensionName": f'"{name}"', "Size": size} for name, size in sizes.items()]
        )
        + _objects("DimensionMap", maps)
        + _objects("IndexDimensionMap", [])
        + _fields("GeoField", positions, '("CoarseAlong","CoarseCross")')
        + _fields("DataField", layers, '("Along","Cross")')
    )
    groups = {"Geolocation Fields": positions, "Data Fields": layers, "Swath Attributes": {}}
    return _write_hdf(path, "Swath", body, groups, None)


def _write_hdf(path, kind, body, groups, scale):
    low, high = (
        ctypes.CDLL(str(next(Path(sys.prefix, "lib").glob(f"lib{name}.[sd][oy]*"))), ctypes.RTLD_GLOBAL)
        for name in ("df", "mfhdf")
    )
    body += _objects("MergedFields", [])
    structure = "".join(
        f"GROUP={one}Structure\n"
        + (f"\tGROUP={one.upper()}_1\n{body}\tEND_GROUP={one.upper()}_1\n" if one == kind else "")
        + f"END_GROUP={one}Structure\n"
        for one in ("Swath", "Grid", "Point")
    )
    arrays, file = high.SDstart(bytes(path), 4), low.Hopen(bytes(path), 3, 0)
    low.Vinitialize(file)
    for name, text in {b"HDFEOSVersion": "HDFEOS_V2.19", b"StructMetadata.0": structure + "END\n"}.items():
        high.SDsetattr(arrays, name, 4, len(text), text.encode())

    def group(name, role):
        handle = low.Vattach(file, -1, b"w")
        low.Vsetname(handle, name.encode())
        low.Vsetclass(handle, role.encode())
        return handle

    top = group("G", kind.upper())
    for title, layers in groups.items():
        member = group(title, f"{kind.upper()} Vgroup")
        low.Vinsert(top, member)
        for name, layer in layers.items():
            shape = (ctypes.c_int32 * 2)(*layer.shape)
            array = high.SDcreate(arrays, name.encode(), _TYPES[layer.dtype.name], 2, shape)
            high.SDwritedata(array, (ctypes.c_int32 * 2)(), None, shape, layer.tobytes())
            if scale:
                high.SDsetattr(array, b"scale_factor", 6, 1, np.float64(scale).tobytes())
            low.Vaddtagref(member, 720, high.SDidtoref(array))
            high.SDendaccess(array)
        low.Vdetach(member)
    low.Vdetach(top)
    high.SDend(arrays)
    low.Vfinish(file)
    low.Hclose(file)
    return path


def write_hdf5(path, layers):
    """As VIIRS tiles, but without georeferencing. netCDF 4 is HDF5."""
    with gdal.GetDriverByName("netCDF").CreateMultiDimensional(f"{path}.nc") as file:
        group = file.GetRootGroup().CreateGroup("HDFEOS").CreateGroup("Data Fields")
        shape = next(iter(layers.values())).shape
        axes = [group.CreateDimension(name, None, None, size) for name, size in zip("yx", shape)]
        for name, layer in layers.items():
            kind = gdal.ExtendedDataType.Create(gdal.GetDataTypeByName(layer.dtype.name))
            group.CreateMDArray(name, axes, kind).WriteArray(layer)
        del group, axes
    return Path(f"{path}.nc").rename(path)


def write_cloud_netcdf(path, day, values, lon, lat, *, hours=range(24), unit="%"):
    """`values` is (hours, latitudes, longitudes), with latitudes from the south, as CM SAF has them."""
    with gdal.GetDriverByName("netCDF").CreateMultiDimensional(str(path)) as file:
        root, number, axes = file.GetRootGroup(), gdal.ExtendedDataType.Create(gdal.GDT_Float64), []
        for name, stamps, units in [
            ("time", hours, f"hours since {day} 00:00:00"),
            ("lat", lat, "degrees_north"),
            ("lon", lon, "degrees_east"),
        ]:
            axes.append(root.CreateDimension(name, None, None, len(stamps)))
            axis = root.CreateMDArray(name, axes[-1:], number)
            axis.WriteArray(np.array(stamps, float))
            axis.SetUnit(units)
        for name, layers in {"CFC": values, "CFC_std": np.full_like(values, 77)}.items():
            array = root.CreateMDArray(name, axes, number)
            array.SetNoDataValueDouble(-999)
            array.SetUnit(unit)
            array.WriteArray(np.array(layers, float))
        del root, axes, axis, array
    return path
