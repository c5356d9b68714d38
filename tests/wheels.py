"""Builds tiny stand-in wheels, so that the installer is tested without a network."""

import os
from zipfile import ZipFile


def write_wheel(folder, name, version, *, module=None, code="", requires=()):
    folder.mkdir(exist_ok=True)
    stem = f"{name.replace('-', '_')}-{version}"
    about = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    with ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{module or name}/__init__.py", code)
        wheel.writestr(
            f"{stem}.dist-info/METADATA", about + "".join(f"Requires-Dist: {r}\n" for r in requires)
        )
        wheel.writestr(
            f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
        )
        wheel.writestr(f"{stem}.dist-info/RECORD", "")


def offline(folder):
    """The environment in which pip sees this folder and nothing else."""
    return {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(folder), "PIP_CONFIG_FILE": os.devnull}
