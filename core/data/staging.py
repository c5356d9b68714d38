"""Results are written under a temporary name and moved into place, so none is ever half there."""

import os
import shutil
import tempfile
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from ..errors import InputError, OutputError
from ..translation import tr

_SCRATCH_PREFIX = "thermoscape-scratch-"
_waiting: ContextVar[list[tuple[Path, Path]] | None] = ContextVar("waiting", default=None)


@contextmanager
def all_or_nothing() -> Iterator[list[tuple[Path, Path]]]:
    """Files staged within appear when the outermost such block ends without an error."""
    if (outer := _waiting.get()) is not None:
        yield outer
        return
    waiting: list[tuple[Path, Path]] = []
    token = _waiting.set(waiting)
    try:
        yield waiting
        for _, path in waiting:
            with _writing(path):
                # Windows refuses to replace a file that is open: find out before anything has moved.
                if path.exists():
                    os.rename(path, path)
        for folder, path in waiting:
            with _writing(path):
                # Statistics and overviews of an earlier file would describe the wrong data.
                for stale in (".aux.xml", ".ovr"):
                    Path(f"{path}{stale}").unlink(missing_ok=True)
                for file in folder.iterdir():
                    os.replace(file, path.with_name(file.name))
    finally:
        _waiting.reset(token)
        for folder, _ in waiting:
            shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def staged(path: str | Path) -> Iterator[Path]:
    """Where to write what is to become `path`. Files in a `scratch_folder` are written directly."""
    path = Path(path)
    with all_or_nothing() as waiting, _writing(path):
        if path.parent.name.startswith(_SCRATCH_PREFIX):
            yield path
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        # Not mkdtemp: on Windows, files made in its folders stay unreadable for colleagues.
        folder = path.with_name(f".thermoscape-{uuid.uuid4().hex[:12]}")
        folder.mkdir()
        waiting.append((folder, path))
        yield folder / path.name


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """For intermediate files that the same job reads again. It is deleted at the end."""
    with tempfile.TemporaryDirectory(prefix=_SCRATCH_PREFIX, ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def check_destinations(outputs: Iterable[str | Path], inputs: Iterable[str | Path]) -> None:
    """Refuse, before any work, outputs that cannot be written or would replace an input or each other."""
    taken = {os.path.normcase(os.path.realpath(path)) for path in inputs}
    for path in map(Path, outputs):
        identity = os.path.normcase(os.path.realpath(path))
        if identity in taken:
            raise InputError(
                tr("The output {path} is also an input or another output. Give it a name of its own.").format(
                    path=path
                )
            )
        taken.add(identity)
        with _writing(path):
            if path.is_dir():
                raise OSError(0, tr("it is a folder"))
            tempfile.TemporaryFile(dir=next(p for p in path.absolute().parents if p.exists())).close()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise write_error(path, error.strerror or str(error)) from None


def write_error(path: str | Path, cause: str) -> OutputError:
    return OutputError(
        tr(
            "{path} cannot be written ({cause}). Close it in other programs, "
            "or choose a folder that is writable and has room."
        ).format(path=path, cause=cause)
    )
