from collections.abc import Iterator

from tflint_py.api import DiagnosticKind, Example, Features, Finding, Module, Plan, did_you_mean, nodes

from ._base.diagnostic import DiagnosticRule

_SERVER = """
    variable "size" {
      type = number
    }
"""


class InvalidModuleCall(DiagnosticRule):
    """A module call does not fit the module.

    A required variable is left out, an argument names no variable, a value does not convert to its variable's type, or
    a local `source` is not there. The `source` is not an address, or cannot be known before the plan; the `version` is
    not a constraint, or the module is not from a registry. A value in a variable file that does not convert is reported
    here too.
    """

    id = "invalid-module-call"
    kind = DiagnosticKind.MODULE_CALL
    engine_errors = (
        "Invalid value for input variable",
        "Invalid value for module argument",
        "Unreadable module directory",
        "Invalid module source address",
        "Required variable not set",
        "Unsupported argument ... in module",
        "Missing required argument ... in module",
    )
    bad = [
        Example(
            {
                "main.tf": """
                    module "server" {
                      source = "./server"
                      size   = "large"
                    }
                """,
                "server/main.tf": _SERVER,
            }
        ),
    ]
    good = [
        Example(
            {
                "main.tf": """
                    module "server" {
                      source = "./server"
                      size   = 3
                    }
                """,
                "server/main.tf": _SERVER,
            }
        ),
    ]

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        yield from super().check_plan(plan)
        unfollowed = {each.block for each in plan.unfollowed_calls()}
        for caller, call, callee in plan.calls():
            if callee is None and caller.local_folder(call) and call not in unfollowed:
                source = call.arguments["source"].expr
                related = [(call.header, "it is called here")]
                yield self.finding(source, f"there is no module folder at {source.text}", related=related)
            # A build step may fill an empty folder.
            elif callee and callee.files and callee.is_complete and caller.is_complete:
                yield from self._check_arguments(caller, call, callee, plan.target.has)

    def _check_arguments(self, caller: Module, call: nodes.Block, callee: Module, has: Features) -> Iterator[Finding]:
        escaped = [name for block in call.blocks_of("_") for name in block.arguments]
        given = {*call.arguments, *escaped, *(block.type for block in call.blocks)}
        for argument in callee.inputs(call):
            is_meta = argument.name == "ignore_nested_deprecations" and has.nested_deprecations
            if (
                not (argument.name in callee.variables or is_meta)
                and f"module.{call.labels[0]}" not in caller.overridden
            ):
                hint = did_you_mean(argument.name, callee.variables.keys() - given)
                yield self.finding(argument, f'module.{call.labels[0]} has no variable "{argument.name}"{hint}')
        missing = [
            variable
            for name, variable in callee.variables.items()
            if name not in given and "default" not in variable.arguments and not variable.blocks_of("default")
        ]
        if missing:
            names = ", ".join(variable.labels[0] for variable in missing)
            related = [(variable.header, f"{variable.labels[0]} has no default") for variable in missing]
            yield self.finding(call.header, f"module.{call.labels[0]} needs a value for {names}", related=related)
