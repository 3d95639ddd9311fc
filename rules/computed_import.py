from collections.abc import Iterator

from tflint_py.api import Example, Finding, Plan, Reason

from ._base.computed import ComputedArgument


class ComputedImport(ComputedArgument):
    """An `import` block depends on a value that is known only after apply.

    The engine reads the object to import while it plans, so it must know the block's `id`, `identity` and `for_each`
    by then. What is imported exists already: write its id out, or pass it in a variable.
    """

    id = "computed-import"
    engine_errors = ("Invalid import id argument", 'The import block "id" argument depends on resource attributes')
    bad = [
        Example("""
            resource "null_resource" "seed" {}

            import {
              to = random_string.suffix
              id = null_resource.seed.id
            }

            resource "random_string" "suffix" {
              length = 4
            }
        """),
    ]
    good = [
        Example("""
            import {
              to = random_string.suffix
              id = "abcd"
            }

            resource "random_string" "suffix" {
              length = 4
            }
        """),
    ]

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        for block in plan.blocks("import") if plan.target.has.import_expressions else ():
            for name in ("for_each", "id", "identity"):
                if name in block.block.arguments:
                    yield from self.findings(plan, block, name, f"the {name} of the import is")

    def remedy(self, lost: Reason | None) -> str:
        return "write the id of the existing object as a literal, or pass it in a variable"
