"""Lists each public name of `tflint_py.api` and each member of its classes, with its signature and documentation."""

import ast
import inspect
import sys
import textwrap
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from types import ModuleType
from typing import NamedTuple

from tflint_py import api


class Entry(NamedTuple):
    name: str
    signature: str
    documentation: str
    is_deprecated: bool = False
    members: tuple["Entry", ...] = ()


def entries(module: ModuleType = api) -> Iterator[Entry]:
    """A module among the names is one entry, with no members."""
    for name in module.__all__:
        value = getattr(module, name)
        if isinstance(value, ModuleType):
            yield Entry(name, "", inspect.getdoc(value) or "")
        elif inspect.isclass(value) and value.__name__ == name:
            yield _class(value)
        else:
            yield _definition(module, name)


def _class(cls: type) -> Entry:
    ours = [each for each in reversed(cls.__mro__) if each.__module__.startswith("tflint_py")]
    # What a public base has is listed under that base.
    own = [each for each in ours if each is cls or each.__name__.startswith("_")]
    members = {entry.name: entry for each in own for entry in _declared(_body(each)) if not entry.name.startswith("_")}
    bases = ", ".join(each.__name__ for each in cls.__bases__ if each in ours and each not in own)
    [definition] = ast.parse(textwrap.dedent(inspect.getsource(cls))).body
    assert isinstance(definition, ast.ClassDef)
    text = ast.get_docstring(definition) or ""
    return Entry(cls.__name__, bases and f"({bases})", text, text.startswith("Deprecated"), (*members.values(),))


def _body(cls: type) -> list[ast.stmt]:
    found = (each for each in _tree(cls.__module__).body if isinstance(each, ast.ClassDef))
    return next(each.body for each in found if each.name == cls.__name__)


def _definition(module: ModuleType, name: str) -> Entry:
    """A function or a constant, followed through the imports to where it is defined."""
    body = _tree(module.__name__).body
    for statement in body:
        for alias in statement.names if isinstance(statement, ast.ImportFrom) else ():
            if (alias.asname or alias.name) == name and isinstance(statement, ast.ImportFrom):
                return _definition(sys.modules[statement.module or ""], alias.name)._replace(name=name)
    return next((each for each in _declared(body) if each.name == name), Entry(name, "", ""))


@cache
def _tree(module: str) -> ast.Module:
    return ast.parse(inspect.getsource(sys.modules[module]))


def _declared(body: list[ast.stmt]) -> Iterator[Entry]:
    for statement, following in pairwise([*body, ast.Pass()]):
        text = ""
        if isinstance(following, ast.Expr) and isinstance(following.value, ast.Constant):
            text = inspect.cleandoc(str(following.value.value))
        if isinstance(statement, ast.FunctionDef):
            yield _function(statement)
        elif isinstance(statement, ast.AnnAssign):
            yield Entry(ast.unparse(statement.target), f": {ast.unparse(statement.annotation)}", text)
        elif isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == "__slots__":
            yield from (Entry(slot, "", "") for slot in ast.literal_eval(statement.value))
        elif isinstance(statement, ast.Assign) and isinstance(name := statement.targets[0], ast.Name):
            yield Entry(name.id, "", text, text.startswith("Deprecated"))


def _function(function: ast.FunctionDef) -> Entry:
    decorators = [*map(ast.unparse, function.decorator_list)]
    returns = ast.unparse(function.returns) if function.returns else "None"
    arguments = ast.unparse(function.args).removeprefix("self").removeprefix("cls").removeprefix(", ")
    is_property = any(each.endswith("property") for each in decorators)
    signature = f": {returns}" if is_property else f"({arguments}) -> {returns}"
    for decorator in function.decorator_list:
        if isinstance(decorator, ast.Call) and ast.unparse(decorator.func) == "deprecated":
            return Entry(function.name, signature, f"Deprecated. {ast.literal_eval(decorator.args[0])}", True)
    return Entry(function.name, signature, ast.get_docstring(function) or "")
