"""Files that functions read and that are not there."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from functools import partial

from tflint_py.evaluator.bodies import configuration
from tflint_py.evaluator.build_steps import why_it_may_come
from tflint_py.evaluator.instance import ModuleInstance
from tflint_py.evaluator.plan_instance import PlanInstance
from tflint_py.evaluator.validation import UnknownInputs
from tflint_py.evaluator.walk import Assumptions, Walk
from tflint_py.lang.standalone import DiskSite
from tflint_py.model.blocks import provisioning
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind, Unlikely
from tflint_py.model.module import Module
from tflint_py.syntax.nodes import Argument, Block, Literal
from tflint_py.syntax.source import Span
from tflint_py.values.value import Value

_READS_FILE = re.compile(r"file(?:base64|md5|sha\d+|base64sha\d+)?\(")


class _WithFiles(UnknownInputs):
    """Validation as it is for one root, which decides where paths lead."""

    def _path(self, name: str) -> Value:
        return PlanInstance._path(self, name)

    def call_site(self, span: Span) -> DiskSite:
        return PlanInstance.call_site(self, span)


def missing_in_validation(walk: Walk) -> Iterator[Diagnostic]:
    """The engine reads these whether or not their block has instances."""
    for module in walk.deployment.tree.modules if walk.has.hcl2 else ():
        readers = walk.shared.once((module, "reads files"), partial(_readers, module))
        if not readers:
            continue
        instance = _WithFiles(walk.assuming(Assumptions(alone=module)))
        instance.walk.missing_files = walk.missing_files
        for each in readers:
            if isinstance(each, Argument):
                instance.evaluate(each.expr, instance.any_instance)
            else:
                for block in (each, *provisioning(each)):
                    configuration(instance, block, instance.any_instance, ())
        found = (each for each in instance.walk.diagnostics if each.kind is DiagnosticKind.MISSING_FILE)
        yield from {each.place: each for each in found if not each.conditions}.values()


def _readers(module: Module) -> list[Argument | Block]:
    inputs = (argument for call in module.calls.values() for argument in module.inputs(call))
    resources = (block for block in module.resources.values() if block not in module.checked_data)
    declared: list[Argument | Block] = [*module.locals.values(), *inputs, *resources]
    return [each for each in declared if _READS_FILE.search(each.text)]


def judged(root: ModuleInstance, diagnostic: Diagnostic) -> Diagnostic:
    """A missing file's diagnostic, as a note if something may make the file."""
    walk, place = root.walk, diagnostic.place
    paths = sorted(walk.missing_files.get(place, ()))
    if why := next(filter(None, (why_it_may_come(root, path, place) for path in paths)), None):
        return diagnostic._replace(caveat=Unlikely(why))
    if walk.deployment.may_be_library and "path.module" not in place.text:
        return diagnostic._replace(caveat=Unlikely("this module is planned alone, and a caller's folder may have it"))
    if isinstance(place, Literal) and place.text == f'"{place.value}"':
        beside = os.path.join(os.path.dirname(place.source.path), str(place.value))
        if walk.deployment.files.is_inside(beside) and walk.deployment.files.is_file(beside):
            message = f"{diagnostic.message}: it starts at the root's folder, and the file lies beside this module"
            meant = f'"${{path.module}}/{place.text[1:].removeprefix("./")}'
            return diagnostic._replace(message=message, replacement=(place, meant))
    return diagnostic
