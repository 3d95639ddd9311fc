from collections.abc import Iterator

from tflint_py.api import Example, Finding, Module, Plan, Rule


class FragileCount(Rule):
    """An input breaks `count` or `for_each` as soon as a caller passes it the id of a new resource.

    For authors of modules whose callers live elsewhere. The module is planned with a new id in each input that could
    take one: a string with no default or an empty one, the elements of a list, set or map of strings, and the
    attributes of an object that are named like ids. An input that is validated against a list, or compared with a
    particular word, is taken for a setting.

    Have the caller pass whether the block is wanted as a separate bool, and take collections as maps with fixed keys.
    """

    id = "fragile-count"
    level = "note"
    preset = None
    bad = [
        Example("""
            variable "kms_key_id" {
              type    = string
              default = null
            }

            resource "null_resource" "grant" {
              count = var.kms_key_id == null ? 0 : 1
            }
        """),
    ]
    good = [
        Example("""
            variable "subnet_ids" {
              type = map(string)
            }

            resource "null_resource" "route" {
              for_each = var.subnet_ids
            }
        """),
    ]

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        for module in plan.modules:
            # Nothing calls a module that has a backend.
            if not module.has_backend:
                yield from self._check(plan.with_new_ids(module), module)

    def _check(self, plan: Plan, module: Module) -> Iterator[Finding]:
        for name in ("count", "for_each"):
            for block in plan.blocks_with(name):
                unknown = block.unknown(name)
                if unknown and (inputs := unknown.new_inputs):
                    message = f"a first plan fails on this {name} if a caller passes a new resource's id in {inputs[0]}"
                    yield self.finding(block.argument(name).expr, message, unknown=unknown)
