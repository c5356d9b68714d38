"""Folds that leave whole stations out."""

import numpy as np

from ..data.arrays import Integers
from ..data.samples import Samples
from ..errors import InputError
from ..method import Fold
from ..translation import tr

SAME_PLACE_METRES = 100.0


def sites(samples: Samples) -> Integers:
    """A number for each station, shared by those that stand at one place or have one id."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import KDTree

    count = len(samples.stations)
    close = KDTree(samples.stations.places.metres()).query_pairs(SAME_PLACE_METRES, output_type="ndarray")
    _, first, which = np.unique(samples.stations.ids, return_index=True, return_inverse=True)
    pairs = np.vstack([close, np.column_stack([np.arange(count), first[which]])])
    return connected_components(coo_array((np.ones(len(pairs)), pairs.T), (count, count)), directed=False)[1]


def station_folds(samples: Samples, count: int = 10) -> list[Fold]:
    """Sites dealt out at random, but the same on every run and for any order of the rows."""
    site = sites(samples)
    stations = np.unique(samples.station)
    lon, lat = samples.stations.places.take(stations).lonlat
    in_order = np.array(list(dict.fromkeys(site[stations[np.lexsort((lat.round(5), lon.round(5)))]])))
    fold_of_site = np.zeros(site.max() + 1, int)
    fold_of_site[np.random.default_rng(0).permutation(in_order)] = np.arange(len(in_order)) % count + 1
    return folds_from(fold_of_site[site[samples.station]])


def folds_from(labels: np.ndarray) -> list[Fold]:
    """One fold for each label, which is held out while all other rows train."""
    names, fold = np.unique(labels, return_inverse=True)
    if len(names) < 2:
        raise InputError(
            tr(
                "All rows are in one fold, so none can be left out. Give a FOLD_FIELD with two values or more."
            )
        )
    return [
        Fold(str(name), np.flatnonzero(fold != number), np.flatnonzero(fold == number))
        for number, name in enumerate(names)
    ]
