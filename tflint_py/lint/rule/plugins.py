"""Loads the users' own rules."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Mapping
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec, spec_from_file_location
from types import ModuleType
from zlib import crc32

from tflint_py.lint.finding import LEVELS
from tflint_py.lint.options import UsageError
from tflint_py.lint.rule.base import Rule
from tflint_py.lint.rule.scan import classes_in, modules_in, presets_of

_ID = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")


def load_plugin(plugin: str, known: list[type[Rule]]) -> list[type[Rule]]:
    """The rules in a folder or file, given by its absolute path, or in a package. `known` are those loaded before."""
    is_path = os.path.isabs(plugin)
    subject = f"plugin {os.path.basename(plugin)}"
    if is_path and not os.path.exists(plugin):
        raise UsageError(f"cannot load {subject}: there is no {plugin}")
    writes_no_bytecode = sys.dont_write_bytecode
    # A hook must leave nothing behind in the repository.
    sys.dont_write_bytecode = writes_no_bytecode or is_path
    try:
        classes = classes_in(modules_in(_import_path(plugin) if is_path else import_module(plugin), deep=True))
    except (Exception, SystemExit) as error:
        raise UsageError(f"cannot load {subject}: {_why(error, plugin)}") from None
    finally:
        sys.dont_write_bytecode = writes_no_bytecode
    # A class without an id is a base for others, unless nothing derives from it.
    rules = [each for each in classes if "id" in vars(each) or not (each.__subclasses__() or each.__name__[0] == "_")]
    if not rules:
        raise UsageError(f"{subject} has no rule: a rule is a subclass of tflint_py.api.Rule that sets `id`")
    taken = {*(rule.id for rule in known), *presets_of([*known, *rules])}
    for rule in rules:
        if mistake := _mistake(rule, taken):
            raise UsageError(f"{subject}: {rule.__name__} {mistake}")
        taken.add(rule.id)
    return rules


def _import_path(path: str) -> ModuleType:
    """Under a name of our own, so that a folder called `rules` or `json` hides nothing."""
    name = f"tflint_py_plugin_{crc32(os.fsencode(path)):08x}"
    if name not in sys.modules:
        code = os.path.join(path, "__init__.py") if os.path.isdir(path) else path
        if os.path.isfile(code):
            spec = spec_from_file_location(name, code)
        else:
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = [path]
        if spec is None:
            raise ImportError("it is neither a folder nor a .py file")
        module = sys.modules[name] = module_from_spec(spec)
        try:
            if spec.loader and spec.origin:
                spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _why(error: BaseException, plugin: str) -> str:
    import traceback

    if isinstance(error, ModuleNotFoundError) and f"{plugin}.".startswith(f"{error.name}."):
        return (
            f"no such package is installed. For a folder write ./{plugin}; "
            "a hook gets a package through `additional_dependencies`"
        )
    if isinstance(error, SyntaxError):
        return f"SyntaxError: {error.msg} ({os.path.basename(error.filename or '')}:{error.lineno})"
    frames = traceback.extract_tb(error.__traceback__)
    home = plugin if os.path.isabs(plugin) else os.sep + plugin.partition(".")[0]
    where = [f" ({os.path.basename(each.filename)}:{each.lineno})" for each in frames if home in each.filename]
    return f"{type(error).__name__}: {error}{''.join(where[-1:])}"


def _mistake(rule: type[Rule], taken: set[str]) -> str | None:
    if "id" not in vars(rule):
        return "has no `id`"
    if not (isinstance(rule.id, str) and _ID.fullmatch(rule.id)):
        return f"has the id {rule.id!r}; an id is lower-case words joined by hyphens"
    if rule.id in taken:
        return f"has the id '{rule.id}', which is taken"
    if rule.level not in LEVELS:
        return f"has the level {rule.level!r}; a level is note, warning or error"
    if not (rule.preset is None or (isinstance(rule.preset, str) and _ID.fullmatch(rule.preset))):
        return f"has the preset {rule.preset!r}; a preset is None, or lower-case words joined by hyphens"
    if rule.check_module is Rule.check_module and rule.check_plan is Rule.check_plan:
        return "checks nothing: give it a check_module or a check_plan method"
    if not isinstance(rule.options, Mapping) or "level" in rule.options:
        return "must have a dict of defaults as `options`, with no key `level`"
    return None
