"""The valid configurations, one a folder of valid/."""

from functools import cache
from pathlib import Path

from scripts.engines import version

Files = dict[str, str]
_FOLDER = Path(__file__).with_name("valid")
# The first release of either engine that is known to take a configuration, where that is later than 1.5.
_SINCE = {"retiring": (1, 7), "ephemeral": (1, 11), "aws-secrets": (1, 11)}


def names(engine: str, aws: bool) -> list[str]:
    """Those that the engine is new enough for: the ones with the aws provider, or the others."""
    every = sorted(path.name for path in _FOLDER.iterdir() if path.is_dir())
    return [name for name in every if is_aws(name) == aws and version(engine) >= _SINCE.get(name, ())]


def is_aws(name: str) -> bool:
    return name.startswith("aws-")


@cache
def files_of(name: str) -> Files:
    top = _FOLDER / name
    paths = sorted(path for path in top.rglob("*") if path.is_file())
    return {path.relative_to(top).as_posix(): path.read_text(encoding="utf-8") for path in paths}
