"""Scratch repositories, the command line, and the cases in typed.txt and legacy.txt."""

import contextlib
import io
import os
import re
from pathlib import Path
from typing import NamedTuple

from tflint_py.cli import main

NEW_RESOURCES = "\n".join(f'resource "null_resource" "{name}" {{}}\n' for name in "abc")


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


class Case(NamedTuple):
    files: dict
    lines: list
    since: tuple


def write(folder, files):
    (folder / ".git").mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def read(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(folder).as_posix(): path.read_bytes().decode() for path in sorted(paths)}


def check(folder, *arguments):
    out, err, before = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline=""), io.StringIO(), os.getcwd()
    os.chdir(folder)
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            code = main(["check", *arguments])
    finally:
        os.chdir(before)
    return Outcome(code, out.buffer.getvalue().decode(), err.getvalue())


def fix(folder, *arguments):
    return check(folder, "--fix", "--unsafe-fixes", *arguments)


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
