"""Grids, raster stacks, station tables and dates: the only package that touches GDAL."""
