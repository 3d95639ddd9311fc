"""Writes the module cache and keeps it bounded.

Every change is one rename, so runs need no lock and a kill leaves nothing half done.
"""

import hashlib
import json
import os
import shutil
import stat
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from tflint_py import cache_folder
from tflint_py.sources import cache
from tflint_py.sources.fetch import limits

MAX_BYTES = 2048 * limits.MB
MAX_PACKAGES = 1_000
MAX_INDEX_BYTES, MAX_INDEX_FILES = 100 * limits.MB, 20_000
IN_USE_SECONDS = 3600  # Another run may still be reading or writing what was touched this recently.

_versions_lock = threading.Lock()


def prepare() -> None:
    try:
        top = cache.path_of()
    except PermissionError:
        advice = "set TFLINT_PY_CACHE_DIR to a folder outside it"
        raise limits.FetchError(f"the cache is inside the repository under check: {advice}") from None
    for folder in (os.path.dirname(top), top, *map(cache.path_of, ("index", "packages", "staging"))):
        os.makedirs(folder, mode=0o700, exist_ok=True)


def read(path: str) -> bytes | None:
    try:
        return Path(path).read_bytes()
    except OSError:
        return None


def publish(folder: str) -> str:
    """Move a download into the cache, and return the package's name."""
    name, size = _clean_and_hash(os.path.realpath(folder))
    target = cache.path_of("packages", name)
    with tempfile.TemporaryDirectory(dir=cache.path_of("staging")) as staging:
        draft = Path(staging, name)
        draft.mkdir()
        shutil.move(folder, draft / "files")
        (draft / "size").write_text(str(size))
        if os.path.isdir(target) and not _is_whole(target):  # Partly deleted by hand.
            with suppress(FileNotFoundError):
                os.rename(target, Path(staging, "damaged"))
        try:
            os.rename(draft, target)
        except OSError:
            if not _is_whole(target):  # Else we have the same content already.
                raise
    os.utime(target)
    return name


def write_entry(package: str, constraint: str, entry: cache.Entry) -> None:
    _write(cache.index_path(package, constraint), entry)


def add_version(package: str, version: str) -> None:
    """Two runs may lose each other's addition. That costs little: each constraint has an entry of its own."""
    with _versions_lock:
        _write(cache.index_path(package, None), sorted({*cache.read_versions(package, read), version}))


def trim() -> None:
    """Evict the packages that were used longest ago, and remove what killed runs left."""
    cache_folder.trim("modules/index", MAX_INDEX_BYTES, MAX_INDEX_FILES)
    with suppress(OSError):
        size = 0
        packages = sorted(Path(cache.path_of("packages")).iterdir(), key=_idle_seconds)
        for count, package in enumerate(packages, 1):
            with suppress(OSError, ValueError):
                size += int((package / "size").read_text())
            if (size > MAX_BYTES or count > MAX_PACKAGES) and _idle_seconds(package) > IN_USE_SECONDS:
                with suppress(OSError), tempfile.TemporaryDirectory(dir=cache.path_of("staging")) as staging:
                    package.rename(Path(staging, "evicted"))
        for left in Path(cache.path_of("staging")).iterdir():
            if _idle_seconds(left) > IN_USE_SECONDS:
                shutil.rmtree(left, ignore_errors=True)


def _idle_seconds(path: Path) -> float:
    try:
        return time.time() - path.stat().st_mtime
    except OSError:
        return 0


def _is_whole(package: str) -> bool:
    return bool(read(os.path.join(package, "size"))) and os.path.isdir(os.path.join(package, "files"))


def _write(path: str, value: object) -> None:
    data = json.dumps(value).encode()
    if read(path) != data:  # Cached results that depend on the file stay valid.
        with tempfile.TemporaryDirectory(dir=cache.path_of("staging")) as staging:
            Path(staging, "entry").write_bytes(data)
            os.replace(Path(staging, "entry"), path)


def _clean_and_hash(root: str) -> tuple[str, int]:
    """Drop git's own files and each link that does not end inside the package. Return the hash and size of the rest."""
    paths: list[Path] = []
    for parent, folders, files in os.walk(root):
        for name in [*folders, *files]:
            path = Path(parent, name)
            if name.lower() != ".git":
                paths.append(path)
            elif path.is_symlink() or not path.is_dir():
                path.unlink()
            else:
                folders.remove(name)
                _remove_git_folder(path)
        limits.check_package(0, len(paths))
    digest, size = hashlib.sha256(), 0
    for path in sorted(paths):
        if path.is_symlink():
            if not _stays_inside(path, root):
                path.unlink()
                continue
            content = f"link {os.readlink(path)}"
        elif path.is_dir():
            content = "folder"
        else:
            size += path.stat().st_size
            limits.check_package(size)
            content = hashlib.sha256(path.read_bytes()).hexdigest()
        digest.update(json.dumps([path.relative_to(root).as_posix(), content]).encode())
    return digest.hexdigest()[:32], size


def _remove_git_folder(folder: Path) -> None:
    if os.name == "nt":  # Windows does not delete read-only files, as git's objects are.
        for path in folder.rglob("*"):
            path.chmod(stat.S_IWRITE)
    shutil.rmtree(folder)


def _stays_inside(link: Path, root: str) -> bool:
    """The root has a random name, so a link cannot leave it and come back."""
    try:
        return not os.path.isabs(os.readlink(link)) and Path(os.path.realpath(link, strict=True)).is_relative_to(root)
    except (OSError, RecursionError):
        return False
