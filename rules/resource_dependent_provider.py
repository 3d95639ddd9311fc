import re
from collections.abc import Iterator
from textwrap import indent

from tflint_py.api import Example, Finding, Fix, Plan, ProviderArgument, Rule, Tier, nodes

_CREDENTIAL = re.compile(r"token|password|secret|(private|client|access|api)_key|credentials")


class ResourceDependentProvider(Rule):
    """A provider is configured from a value that is known only after apply.

    The engine configures providers while it plans, and most take an unknown argument for an unset one. The plan may
    then go through against a default such as localhost. The same happens whenever the resource behind the value is
    replaced or destroyed: the provider loses its settings while it still has objects to read or delete.

    Create the resource in one root, and configure the provider in another from a data source or remote state.

    A provider is reported once, however many of its arguments are unknown.

    It is an error where the plan was measured to need the argument: the `host` of `kubernetes` for a
    `kubernetes_manifest` or a data source that the plan reads, and its `exec` command. Aliases and `providers` maps
    are followed into modules.
    """

    id = "resource-dependent-provider"
    engine_errors = (
        "cannot create REST client: no client config",
        "Kubernetes cluster unreachable",
        "depends on values that cannot be determined until apply",
    )
    bad = [
        Example("""
            resource "aws_eks_cluster" "main" {
              name = "main"
            }

            provider "kubernetes" {
              host = aws_eks_cluster.main.endpoint
            }
        """),
    ]
    good = [
        Example("""
            data "aws_eks_cluster" "main" {
              name = "main"
            }

            provider "kubernetes" {
              host = data.aws_eks_cluster.main.endpoint
            }
        """),
    ]

    def check_plan(self, plan: Plan) -> Iterator[Finding]:
        arguments = [*plan.unknown_provider_arguments()]
        providers = [block for module in plan.modules for block in module.blocks("provider")] if arguments else []
        for argument in arguments:
            block = next((each for each in providers if each.contains(argument.place)), None)
            others = [each for each in arguments if block and block.contains(each.place) and each.name != argument.name]
            unknown, user = argument.computed, argument.needed_by
            doubt = f" {unknown.doubt}" if unknown.doubt else ""
            outcome = f"the provider runs without it on {plan.title}, and whenever its source is replaced or destroyed"
            if user:
                outcome = (
                    f"{plan.title} fails on {user[0]}{f' unless {argument.fallback}' if argument.fallback else ''}"
                )
            yield self.finding(
                argument.place,
                f"{argument.name} of provider {argument.provider} is not known until apply{doubt}, so {outcome}",
                level="error" if user and not argument.fallback else "warning",
                unknown=unknown,
                related=[
                    *([(user[1], "its plan needs the provider")] if user else []),
                    *((each.place, f"{each.name} is not known either") for each in others),
                ],
                group=block,
                fix=_separate_root(plan, [argument, *others]),
            )


def _separate_root(plan: Plan, arguments: list[ProviderArgument]) -> Fix:
    """It is only shown: the resources must be moved from one state to another."""
    title = "move what uses this provider to a root of its own"
    plain = [each for each in arguments if not _CREDENTIAL.search(each.name.rpartition(".")[2])]
    if len(plain) < len(arguments):
        title += ", and read its credentials there with a data source or exec: an output would store them"
    if not plain:
        return Fix(title, Tier.SHOWN)
    provider, name, place, *_ = plain[0]
    *outer, last = name.split(".")
    around = [node for module in plan.modules if isinstance(place, nodes.Node) for node in module.ancestors(place)]
    objects = sum(isinstance(each, nodes.ObjectExpr) for each in around)
    output = re.sub(r"\W+", "_", f"{provider}_{last}")
    setting = f"{last} = data.terraform_remote_state.base.outputs.{output}"
    for depth, block in enumerate(reversed([f'provider "{provider.partition(".")[0]}"', *outer])):
        setting = f"{block}{' =' * (depth < objects)} {{\n{indent(setting, '  ')}\n}}"
    lines = [
        "# in this root",
        f'output "{output}" {{',
        f"  value     = {place.text if place.text.isprintable() else '...'}",
        # The engine refuses an output that shows an attribute which its provider marks.
        "  sensitive = true",
        "}",
        "# in a new root, with all that uses the provider",
        'data "terraform_remote_state" "base" { ... }',
        setting,
    ]
    return Fix(title, Tier.SHOWN, example="\n".join(lines))
