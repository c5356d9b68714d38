"""Predictors derived from a DEM."""
