"""Satellite products: their quality rules, gap filling, indices and composites."""
