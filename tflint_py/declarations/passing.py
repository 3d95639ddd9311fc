"""What the modules of one root must agree on: the providers that they pass, and the versions that they require."""

from __future__ import annotations

from collections.abc import Iterator

from tflint_py.declarations.forms import Faults, fault
from tflint_py.declarations.providers import provider_fault
from tflint_py.declarations.settings import required_versions
from tflint_py.model.blocks import passed_providers, provider_name
from tflint_py.model.diagnostic import Diagnostic
from tflint_py.model.features import Features
from tflint_py.model.module import Module
from tflint_py.model.tree import ModuleTree
from tflint_py.sources.versions import can_be_met
from tflint_py.suggest import did_you_mean
from tflint_py.syntax.nodes import Block
from tflint_py.syntax.source import Span


def check_tree(tree: ModuleTree, has: Features, may_be_library: bool, has_unseen_code: bool) -> Faults:
    """A library's caller may pass it any provider, and code in the root that we cannot see may declare any."""
    if not has.hcl2:
        return
    if not may_be_library:
        yield from () if has_unseen_code else _undeclared_aliases(tree.root, None, has)
        for output in tree.root.outputs.values() if has.root_deprecations_refused else ():
            if notice := output.arguments.get("deprecated"):
                yield fault(notice, "an output of a root cannot be deprecated")
    for caller, call, callee in tree.calls():
        if not (callee and callee.is_complete and caller.is_complete):
            continue
        yield from _undeclared_aliases(callee, call, has)
        if has.module_repetition:
            yield from _repeated_providers(tree, call, callee)
        if has.configuration_aliases and not (has_unseen_code and caller is tree.root):
            yield from _passed(caller, call, callee)
    yield from _conflicts(tree, has)


def _undeclared_aliases(module: Module, call: Block | None, has: Features) -> Faults:
    declared = {*module.providers, *module.configuration_aliases, *(dict(passed_providers(call)) if call else ())}
    # The engine finds a configuration by its provider and alias. In a call, the inner name may give the provider.
    named = [("", expr) for block in module.resources.values() if (expr := block.expr("provider"))]
    named += (pair for each in module.calls.values() for pair in dict(passed_providers(each)).items())
    known = {(module.provider_source(each.partition(".")[0]), each.partition(".")[2]) for each in declared}
    for inner, expr in named if module.is_complete else ():
        name = provider_name(expr)
        local_name, _, alias = name.partition(".")
        sources = map(module.provider_source, [local_name] + [inner.partition(".")[0]] * (not has.passed_by_outer_name))
        is_reference = alias and "." not in alias and local_name not in ("var", "local")
        if is_reference and known.isdisjoint((source, alias) for source in sources):
            if call:
                found = provider_fault(
                    call, f"module.{call.labels[0]} uses {name}, which this call does not pass in providers"
                )
                yield found._replace(related=((expr, "it is used here"),))
            else:
                yield provider_fault(expr, f"there is no provider configuration {name}{did_you_mean(name, declared)}")


def _configured(module: Module) -> dict[str, Block]:
    """An empty provider block only stands for one that the caller passes."""
    return {
        name: block
        for name, block in module.providers.items()
        if block.blocks or block.arguments.keys() - {"alias", "for_each"}
    }


def _repeated_providers(tree: ModuleTree, call: Block, callee: Module) -> Faults:
    meta = (call.arguments.get(name) for name in ("count", "for_each", "depends_on"))
    argument = next((each for each in meta if each and (each.name != "depends_on" or each.expr.children())), None)
    if argument is None:
        return
    reached = [callee]
    for module in reached:
        if block := next(iter(_configured(module).values()), None):
            message = f"module.{call.labels[0]} configures a provider, so its call cannot have {argument.name}"
            yield provider_fault(argument, message)._replace(related=((block.header, "it is configured here"),))
            return
        below = (tree.first_callee(module, each) for each in module.calls.values())
        reached += (each for each in below if each and each not in reached)


def _passed(caller: Module, call: Block, callee: Module) -> Faults:
    passes, configured, title = dict(passed_providers(call)), _configured(callee), f"module.{call.labels[0]}"
    for name, place in callee.configuration_aliases.items():
        if name not in passes and name not in configured:
            found = provider_fault(call, f"{title} needs the provider {name}: pass it in providers")
            yield found._replace(related=((place, "it is required here"),))
    for name, expr in passes.items():
        # The engine takes the caller's provider of the inner name, if it requires one.
        outer = name if name in caller.required_providers else provider_name(expr).partition(".")[0]
        given, wanted = caller.provider_source(outer), callee.provider_source(name.partition(".")[0])
        if name in configured:
            found = provider_fault(expr, f"{title} configures {name} itself, so it cannot be passed another")
            yield found._replace(related=((configured[name].header, "it is configured here"),))
        elif given != wanted and outer and name:
            yield provider_fault(expr, f"this provider is {given}, but {name} in {title} is {wanted}")


def _conflicts(tree: ModuleTree, has: Features) -> Faults:
    """The later of two constraints that exclude each other is reported, unless it is not the user's."""
    groups: dict[str, list[tuple[str, Span]]] = {}
    for module in reversed(tree.modules):
        for name, constraint, place in module.provider_constraints:
            groups.setdefault(module.provider_source(name), []).append((constraint, place))
        if module.required_versions and not has.required_version_ignored:
            groups.setdefault("the engine", []).extend(required_versions(module))
    for what, found in groups.items():
        if not can_be_met(",".join(dict.fromkeys(constraint for constraint, _ in found))):
            yield from _conflict(what, found)


def _conflict(what: str, found: list[tuple[str, Span]]) -> Iterator[Diagnostic]:
    for at, (constraint, place) in reversed([*enumerate(found)]):
        others = [
            (other, "it conflicts with this") for text, other in found[:at] if not can_be_met(f"{text},{constraint}")
        ]
        if others or not can_be_met(constraint):
            message = f"no version of {what} meets {'this constraint and the others' if others else 'this constraint'}"
            yield (fault if what == "the engine" else provider_fault)(place, message)._replace(related=(*others[:3],))
            return
