"""Where results that only save time are kept: TFLINT_PY_CACHE_DIR, else the platform's user cache."""

import os
import sys
import zlib
from contextlib import suppress

_checked: set[str] = set()


def keep_out_of(repository: str) -> None:
    """A repository under check could hold a forged cache."""
    _checked.add(repository)


def read(name: str, key: bytes = b"") -> bytes | None:
    """What was written under this name and key, unless it is damaged."""
    with suppress(OSError), open(path_of(name), "rb", buffering=0) as file:
        checksum, data = file.read(4), file.read()
        return data if checksum == _checksum(key, data) else None
    return None


def write(name: str, data: bytes, key: bytes = b"") -> None:
    """A reader sees all of it or none. Failing costs only time, so it is silent."""
    with suppress(OSError):
        path = path_of(name)
        os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
        draft = f"{path}.{os.getpid()}"
        try:
            with open(draft, "wb") as file:
                file.write(_checksum(key, data) + data)
            os.replace(draft, path)
        finally:
            os.remove(draft)


def trim(subfolder: str, most_bytes: int, most_files: int) -> None:
    """Remove the files that were written longest ago."""
    with suppress(OSError), os.scandir(path_of(subfolder)) as entries:
        for entry in sorted(entries, key=lambda entry: -entry.stat().st_mtime):
            most_bytes, most_files = most_bytes - entry.stat().st_size, most_files - 1
            if most_bytes < 0 or most_files < 0:
                os.remove(entry)


def _checksum(key: bytes, data: bytes) -> bytes:
    return zlib.crc32(data, zlib.crc32(b"tflint-py" + key)).to_bytes(4, "big")


def path_of(name: str) -> str:
    """Raises PermissionError if the cache is inside a repository under check."""
    folder = os.path.realpath(_folder())
    if any(os.path.join(folder, "").startswith(os.path.join(repository, "")) for repository in _checked):
        raise PermissionError(folder)
    return os.path.join(folder, name)


def _folder() -> str:
    if chosen := os.environ.get("TFLINT_PY_CACHE_DIR"):
        return chosen
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or os.path.expanduser(r"~\AppData\Local")
    elif sys.platform == "darwin":
        base = os.path.expanduser("~/Library/Caches")
    else:
        base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.join(base, "tflint-py")
