"""What the tests of fixes share, and the cases in typed.txt and legacy.txt."""

import re
from pathlib import Path
from typing import NamedTuple

FIX = ("--fix", "--unsafe-fixes")
NEW_RESOURCES = "\n".join(f'resource "null_resource" "{name}" {{}}\n' for name in "abc")


class Case(NamedTuple):
    files: dict
    lines: list
    since: tuple


def read(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes().decode() for path in sorted(paths)}


def squeezed(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def cases(name):
    found = {}
    for section in re.split(r"^=== ", (Path(__file__).parent / name).read_text(), flags=re.M)[1:]:
        header, _, body = section.partition("\n")
        title, _, since = header.partition(" ")
        parts = ["main.tf", *re.split(r"^--- (.*)\n", re.sub(r"^\+ .*\n", "", body, flags=re.M), flags=re.M)]
        files = {path: text.strip() + "\n" for path, text in zip(parts[::2], parts[1::2], strict=True) if text.strip()}
        found[title] = Case(files, re.findall(r"^\+ (.*)", body, re.M), tuple(map(int, re.findall(r"\d+", since))))
    shared = found.pop("shared").files
    for case in found.values():
        used = "".join(case.files.values())
        case.files.update({path: text for path, text in shared.items() if f'./{path.partition("/")[0]}"' in used})
        case.files["new.tf"] = NEW_RESOURCES
    return found
