"""Inverse distance weighting, date by date."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..data.arrays import Floats, Integers
from ..data.intervals import Interval
from ..data.places import Places
from ..data.samples import Block, Samples
from ..feedback import SILENT, Feedback
from ..method import Method, Model, Prediction
from ..translation import tr
from .distances import in_pieces, squared_distances
from .kriging import MOST_STATIONS
from .panels import Panel, join_panels, make_panels
from .smooth_field import evaluate

_TOLERANCE = 2e-4
_SAME_PLACE_SQUARED = 1e-4


@dataclass(frozen=True)
class InverseDistance(Method):
    power: float = 2.0
    neighbours: int = 0
    """How many of the nearest stations count; 0 for all."""
    plane: str = ""
    """The projected CRS in which distances are measured; by default, on the globe."""

    def describe(self) -> str:
        return tr("Inverse distance weighting with power {power:g}.").format(power=self.power)

    def fit(self, samples: Samples, feedback: Feedback = SILENT) -> InverseDistanceModel:
        places = samples.stations.places
        metres = places.metres(self.plane)
        panels = make_panels(samples, metres, MOST_STATIONS)
        return InverseDistanceModel(
            samples.periods,
            np.column_stack(places.lonlat),
            metres,
            panels,
            self.power,
            self.neighbours,
            self.plane,
        )


@dataclass(frozen=True)
class InverseDistanceModel(Model):
    periods: tuple[Interval, ...]
    lonlat: Floats
    metres: Floats
    panels: tuple[Panel, ...]
    power: float
    neighbours: int
    plane: str

    def predict(self, block: Block, *, with_sd: bool = True) -> Prediction:
        def interpolate(number: int, rows: Integers, _: Integers, which: Integers | slice) -> Floats:
            places = block.places if isinstance(which, slice) else block.places.take(which)
            return self._interpolate(self.panels[number], rows, places)[None]

        metres = cache(lambda: block.places.metres(self.plane))
        found = join_panels(
            self.panels, self.periods, block.periods, len(block.places), metres, interpolate, 1
        )
        return Prediction(found[0])

    def _interpolate(self, panel: Panel, rows: Integers, places: Places) -> Floats:
        stations, values = self.metres[panel.stations], panel.values[rows]
        patterns, pattern = np.unique(np.isfinite(values), axis=0, return_inverse=True)
        pattern, filled = pattern.ravel(), np.nan_to_num(values)

        def field(some: Places) -> Floats:
            metres = some.metres(self.plane)

            def piece(part: slice) -> Floats:
                squares = np.maximum(squared_distances(stations, metres[part]), _SAME_PLACE_SQUARED)
                weights = 1 / squares if self.power == 2 else squares ** (-self.power / 2)
                if not self.neighbours:
                    return (filled @ weights) / (patterns @ weights)[pattern]
                means = np.empty((len(rows), weights.shape[1]))
                for number, present in enumerate(patterns):
                    near = weights * present[:, None]
                    rank = len(near) - min(self.neighbours, present.sum())
                    near *= near >= np.partition(near, rank, axis=0)[rank]
                    means[pattern == number] = filled[pattern == number] @ near / near.sum(axis=0)
                return means

            return in_pieces(piece, len(metres), len(stations))

        # The map jumps where the nearest stations change; and many dates cost more to interpolate than to compute.
        if self.neighbours or len(rows) > len(stations) / 4:
            found = field(places)
        else:
            tolerance = _TOLERANCE * np.nanstd(values, axis=1)
            found = evaluate(field, places, Places(*self.lonlat[panel.stations].T), tolerance)
        low, high = (limit(values, axis=1, keepdims=True) for limit in (np.nanmin, np.nanmax))
        return np.clip(found, low.astype(found.dtype), high.astype(found.dtype), out=found)
