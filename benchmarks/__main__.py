import importlib
import os
import pkgutil
import platform
import sys
import tempfile
from pathlib import Path

from .measure import Unavailable

found = pkgutil.iter_modules([str(Path(__file__).parent)])
names = [one.name for one in found if one.name not in ("__main__", "measure", "peers", "real", "simulated")]
if unknown := set(sys.argv[1:]) - set(names):
    sys.exit(f"No benchmark is named {', '.join(unknown)}. There are: {', '.join(names)}.")

# Else QGIS leaves files of statistics beside the real data.
os.environ["GDAL_PAM_ENABLED"] = "NO"
print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
for name in sys.argv[1:] or names:
    print(f"\n## {name}\n", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        try:
            importlib.import_module(f"{__package__}.{name}").main(Path(folder))
        except Unavailable as reason:
            print(f"Skipped: {reason}")
