from collections.abc import Iterator

from tflint_py.api import BLOCK_LABELS, DiagnosticKind, Example, Finding, Module, Span, Target, did_you_mean, nodes

from ._base.diagnostic import DiagnosticRule

_CHECK = "condition error_message"
# The arguments and blocks that any release takes. What the target is too old for is unsupported-feature's to report.
_MEMBERS = {
    "lifecycle": "action_trigger create_before_destroy destroy enabled ignore_changes postcondition precondition "
    "prevent_destroy replace_triggered_by",
    "output": "depends_on deprecated description ephemeral precondition sensitive type value",
    "postcondition": _CHECK,
    "precondition": _CHECK,
    "terraform": "backend cloud encryption experiments language provider_meta required_providers required_version "
    "state_store",
    "validation": _CHECK,
    "variable": "const default deprecated description ephemeral nullable sensitive type validation",
}
_REQUIRED = {"module": "source", "output": "value"}
_TYPE_WORDS = ("any", "bool", "list", "map", "number", "object", "optional", "set", "string", "tuple")
_PLAIN_TYPES = ("any", "bool", "number", "string")
_TRANSPARENT = (nodes.TupleExpr, nodes.ObjectExpr, nodes.Template, nodes.Interpolation, nodes.GetAttr, nodes.Index)


class InvalidDeclaration(DiagnosticRule):
    """One of Terraform's own blocks is misspelt or malformed, so the engine refuses the module.

    That is an unknown block or argument, a wrong number of labels, an output with no value, a call with no source,
    `count` beside `for_each`, an unknown type, or a default that is not a constant of the variable's type. An unknown
    name that resembles no known one is a warning, since a release newer than the linter may have it.

    A provider's own arguments are not checked, nor are JSON files and Terraform 0.11.
    """

    id = "invalid-declaration"
    kind = DiagnosticKind.DECLARATION
    bad = [Example('variable "size" { defualt = 3 }'), Example('variable "size" { type = numbr }')]
    good = [Example('variable "size" { default = 3 }')]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        if not target.has.hcl2:
            return
        for name, file in module.files.items():
            if not name.endswith(".json"):
                yield from self._check_file(file)
        # An override file that we could not read may hold what is missing.
        for block in (*module.outputs.values(), *module.calls.values()) if module.is_complete else ():
            if _REQUIRED[block.type] not in block.arguments:
                yield self.finding(block.header, f"this {block.type} block has no {_REQUIRED[block.type]}")

    def _check_file(self, file: nodes.File) -> Iterator[Finding]:
        for name, argument in file.arguments.items():
            yield self.finding(argument, f"{name} must stand inside a block, such as locals, or in a .tfvars file")
        for block in file.blocks:
            if block.type not in BLOCK_LABELS:
                yield self._unknown(block.header, f"there is no {block.type} block", block.type, [*BLOCK_LABELS])
            elif len(block.labels) != BLOCK_LABELS[block.type]:
                labels = ("no label", "one label", "two labels: a type and a name")[BLOCK_LABELS[block.type]]
                yield self.finding(block.header, f"{block.type} takes {labels}")
            else:
                yield from self._check_block(block)

    def _check_block(self, block: nodes.Block) -> Iterator[Finding]:
        yield from self._check_members(block)
        if block.type in ("resource", "data", "ephemeral", "module"):
            if {"count", "for_each"} <= block.arguments.keys():
                yield self.finding(block.arguments["for_each"], "a block may have count or for_each, but not both")
            for lifecycle in block.blocks_of("lifecycle"):
                yield from self._check_members(lifecycle)
        elif block.type == "variable":
            if declared := block.expr("type"):
                yield from (self.finding(place, message) for place, message in _unknown_types(declared))
            if (default := block.expr("default")) and (used := _not_constant(default)):
                yield self.finding(used, "a default can hold no reference or function; use a local")

    def _check_members(self, block: nodes.Block) -> Iterator[Finding]:
        if block.type not in _MEMBERS:
            return
        known = _MEMBERS[block.type].split()
        for name, place in (*block.arguments.items(), *((inner.type, inner.header) for inner in block.blocks)):
            if name not in known:
                yield self._unknown(place, f"{block.type} blocks take no {name}", name, known)
        for inner in block.blocks:
            if inner.type in known:
                yield from self._check_members(inner)

    def _unknown(self, place: Span, message: str, name: str, known: list[str]) -> Finding:
        hint = did_you_mean(name, known, cutoff=0.8)
        return self.finding(place, message + hint, level="error" if hint else "warning")


def _not_constant(default: nodes.Expr) -> nodes.Node | None:
    """Operators are passed over, since the engine forgives a branch that is not taken."""
    pending: list[nodes.Node] = [default]
    for node in pending:
        if isinstance(node, (nodes.Name, nodes.Call)):
            return node
        if isinstance(node, _TRANSPARENT):
            pending += node.children()
    return None


def _unknown_types(declared: nodes.Expr) -> Iterator[tuple[Span, str]]:
    """`list` and `map` may stand alone only as a whole type."""
    pending = [] if declared.text in ("list", "map") else [declared]
    for node in pending:
        if isinstance(node, (nodes.Name, nodes.Call)) and node.name not in _TYPE_WORDS:
            yield node, f"there is no type {node.name}{did_you_mean(node.name, _TYPE_WORDS)}"
        elif isinstance(node, nodes.Name) and node.name not in _PLAIN_TYPES:
            yield node, f"{node.name} needs the type of what it holds, as in {node.name}(...)"
        elif isinstance(node, nodes.Call):
            pending += node.arguments[:1]
        elif isinstance(node, nodes.TupleExpr):
            pending += node.items
        elif isinstance(node, nodes.ObjectExpr):
            pending += (value for _, value in node.items)
