import json
import subprocess
import sys
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

import pytest

from tflint_py.cli import main

TOP = Path(__file__).parents[1]
CONFIG = ".tflint-py.yaml"
ZONE = 'resource "null_resource" "zone" {}\n'
COUNT = 'count = null_resource.zone.id != "" ? 1 : 0'
FAULT = f'{ZONE}resource "null_resource" "record" {{\n  {COUNT}\n}}\n'
"""It draws computed-count on line 3."""
CHILD = 'variable "id" {}\nresource "null_resource" "record" {\n  count = var.id != "" ? 1 : 0\n}\n'
"""It draws computed-count on line 3 once a caller passes a new id."""


def call(name, source="./child", comment=""):
    return f'module "{name}" {{\n  source = "{source}"\n  id     = null_resource.zone.id {comment}\n}}\n'


class Done(NamedTuple):
    code: int
    out: str
    err: str


class Repo:
    """A repository that is the working folder, and the command line run in this process."""

    def __init__(self, top, capsys):
        self.top = top
        self._capsys = capsys

    def write(self, files):
        for name, text in files.items():
            (self.top / name).parent.mkdir(parents=True, exist_ok=True)
            (self.top / name).write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())

    def link(self, name, target):
        if sys.platform == "win32":
            pytest.skip("it makes links")
        (self.top / name).parent.mkdir(parents=True, exist_ok=True)
        (self.top / name).symlink_to(target)

    def git(self, *arguments):
        author = ("-c", "user.name=Test", "-c", "user.email=test@example.test", "-c", "commit.gpgsign=false")
        return subprocess.run(
            ["git", *author, *arguments], cwd=self.top, check=True, capture_output=True, text=True
        ).stdout

    def commit(self, files):
        self.write(files)
        for command in (
            "init --quiet --initial-branch=main",
            "add --all",
            "commit --quiet --allow-empty --message=Apply",
        ):
            self.git(*command.split())

    def read(self, name):
        return (self.top / name).read_text(encoding="utf-8")

    def run(self, *arguments):
        return Done(main(arguments), *self._capsys.readouterr())

    def check(self, *arguments):
        return self.run("check", *arguments)

    def findings(self, *arguments):
        done = self.check("--format", "json", *arguments)
        assert done.code in (0, 1), done.err
        return json.loads(done.out)["findings"]

    def found(self, *arguments):
        return [f"{f['path']}:{f['line']} {f['level']} {f['rule']}" for f in self.findings(*arguments)]
