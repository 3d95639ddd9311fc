"""Compare the rate of our parser with python-hcl2's on the .tf files of a folder. Needs `pip install python-hcl2`.

Usage: python -m benchmarks.parse_rate FOLDER
Both are warmed up first and timed in processor time, with the garbage collector paused, on the files that both accept.
"""

import argparse
import gc
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

import hcl2
from lark.exceptions import LarkError

from tflint_py.syntax.parse import parse_config
from tflint_py.syntax.source import ParseError, Source


def parse_ours(text: str) -> object:
    return parse_config(Source("main.tf", text))


def seconds(parse: Callable[[str], object], text: str) -> float:
    start = time.process_time()
    parse(text)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    parsers = {"tflint-py": parse_ours, f"python-hcl2 {version('python-hcl2')}": hcl2.loads}
    for parse in parsers.values():
        parse("a = 1\n")
    gc.disable()
    rows, refused = [], 0
    for path in sorted(folder.rglob("*.tf")):
        text = path.read_text(encoding="utf-8-sig")
        try:
            rows.append((len(text.encode()) / 1e6, *(seconds(parse, text) for parse in parsers.values())))
        except (ParseError, LarkError):
            refused += 1
        gc.collect(0)
    if not rows:
        parser.error(f"{folder} has no .tf file that both parsers accept")
    megabytes, ours, theirs = map(sum, zip(*rows, strict=True))
    print(f"{len(rows)} files, {megabytes:.2f} MB; {refused} more were refused by either parser")
    for name, total in zip(parsers, (ours, theirs), strict=True):
        print(f"{name}: {megabytes / total:.2f} MB/s")
    print(f"ratio: {theirs / ours:.1f}")


if __name__ == "__main__":
    main()
