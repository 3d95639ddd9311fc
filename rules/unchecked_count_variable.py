import re
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from tflint_py.api import Example, Finding, Fix, Module, Plan, Rule, Tier, as_reference, nodes, references, repairs

from ._analysis.variables import variables_behind

_COUNT_NAME = re.compile(r"(?:(?:number_of|num|count_of|count)_(?P<after>.+)|(?P<before>.+?)_(?:count|length|len|num))")
# Only the fix depends on the root, so roots share what is found in a module.
_FOUND: WeakKeyDictionary[Module, list[tuple[nodes.Expr, str, str]]] = WeakKeyDictionary()


class UncheckedCountVariable(Rule):
    """A variable stands in for the length of a list, and nothing asserts that the two agree.

    A variable such as `subnet_ids_count` lets `count` be known while the list is not. If a caller then adds to the list
    and forgets the number, the new element is silently left out; with too high a number, `element()` wraps around.

    It is reported where `count` uses a variable that is named after the list which the block indexes with
    `count.index`. Any condition or call that relates the variable to the list's length counts as an assertion.

    The fix adds one. It is unsafe, since a caller whose number differs on purpose then fails.
    """

    id = "unchecked-count-variable"
    bad = [
        Example(
            """
            variable "topic_arns" {
              type = list(string)
            }

            variable "topic_arns_count" {
              type = number
            }

            resource "null_resource" "subscription" {
              count    = var.topic_arns_count
              triggers = { arn = element(var.topic_arns, count.index) }
            }
        """,
            fixed="""
            variable "topic_arns" {
              type = list(string)
            }

            variable "topic_arns_count" {
              type = number

              validation {
                condition     = var.topic_arns_count == length(var.topic_arns)
                error_message = "The value of topic_arns_count must equal the length of topic_arns."
              }
            }

            resource "null_resource" "subscription" {
              count    = var.topic_arns_count
              triggers = { arn = element(var.topic_arns, count.index) }
            }
        """,
        ),
    ]
    good = [
        Example("""
            variable "zones" {
              type = list(string)
            }

            variable "node_count" {
              type = number
            }

            resource "null_resource" "node" {
              count    = var.node_count
              triggers = { zone = element(var.zones, count.index) }
            }
        """),
    ]

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        for module in plan.own_modules:
            if module not in _FOUND:
                _FOUND[module] = _unchecked(module)
            for count, number, name in _FOUND[module]:
                message = f"nothing asserts that var.{number} equals the length of var.{name}"
                yield self.finding(count, message, fix=_assertion(module, plan, number, name))


def _unchecked(module: Module) -> list[tuple[nodes.Expr, str, str]]:
    """Each count, with its variable and its list."""
    found = []
    for block in (*module.resources.values(), *module.calls.values()):
        count = block.expr("count")
        for number in _variables(count) if count else ():
            match = _COUNT_NAME.fullmatch(number)
            stem = match and _singular(match["after"] or match["before"])
            for name in _indexed_lists(block) if stem else ():
                if count and _is_named(name, stem) and not _is_asserted(module, number, name):
                    found.append((count, number, name))
    return found


def _assertion(module: Module, plan: Plan, number: str, name: str) -> Fix | None:
    if number not in module.variables or name not in module.variables:
        return None
    return Fix("assert that they are equal", Tier.UNSAFE, repairs.assert_length(plan, module, number, name))


def _variables(node: nodes.Node) -> list[str]:
    return [reference.address[4:] for reference in references(node) if reference.root == "var"]


def _singular(name: str) -> str:
    return re.sub(r"(_list|ies|y|(?<=[sxh])es|s)$", "", name.removesuffix("ss"))


def _is_named(name: str, stem: str | None) -> bool:
    """`subnet_count` is named after `subnets` and `subnet_ids`."""
    return stem in (_singular(name), _singular(re.sub(r"_(ids|arns|names)$", "", name)))


def _indexed_lists(block: nodes.Block) -> Iterator[str]:
    for node in block.walk():
        if isinstance(node, nodes.Index):
            collection, key = node.base, node.key
        elif isinstance(node, nodes.Call) and node.name == "element" and len(node.arguments) == 2:
            collection, key = node.arguments
        else:
            continue
        index = as_reference(nodes.unwrap(key))
        if index and index.address == "count.index":
            yield from _variables(collection)[:1]


def _is_asserted(module: Module, number: str, name: str) -> bool:
    """Whether some comparison or call brings the number and the list's length together."""
    for declaration in (*module.declarations.values(), *module.blocks("check")):
        pending: list[nodes.Node] = [declaration]
        while pending:
            node = pending.pop()
            relates = isinstance(node, nodes.Call) or (isinstance(node, nodes.Binary) and node.operator in ("==", "!="))
            if relates and number in _variables(node) and _measures(module, node, name):
                return True
            if f"var.{number}" in node.text:
                pending += node.children()
    return False


def _measures(module: Module, node: nodes.Node, name: str) -> bool:
    calls = (each for each in node.walk() if isinstance(each, nodes.Call) and each.name == "length")
    return name in variables_behind(module, *calls)
