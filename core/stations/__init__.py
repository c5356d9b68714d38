"""Station records made ready for mapping: joined, converted, checked and aggregated."""
