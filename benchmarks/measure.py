"""Time a command and read its peak memory (Linux)."""

import compileall
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

OURS = [str(Path(sys.executable).with_name("tflint-py")), "check"]


class Cost(NamedTuple):
    """`mebibytes` is the peak of the largest process."""

    seconds: float
    mebibytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.mebibytes:.0f} MiB"


def cost(command: list[str], folder: Path, exits: tuple[int, ...] = (0, 1)) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in exits:
        sys.exit(f"{' '.join(command)} ended with {process.returncode} in {folder}")
    return Cost(seconds, usage.ru_maxrss / 1024)


def peak_mebibytes(process_id: int) -> float:
    return int(Path(f"/proc/{process_id}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024


def median(costs: list[Cost]) -> Cost:
    return sorted(costs)[len(costs) // 2]


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """With an empty cache in it."""
    # An installed package has its bytecode, and an editable one may not.
    for package in ("tflint_py", "tflint_py_rules"):
        compileall.compile_dir(find_spec(package).submodule_search_locations[0], quiet=1)
    with tempfile.TemporaryDirectory() as name:
        os.environ["TFLINT_PY_CACHE_DIR"] = os.path.join(name, "cache")
        yield Path(name)
