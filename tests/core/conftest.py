import sys

# ./dev test runs these tests without pytest-qgis. Any import of QGIS or Qt then fails.
if "pytest_qgis" not in sys.modules:
    sys.modules.update(dict.fromkeys(["qgis", "PyQt5", "PyQt6"]))
