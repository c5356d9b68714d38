"""The spectral indices on offer, and the bands each needs. Light enough for dialogs to import."""

REFLECTANCE = ("blue", "green", "red", "nir", "swir1", "swir2")
INDEX_BANDS = {
    "ndvi": ("red", "nir"),
    "evi": ("blue", "red", "nir"),
    "savi": ("red", "nir"),
    "ndbi": ("nir", "swir1"),
    "mndwi": ("green", "swir1"),
    "ndwi": ("green", "nir"),
    "nmdi": ("nir", "swir1", "swir2"),
    "nddi": ("red", "nir", "swir2"),
    "sand_index": ("blue", "red"),
    "vegetation_fraction": ("red", "nir"),
}
