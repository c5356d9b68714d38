"""Interpolation between stations."""
