"""Time tflint-py on inputs that are past its limits. Each lies beside a root with a fault, which must still be found.

Usage: python -m benchmarks.extremes [NAME...]
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.measure import OURS, cost
from benchmarks.synthetic import write

FAULTY = """resource "null_resource" "a" {}

resource "null_resource" "b" {
  count = null_resource.a.id == "" ? 0 : 1
}
"""


def counted(count: str, *locals_: str) -> dict[str, str]:
    lines = "".join(f"  {line}\n" for line in locals_)
    return {"main.tf": f'locals {{\n{lines}}}\n\nresource "null_resource" "this" {{\n  count = {count}\n}}\n'}


def doubled(first: str, again: str) -> dict[str, str]:
    steps = (f"v{n} = " + again.replace("X", f"local.v{n - 1}") for n in range(1, 61))
    return counted("length(jsonencode(local.v60)) > 0 ? 1 : 0", f"v0 = {first}", *steps)


def module_tree() -> dict[str, str]:
    def calls(source: str) -> str:
        return "".join(f'module "{name}" {{\n  source = "{source}"\n}}\n' for name in "ab")

    files = {f"m{depth}/main.tf": calls(f"../m{depth + 1}") for depth in range(30)}
    return files | {"main.tf": calls("./m0"), "m30/main.tf": 'resource "null_resource" "this" {}\n'}


def alias_bomb() -> dict[str, str]:
    levels = (f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30))
    return counted('length(flatten(yamldecode(file("bomb.yaml")).a29))') | {
        "bomb.yaml": "a0: &a0 [x]\n" + "".join(levels)
    }


def nested_instances() -> dict[str, str]:
    call = 'module "inner" {\n  source = "./inner"\n  count  = 9000\n}\n'
    resource = 'resource "null_resource" "this" {\n  count    = 9000\n  triggers = { n = count.index }\n}\n'
    return {"main.tf": call, "inner/main.tf": resource}


EXTREMES: dict[str, Callable[[], dict[str, str]]] = {
    "100 MB file": lambda: {"main.tf": "# padding\n" * 10_000_000},
    "largest file": lambda: counted("1", f"v = [{'[1],' * 1_040_000}]"),
    "10,000 brackets": lambda: counted("[" * 10_000 + "]" * 10_000),
    "5,000 locals": lambda: counted("local.v0", *(f"v{n} = local.v{n + 1}" for n in range(5000)), "v5000 = 1"),
    "huge count": lambda: counted("1000000000"),
    "counts inside counts": nested_instances,
    "doubled list": lambda: doubled("[1]", "concat(X, X)"),
    "doubled nesting": lambda: doubled("[1]", "[X, X]"),
    "doubled string": lambda: doubled('"x"', '"${X}${X}"'),
    "squared number": lambda: doubled("7", "X * X"),
    "loops inside loops": lambda: counted(
        "length([for a in local.n : [for b in local.n : [for c in local.n : 1 if false]]])", "n = range(1000)"
    ),
    "many long loops": lambda: counted(
        "1", "n = range(999)", *(f"v{n} = [for a in local.n : [for b in local.n : a + b]]" for n in range(500))
    ),
    "huge product": lambda: counted("length(setproduct(local.n, local.n, local.n))", "n = range(1000)"),
    "module tree": module_tree,
    "backtracking regex": lambda: counted(f'length(regexall("^(a+)+(a|aa)+$", "{"a" * 5000}!"))'),
    "alias bomb": alias_bomb,
    "link loop": lambda: counted('length(fileset(".", "**")) + length(file("loop.tf"))'),
    "endless file": lambda: counted('length(file("/dev/zero")) + length(file("zero"))'),
}


def lay_out(name: str, folder: Path) -> Path:
    write(folder, {"faulty/main.tf": FAULTY} | {f"extreme/{path}": text for path, text in EXTREMES[name]().items()})
    links = {
        "link loop": {"loop.tf": "loop.tf", "here": "."},
        "endless file": {"zero": "/dev/zero", "zero.tf": "/dev/zero"},
    }
    for link, target in links.get(name, {}).items():
        (folder / "extreme" / link).symlink_to(target)
    return folder


def main() -> None:
    for name in sys.argv[1:] or EXTREMES:
        # A child inherits its parent's peak of memory, so the large texts are made in another process.
        with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor(1) as elsewhere:
            folder = elsewhere.submit(lay_out, name, Path(scratch)).result()
            print(f"{name}: {cost(OURS, folder)}", flush=True)
            done = subprocess.run(OURS, cwd=folder, capture_output=True, text=True)
            assert "faulty/main.tf:4" in done.stdout, done.stdout
            print("".join(f"    {line[:150]}\n" for line in done.stderr.splitlines()[:2]), end="")


if __name__ == "__main__":
    main()
