import os
import subprocess
import sys

import pytest

from tflint_py import cache_folder
from tflint_py.syntax.tables import load_table

PARSE = """
import sys
from tflint_py.syntax.parse import parse_config
from tflint_py.syntax.source import Source
assert "lark" not in sys.modules
parse_config(Source("main.tf.json", "{}"))
print("lark" in sys.modules)
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TFLINT_PY_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_only_the_first_run_imports_lark(cache):
    runs = [subprocess.check_output([sys.executable, "-c", PARSE], text=True).strip() for _ in range(2)]
    assert runs == ["True", "False"]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-9], lambda data: data.replace(b"pa", b"ap")])
def test_a_corrupt_table_is_rebuilt(cache, damage):
    table = load_table("json/json")
    (path,) = cache.glob("grammars/*")
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    assert len(load_table("json/json")[0]) == len(table[0])
    assert path.read_bytes() != damaged


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache.write_text("a file in the folder's place")
    assert ("pair", 3, "member") in load_table("json/json")[1]


@pytest.mark.parametrize(("platform", "variable"), [("linux", "XDG_CACHE_HOME"), ("win32", "LOCALAPPDATA")])
def test_the_cache_folder_follows_the_platform(monkeypatch, platform, variable):
    monkeypatch.delenv("TFLINT_PY_CACHE_DIR", raising=False)
    monkeypatch.setenv(variable, "base")
    monkeypatch.setattr(sys, "platform", platform)
    assert cache_folder._folder() == os.path.join("base", "tflint-py")
