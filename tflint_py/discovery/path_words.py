"""What the words of a path say about a variable file or a folder."""

from __future__ import annotations

import os
import re

from tflint_py.model.paths import relative

CONTAINERS = frozenset(
    [
        "auto",
        "conf",
        "config",
        "configs",
        "configuration",
        "configurations",
        "env",
        "environment",
        "environments",
        "envs",
        "inputs",
        "json",
        "params",
        "parameters",
        "settings",
        "stages",
        "terraform",
        "tf",
        "tfvars",
        "values",
        "var",
        "variables",
        "vars",
        "workspace",
        "workspaces",
    ]
)
"""They say that a path holds variables, and not whose."""
SECRET = frozenset(["credentials", "enc", "encrypted", "secret", "secrets", "sensitive", "sops"])
COMMON = SECRET | frozenset(
    ["all", "base", "common", "default", "defaults", "general", "global", "globals", "main", "shared"]
)
SAMPLES = frozenset(
    [
        "dist",
        "doc",
        "docs",
        "example",
        "examples",
        "fixture",
        "fixtures",
        "sample",
        "samples",
        "skel",
        "skeleton",
        "snippet",
        "snippets",
        "template",
        "templates",
        "testdata",
        "tests",
        "tmpl",
        "tpl",
    ]
)
_ENVIRONMENT = (
    r"(dev(elop(ment)?)?|test(ing)?|tst|qa|uat|sit|int(egration)?|sta?g(e|ing)?|(pre|non)?pro?d(uction)?|live|sandbox"
    r"|sbx|demo|perf|acc(eptance)?|dr|local|blue|green|(north|south|east|west|central)\w*|us|eu|ap|uk|europe|asia)\d*"
)


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def is_environment(word: str) -> bool:
    return bool(re.fullmatch(_ENVIRONMENT, word))


def stem(path: str) -> str:
    return os.path.basename(path).removesuffix(".json").removesuffix(".tfvars")


def own_parts(path: str, root: str) -> list[str]:
    """The folders and stem of a variable file, less the folders that it shares with a root."""
    folders = relative(os.path.dirname(path), root).split("/")
    return [*(name for name in folders if name not in (".", "..")), stem(path)]
