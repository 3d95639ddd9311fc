from collections.abc import Iterator

from tflint_py.api import Example, Finding, Module, Plan, Rule


class DependencyCycle(Rule):
    """Declarations depend on each other in a circle.

    Every reference is a dependency, even in a branch that is not taken or in a block with no instances. Two modules
    may feed each other as long as no single output needs itself, but a reference to a whole module, a splat of it or a
    `depends_on` waits for all that is inside. A module that calls itself, directly or not, is reported too.
    """

    id = "dependency-cycle"
    level = "error"
    engine_errors = ("Cycle:", "Self-referential block", "Self-referencing local value", "self reference not allowed")
    bad = [
        Example("""
            locals {
              name = "${local.tags.team}-app"
              tags = { team = "core", name = local.name }
            }
        """),
    ]
    good = [
        Example("""
            locals {
              team = "core"
              name = "${local.team}-app"
              tags = { team = local.team, name = local.name }
            }
        """),
    ]

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        for cycle in plan.cycles():
            trace = [(link.place, f"{link.start} needs {link.end}") for link in cycle]
            yield self.finding(cycle[0].place, f"{cycle[0].start} depends on itself", trace=trace if cycle[1:] else ())
        calls: dict[Module, list[Module]] = {}
        for caller, call, callee in plan.calls():
            if callee:
                calls.setdefault(caller, []).append(callee)
                if _reaches(callee, caller, calls):
                    message = f"module.{call.labels[0]} leads back to the module that calls it, so init never ends"
                    yield self.finding(call.arguments["source"].expr, message)


def _reaches(start: Module, goal: Module, calls: dict[Module, list[Module]]) -> bool:
    found = [start]
    for module in found:
        found += [callee for callee in dict.fromkeys(calls.get(module, ())) if callee not in found]
    return goal in found
