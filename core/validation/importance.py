"""What any model makes of its inputs: permutation importance and partial dependence."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..data.arrays import Floats, Integers
from ..data.places import Places
from ..data.samples import Samples
from ..feedback import Feedback
from ..method import Model


@dataclass(frozen=True)
class Factor:
    """A predictor, or a coordinate of the place."""

    name: str
    values: Floats
    """For each row."""
    static: bool
    axis: tuple[str, int] | None = None
    """The CRS, and 0 for x or 1 for y. Models take coordinates from the place, so the station has to move."""

    @classmethod
    def column(cls, samples: Samples, name: str, axis: tuple[str, int] | None = None) -> Factor:
        return cls(name, samples.predictors[name], samples.is_static(name), axis)

    def set(self, samples: Samples, values: Floats) -> Samples:
        if not self.axis:
            return samples.with_predictors({self.name: values})
        crs, axis = self.axis
        coordinates, moved = list(samples.stations.places.coordinates(crs)), samples.by_station(values)
        coordinates[axis] = np.where(np.isnan(moved), coordinates[axis], moved)
        places = Places(coordinates[0], coordinates[1], crs)
        return replace(samples, stations=replace(samples.stations, places=places))

    def shuffled(self, samples: Samples, seed: int) -> Samples:
        """Among the stations if it is static, else among the rows. Gaps stay where they are."""
        values = samples.by_station(self.values) if self.static else self.values.copy()
        known = np.isfinite(values)
        values[known] = np.random.default_rng(seed).permutation(values[known])
        return self.set(samples, values[samples.station] if self.static else values)


def shuffled_errors(
    model: Model,
    samples: Samples,
    rows: Integers,
    factors: Sequence[Factor],
    repeats: int,
    feedback: Feedback,
) -> Floats:
    """Squared errors of shape (1 + factors, rows): as they are, then the mean with each factor shuffled."""

    def squares(view: Samples) -> Floats:
        feedback.check()
        return (model.predict_rows(view, rows).values - samples.value[rows]) ** 2

    plain = squares(samples)
    found = [plain]
    for factor in factors:
        tries = [squares(factor.shuffled(samples, seed)) for seed in range(repeats)]
        found.append(plain + np.nan_to_num(tries - plain).mean(axis=0))
    return np.array(found)


def partial_dependence(
    model: Model, samples: Samples, rows: Integers, factor: Factor, at: Floats, feedback: Feedback
) -> Floats:
    """Shape (2, values): the mean prediction over `rows` with the factor at each value, and its standard error."""
    found = []
    for value in at:
        feedback.check()
        found.append(model.predict_rows(factor.set(samples, np.full(len(samples), value)), rows).values)
    known = np.array(found)[:, np.isfinite(found).all(axis=0)]
    if known.shape[1] < 2:
        return np.full((2, len(at)), np.nan)
    return np.array([known.mean(axis=1), known.std(axis=1, ddof=1) / np.sqrt(known.shape[1])])
