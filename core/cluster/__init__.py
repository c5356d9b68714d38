"""Hands tasks to the workers of a Dask cluster, which need this core and the input files, but not QGIS."""
