"""Reads the little that finding the roots needs from a folder or a variable file. It is kept between runs."""

from __future__ import annotations

import os
import re
from hashlib import blake2b

from tflint_py.discovery.links import Links, UnitLinks
from tflint_py.model.file_names import UNIT_NAME, config_names, is_config_name, is_variable_name
from tflint_py.model.loader import Loader
from tflint_py.model.module import Module
from tflint_py.syntax.nodes import File
from tflint_py.syntax.source import Source

# Each begins with plain text, which is searched for far faster than one pattern for all.
_MAY_LINK = [
    re.compile(r'source"?\s*[=:]\s*"\.'),
    re.compile(r'backend(?:"\s*:|[ \t]+"|[ \t]+\w+\s*\{)'),
    re.compile(r'cloud"?\s*[{:]'),
    re.compile("required_version"),
]
_VARIABLE = r'(?m)^[ \t]*variable[ \t]+"?([\w-]+)'


def read_links(loader: Loader, folder: str) -> Links:
    names = loader.files.names(folder) or []
    files = _linking_files(loader, folder)
    module = Module(folder, files, [], is_legacy=False)
    unit = _unit_links(loader, folder) if UNIT_NAME in names else None
    seen = ({name: files[name] for name in config_names(names, tofu) if name in files} for tofu in (False, True))
    modules = (module if each == files else Module(folder, each, [], is_legacy=False) for each in seen)
    versions = tuple((*each.required_versions,) for each in modules)
    links = Links(_callees(loader, module), module.has_backend, any(map(is_config_name, names)), unit, versions)
    return links._replace(digest=int(blake2b(ascii((folder, links)).encode(), digest_size=8).hexdigest(), 16))


def declared_variables(loader: Loader, folder: str) -> frozenset[str]:
    """By the text where that is enough, since a parse of every root would cost more than the check of one."""
    found: set[str] = set()
    for name in filter(is_config_name, loader.files.names(folder) or ()):
        path = os.path.join(folder, name)
        if not name.endswith(".json") and isinstance(source := loader.source(path), Source):
            found.update(re.findall(_VARIABLE, source.text))
        elif isinstance(file := loader.config_file(path, legacy=False), File):
            found.update(label for block in file.blocks_of("variable") for label in block.labels)
    return frozenset(found)


def variables_set(loader: Loader, path: str) -> frozenset[str] | None:
    """None if the file cannot be read."""
    trees = (loader.variable_file(path, legacy) for legacy in (False, True))
    return next((frozenset(tree.arguments) for tree in trees if isinstance(tree, File)), None)


def _callees(loader: Loader, module: Module) -> tuple[str, ...]:
    folders = filter(None, map(module.local_folder, [*module.blocks("module"), *module.calls.values()]))
    return tuple(dict.fromkeys(map(loader.files.real, folders)))


def _linking_files(loader: Loader, folder: str) -> dict[str, File]:
    """The files that may hold a local call, a backend or a `required_version`. The others need no parse here."""
    found = {}
    for name in filter(is_config_name, loader.files.names(folder) or ()):
        path = os.path.join(folder, name)
        source = loader.source(path)
        if isinstance(source, Source) and any(pattern.search(source.text) for pattern in _MAY_LINK):
            trees = (loader.config_file(path, legacy) for legacy in (False, True))
            if tree := next((tree for tree in trees if isinstance(tree, File)), None):
                found[name] = tree
    return found


def _unit_links(loader: Loader, folder: str) -> UnitLinks:
    from tflint_py.discovery.terragrunt.unit import plannable_unit
    from tflint_py.discovery.terragrunt.working_folder import Copy, WorkingFolder, local_copy

    tracked = loader.files.track(lambda: plannable_unit(loader, folder))
    unit = tracked.result
    reads = {path for _, path in tracked.dependencies if path.endswith(".hcl") or is_variable_name(path)}
    reads.update(path for path, _ in unit.var_files)
    copy = local_copy(unit, loader.files)
    working = WorkingFolder(loader, unit, copy or Copy(folder))
    trees = {name: working.parsed(name, False) for name in working.added_names() if is_config_name(name)}
    added = Module(
        working.copy.folder, {name: tree for name, tree in trees.items() if isinstance(tree, File)}, [], False
    )
    source = copy.folder if copy and copy.folder != folder else None
    callees = tuple(working.locate(each) or each for each in _callees(loader, added)) if copy else ()
    return UnitLinks(source, callees, (*unit.included,), (*sorted(reads),), (*added.declarations,), unit.is_skipped)
