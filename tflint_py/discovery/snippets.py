"""Folders whose files are examples or fixtures by themselves, and were never meant to be one module."""

from __future__ import annotations

from tflint_py.discovery.path_words import SAMPLES, words
from tflint_py.evaluator.deployment import Deployment
from tflint_py.model.module import Module
from tflint_py.model.paths import relative
from tflint_py.model.references import CONTEXT_NAMES
from tflint_py.suggest import did_you_mean

_NEVER_RUN = frozenset({"fixture", "fixtures", "mixins", "snippet", "snippets", "template", "templates", "testdata"})


def holds_snippets(deployment: Deployment) -> bool:
    """A real module with a mistake in it must not pass for one, so its layout has to be unusual too."""
    module = deployment.tree.root
    if not deployment.may_be_library:
        return False
    place = {*words(relative(module.folder, deployment.files.top))}
    is_usual = any(name.partition(".")[0] in ("main", "variables") for name in module.files)
    if is_usual and (_NEVER_RUN.isdisjoint(place) or module.variables):
        return False
    partial, has_links = _partial_files(module)
    if is_usual or not place.isdisjoint(SAMPLES | _NEVER_RUN | {"test"}):
        return bool(partial or module.diagnostics)
    return len(partial) > 1 and not has_links


def _partial_files(module: Module) -> tuple[set[str], bool]:
    """The files that lack or repeat a declaration, and whether any file uses what another declares."""
    pairs = [(each.first.source.path, each.second.source.path) for each in module.duplicates]
    partial = {path for pair in pairs if pair[0] != pair[1] for path in pair}
    has_links = False
    for address, declared in module.declarations.items():
        for reference in module.references(address):
            if other := module.declarations.get(reference.address):
                has_links |= other.source is not declared.source
            elif reference.root not in CONTEXT_NAMES and not did_you_mean(reference.address, module.declarations, 0.85):
                partial.add(declared.source.path)
    return partial, has_links
