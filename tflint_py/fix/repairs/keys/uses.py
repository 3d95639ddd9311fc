"""Rewrites what reads the keys of a block's instances, so that it gets the keys that it got before."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from tflint_py.fix.edits import Edit
from tflint_py.fix.repairs.keys.rewrite import ELEMENT
from tflint_py.fix.writer.expressions import replace_expr
from tflint_py.model.blocks import address_of
from tflint_py.model.module import Module
from tflint_py.model.references import Reference, iterator_name, references
from tflint_py.queries.symbolic.tracer import Underivable
from tflint_py.syntax import nodes
from tflint_py.syntax.code import Code

_ANY_ORDER = ("toset", "contains", "sort", "setunion", "setintersection", "setsubtract", "alltrue", "anytrue")
_KEEP_ORDER = ("concat", "compact", "distinct", "flatten", "tolist", "formatlist", "setproduct", "values")


class KeyUses:
    """For `blocks`, which all get the map `elements`. `old_key` is in terms of an element of it.

    With `keeps_order` a list of the instances stays in the order of the old keys, for the sake of what exists.
    """

    def __init__(
        self,
        module: Module,
        blocks: list[nodes.Block],
        elements: str,
        old_key: Code,
        is_packed: bool,
        keeps_order: bool,
    ) -> None:
        self.edits: list[Edit] = []
        self.old_keys: dict[nodes.Block, Code] = {}
        """For each block whose keys change, the old key of an instance in terms of `each`."""
        self.reads_elements = False
        self._module, self._elements, self._old_key, self._is_packed = module, elements, old_key, is_packed
        self._keeps_order = keeps_order
        self._own = blocks
        self._blocks = [*blocks]
        for block in self._blocks:
            self._blocks += [each for each in self._chained_to(block) if each not in self._blocks]
        for block in self._blocks:
            self._inside(block)
            for use in uses_of(module, address_of(block) or ""):
                self._instances(use)

    def _chained_to(self, block: nodes.Block) -> Iterator[nodes.Block]:
        """The blocks that take their keys from its instances."""
        for use in uses_of(self._module, address_of(block) or ""):
            parent, *outer = self._module.ancestors(use)
            keeps_keys = (
                isinstance(parent, nodes.For)
                and parent.collection is use
                and parent.key
                and parent.key.text == parent.key_name
            )
            argument, owner = (outer if keeps_keys else [parent, *outer])[:2]
            if isinstance(argument, nodes.Argument) and argument.name == "for_each" and isinstance(owner, nodes.Block):
                yield from [owner] if address_of(owner) else ()

    def _old_key_of(self, element: str) -> Code:
        return self._old_key._replace(text=self._old_key.text.replace(ELEMENT, element))

    def _old_key_at(self, key: str) -> Code:
        self.reads_elements = True
        return self._old_key_of(f"{self._elements}[{key}]")

    def _inside(self, block: nodes.Block) -> None:
        is_own = block in self._own
        old_key = self.old_keys[block] = self._old_key_of("each.value") if is_own else self._old_key_at("each.key")
        # These take no other key than each.key.
        destroyers = (
            each for each in block.blocks_of("provisioner") if (when := each.expr("when")) and "destroy" in when.text
        )
        fixed = [*destroyers, *filter(None, [block.expr("provider"), block.expr("providers")])]
        if (
            block.source.is_json
            or address_of(block) in self._module.overridden
            or any("each.key" in each.text for each in fixed)
        ):
            raise Underivable
        for reference in (each for each in references(block) if each.root == "each"):
            node, is_key = _head(reference), reference.address == "each.key"
            if not is_key and not is_own:
                continue
            if self._picks_instance(node) and (is_key or self._old_key.text == ELEMENT):
                self.edits += [] if is_key else [Edit.replace(node, "each.key")]
            elif is_key:
                self.edits += replace_expr(self._module, node, old_key)
            elif self._is_packed:
                self.edits.append(Edit.replace(node, "each.value.value"))

    def _picks_instance(self, key: nodes.Expr) -> bool:
        parent = self._module.ancestors(key)[0]
        return (
            isinstance(parent, nodes.Index) and parent.key is key and parent.base.text in map(address_of, self._blocks)
        )

    def _instances(self, use: nodes.Expr) -> None:
        parent, *outer = self._module.ancestors(use)
        arguments = [each.name for each in (parent, *outer) if isinstance(each, nodes.Argument)]
        owner, is_index = [parent, *outer][-2], isinstance(parent, nodes.Index) and parent.base is use
        if isinstance(parent, nodes.Index) and is_index and owner in self._blocks:
            is_same = owner in self._own and self._old_key.text == ELEMENT
            if parent.key.text == "each.key" or (parent.key.text == "each.value" and is_same):
                return
        if arguments[:1] in (["depends_on"], ["replace_triggered_by"], ["from"], ["to"]):
            if is_index:
                raise Underivable
        elif self._keeps_order and self._reads_order(use, parent, outer[0]):
            self._by_old_key(use)
        elif isinstance(parent, nodes.For) and parent.collection is use:
            parts = [each for each in (parent.key, parent.value, parent.condition) if each]
            is_chained = owner in self._blocks and isinstance(outer[0], nodes.Argument) and outer[0].name == "for_each"
            for key in (each.node for part in parts for each in references(part) if each.root == parent.key_name):
                if not ((is_chained and key is parent.key) or self._picks_instance(key)):
                    self.edits += replace_expr(self._module, key, self._old_key_at(key.text))
        elif not (ignores_keys(parent, use) or self._repeats_over_values(parent, outer[0])):
            self._by_old_key(use)

    def _by_old_key(self, use: nodes.Expr) -> None:
        if use.source.is_json:
            raise Underivable
        key = self._old_key_at("key").text
        self.edits.append(Edit.replace(use, f"{{ for key, instance in {use.text} : {key} => instance }}"))

    def _reads_order(self, use: nodes.Expr, parent: nodes.Node, owner: nodes.Node) -> bool:
        is_repeated = isinstance(parent, nodes.Argument) and owner in self._blocks
        makes_map = isinstance(parent, nodes.For) and parent.key is not None and not parent.groups
        return not (is_repeated or makes_map or takes_any_order(self._module, use))

    def _repeats_over_values(self, parent: nodes.Node, block: nodes.Node) -> bool:
        if not (isinstance(parent, nodes.Argument) and parent.name == "for_each" and isinstance(block, nodes.Block)):
            return False
        return block in self._blocks or (block.type == "dynamic" and f"{iterator_name(block)}.key" not in block.text)


def uses_of(module: Module, address: str) -> list[nodes.Expr]:
    """Where a module names one of its declarations, less any attributes after the name."""
    files = (file for file in module.files.values() if address in file.source.text)
    return [_head(each) for file in files for each in references(file) if each.address == address]


def ignores_keys(parent: nodes.Node, use: nodes.Expr) -> bool:
    if isinstance(parent, nodes.For):
        return parent.collection is use and not parent.key_name
    return isinstance(parent, nodes.Call) and parent.name in ("length", "values")


def takes_any_order(module: Module, use: nodes.Expr) -> bool:
    """The values of a map come in the order of their keys, which a list need not have had."""
    inner: nodes.Node = use
    for node in module.ancestors(use):
        if isinstance(node, nodes.For) and node.collection is inner:
            if node.key_name or node.groups or node.key:
                return not (node.key_name or node.groups)
        elif isinstance(node, nodes.Call) and node.name not in _KEEP_ORDER:
            return node.name in (*_ANY_ORDER, "length")
        elif not isinstance(node, (nodes.Call, nodes.Parens, nodes.Conditional, nodes.Splat)):
            return False
        inner = node
    return False


def is_inside(node: nodes.Node, edits: Iterable[Edit]) -> bool:
    return any(each.path == node.source.path and each.start <= node.start and node.end <= each.end for each in edits)


def _head(reference: Reference) -> nodes.Expr:
    node = reference.node
    for _ in reference.rest:
        assert isinstance(node, (nodes.GetAttr, nodes.Index))
        node = node.base
    return node
