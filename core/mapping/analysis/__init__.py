"""Choosing predictors, comparing methods and explaining models."""
