"""Coarse land surface temperature to fine: features, a regression, then a correction over the whole grid."""
