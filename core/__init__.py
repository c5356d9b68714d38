"""All of Thermoscape's science. It imports neither QGIS nor Qt."""
