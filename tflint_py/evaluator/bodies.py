"""The arguments and nested blocks of a resource or provider, with `dynamic` blocks expanded."""

from __future__ import annotations

from tflint_py.evaluator.expansion import Names
from tflint_py.evaluator.instance import Conditions, ModuleInstance
from tflint_py.evaluator.walk import Given
from tflint_py.lang.expressions.loops import pairs, representatives
from tflint_py.model.blocks import RESOURCE_MODES, nested_name
from tflint_py.model.diagnostic import Diagnostic, DiagnosticKind
from tflint_py.model.references import iterator_name
from tflint_py.syntax.nodes import Block
from tflint_py.values.types import DYNAMIC, UNSEEN
from tflint_py.values.unknowns import cause_of, inputs_of
from tflint_py.values.value import HIDDEN, Map, Null, Opaque, Sensitive, Seq, Unknown, Value, kind_of, unmark

META_ARGUMENTS = frozenset({"count", "for_each", "provider", "depends_on"})
META_BLOCKS = frozenset({"lifecycle", "provisioner", "connection"})
META_NAMES = {
    **dict.fromkeys(RESOURCE_MODES, META_ARGUMENTS | META_BLOCKS),
    "connection": frozenset[str](),
    "provider": frozenset({"alias", "version", "for_each", "count", "depends_on", "source", "lifecycle", "locals"}),
    "provisioner": frozenset({"when", "on_failure", "connection", "lifecycle"}),
}
"""What the engine keeps for itself, by the type of the block."""


def configuration(instance: ModuleInstance, block: Block, names: Names, conditions: Conditions) -> dict[str, Value]:
    """What the provider is given. The nested blocks of one type are a sequence of objects."""
    return _body(instance, block, names, conditions, META_NAMES[block.type])


def _body(
    instance: ModuleInstance, block: Block, names: Names, conditions: Conditions, skipped: frozenset[str] = frozenset()
) -> dict[str, Value]:
    items, given = {}, instance.walk.given
    for name, argument in block.arguments.items():
        if name not in skipped:
            value = items[name] = instance.evaluate(argument.expr, names, conditions)
            given.append(Given(argument, value, instance, conditions))
    if not block.blocks:
        return items
    groups: dict[str, list[Value]] = {}
    for nested in block.blocks:
        if nested.type == "_":
            items |= _body(instance, nested, names, conditions)
        elif nested.type == "dynamic" and instance.has.hcl2:
            if nested_name(nested) not in skipped:
                groups.setdefault(nested_name(nested), []).append(_dynamic(instance, nested, names, conditions))
        elif nested.type not in skipped:
            groups.setdefault(nested.type, []).append(Seq([Map(_body(instance, nested, names, conditions))]))
    items |= {name: _concatenated(parts) for name, parts in groups.items()}
    dynamics = {nested_name(each): each for each in block.blocks if each.type == "dynamic"} if groups else {}
    given += (Given(each, items[name], instance, conditions) for name, each in dynamics.items() if name in groups)
    return items


def _dynamic(instance: ModuleInstance, block: Block, names: Names, conditions: Conditions) -> Value:
    expr, contents = block.expr("for_each"), block.blocks_of("content")
    if not expr or not contents:
        return HIDDEN
    collection = instance.evaluate(expr, names, conditions)
    if (
        isinstance(collection, Sensitive)
        and isinstance(collection.value, (Seq, Map))
        and not instance.has.sensitive_dynamic_blocks
    ):
        message = "this release cannot run a dynamic block over a sensitive value; use nonsensitive()"
        instance.report(Diagnostic(DiagnosticKind.SECRET, message, expr), conditions)
    collection = unmark(collection)
    iterator = iterator_name(block)

    def content(key: Value, item: Value, given: Conditions) -> Value:
        instance.walk.expanded.add(contents[0])
        for diagnostic in instance.walk.undefined_references(instance.module).get(contents[0], ()):
            instance.report(diagnostic, given)
        return Map(_body(instance, contents[0], {**names, iterator: Map({"key": key, "value": item})}, given))

    if isinstance(collection, Null) or kind_of(collection) in ("string", "number", "bool"):
        what = "null" if isinstance(collection, Null) else f"a {kind_of(collection)}"
        instance.report(
            Diagnostic(DiagnosticKind.FOR_EACH, f"a dynamic block cannot run over {what}", expr), conditions
        )
        return HIDDEN
    has_elements = f'dynamic "{nested_name(block)}" has elements'
    if isinstance(collection, Unknown):
        # The engine leaves the content's arguments until it has the elements.
        anything = Unknown(DYNAMIC, collection.cause)
        content(anything, anything, (*conditions, has_elements))
        return anything
    if isinstance(collection, Map) and collection.rest is not None:
        collection = HIDDEN
    if isinstance(collection, Opaque):
        given = instance.assuming(conditions, has_elements, collection, expr)
        example = Seq([content(key, item, given) for key, item in representatives(collection)[:1]])
        return Opaque(
            UNSEEN, collection.inputs, collection.suspect if isinstance(collection.suspect, Unknown) else example
        )
    assert isinstance(collection, (Seq, Map))
    return Seq([content(key, item, conditions) for key, item in pairs(collection)])


def _concatenated(parts: list[Value]) -> Value:
    if len(parts) == 1:
        return parts[0]
    if any(isinstance(part, Unknown) for part in parts):
        return Unknown(DYNAMIC, cause_of(*parts))
    known = Seq([item for part in parts if isinstance(part, Seq) for item in part.items])
    if all(isinstance(part, Seq) for part in parts):
        return known
    if known.flags & Unknown.flags:
        # Whatever the other blocks hold, the whole is not known; a sequence with an opaque part says just that.
        return Seq([*known.items, HIDDEN], UNSEEN)
    suspects = (part.suspect for part in parts if isinstance(part, Opaque) and part.suspect is not None)
    return Opaque(UNSEEN, inputs_of(*parts), next(suspects, known))
