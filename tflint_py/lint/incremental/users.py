"""What refers to what in one module.

A call has more nodes than its address, which stands for its instances and all inside them: `module.a=x` is an input,
`module.a>x` is an output, and `module.a>` is anything inside.
"""

from __future__ import annotations

import re

from tflint_py.lint.incremental.digests import is_divisible
from tflint_py.model.module import CALL_META_ARGUMENTS, Module
from tflint_py.model.references import Reference
from tflint_py.syntax.nodes import Block


class Users:
    """A declaration's references are read only once its text has a name that is asked for. Most edits reach few."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._unread = {address: declaration.text for address, declaration in module.declarations.items()}
        self._references: dict[str, list[tuple[str, Reference]]] = {}
        if not is_divisible(module):
            self._read([*self._unread])

    def of(self, node: str) -> set[str]:
        """The nodes that depend on one directly."""
        if "=" in node:
            return {f"{node.partition('=')[0]}>"}
        address, is_part, output = node.partition(">")
        name = output or address.rpartition(".")[2]
        if is_part and not output and self._is_single(address):
            names_no_output = re.compile(rf"{re.escape(name)}(?![\w-]|\.[^\W\d])").search
            self._read([owner for owner, text in self._unread.items() if names_no_output(text)])
        else:
            self._read([owner for owner, text in self._unread.items() if name in text])
        return {self._part_of(*each) for each in self._references.get(node, ())}

    def spread(self, start: frozenset[str]) -> set[str]:
        """These nodes, and all that depend on them."""
        found, pending = {*start}, [*start]
        for node in pending:
            pending += (fresh := self.of(node) - found)
            found |= fresh
        return found

    def _read(self, owners: list[str]) -> None:
        for owner in owners:
            del self._unread[owner]
            for reference in self._module.references(owner):
                self._references.setdefault(address := reference.address, []).append((owner, reference))
                if reference.steps[0] == "module":
                    name = reference.rest[0] if reference.rest and self._is_single(address) else ""
                    output = f"{address}>{name if isinstance(name, str) else ''}"
                    self._references.setdefault(output, []).append((owner, reference))

    def _is_single(self, address: str) -> bool:
        """After a call that has instances, the next name may be a key and not an output."""
        call = self._module.declarations.get(address)
        return isinstance(call, Block) and not (
            call.blocks or "count" in call.arguments or "for_each" in call.arguments
        )

    def _part_of(self, owner: str, reference: Reference) -> str:
        call = self._module.calls.get(owner.removeprefix("module.")) if owner.startswith("module.") else None
        name = call and next((name for name, each in call.arguments.items() if each.contains(reference.node)), None)
        return f"{owner}={name}" if name and name not in CALL_META_ARGUMENTS else owner
