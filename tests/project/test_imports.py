"""import-linter compares siblings, so it would miss a circle through a package's `__init__.py`."""

import ast
from graphlib import TopologicalSorter

from tests.repo import TOP


def test_no_files_import_each_other_in_a_circle():
    paths = (TOP / "tflint_py").rglob("*.py")
    files = {".".join(path.relative_to(TOP).with_suffix("").parts).removesuffix(".__init__"): path for path in paths}
    graph = {
        name: {
            whole if (whole := f"{node.module}.{alias.name}") in files else node.module
            for node in ast.walk(ast.parse(path.read_bytes()))
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        }
        for name, path in files.items()
    }
    assert {*TopologicalSorter(graph).static_order()} >= {*files}
