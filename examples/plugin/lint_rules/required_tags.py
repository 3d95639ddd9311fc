from collections.abc import Iterator

from tflint_py.api import Example, Finding, Map, Plan, Rule


class RequiredTags(Rule):
    """A resource's `tags` lack one that the team requires.

    The tags are evaluated, so they may come from locals, `merge` or a module's caller.
    """

    id = "required-tags"
    options = {"tags": ["owner"]}
    bad = [Example('resource "aws_vpc" "main" { tags = merge({ a = 1 }, { b = 2 }) }')]
    good = [Example('resource "aws_vpc" "main" { tags = merge({ a = 1 }, { owner = "platform" }) }')]

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        for block in plan.blocks_with("tags"):
            for tags in block.values("tags"):
                # Anything but a Map is a value that we cannot see, such as a required variable.
                if block.block.type == "resource" and isinstance(tags, Map):
                    missing = [name for name in self.options["tags"] if name not in tags.items]
                    if missing:
                        place, message = block.argument("tags").expr, f"the tags lack {', '.join(missing)}"
                        yield self.finding(place, message, callers=block.callers, address=block.address)
