import re
from collections.abc import Iterator

from tflint_py.api import Example, Finding, Module, Rule, Target, text_of

from ._blocks import head, is_blank

_REGISTRY_ADDRESS = re.compile(
    r"""
    (?!github\.com/|bitbucket\.org/)
    ([\w-]+(\.[\w-]+)+(:[0-9]+)?/)?              # host
    ([0-9A-Za-z]([\w-]*[0-9A-Za-z])?/){2}        # namespace and name
    [0-9a-z]+                                    # system
    (//[^?]*)?                                   # subfolder
    """,
    re.VERBOSE,
)
_EXACT = re.compile(r"\s*=?\s*[0-9]+\.[0-9]+\.[0-9]+([-+][\w.+-]+)?\s*")


class ModuleVersion(Rule):
    """A module comes from a registry, and the call has no `version`.

    `terraform init` then takes the newest release, even a new major one: the lock file covers only providers. With
    `exact: true` the constraint must name one release, such as `5.1.0`.
    """

    id = "module-version"
    preset = "hygiene"
    options = {"exact": False}
    bad = [
        Example('module "net" { source = "acme/net/aws" }'),
        Example(
            """
            module "net" {
              source  = "acme/net/aws"
              version = "~> 5.1"
            }
            """,
            options={"exact": True},
        ),
    ]
    good = [
        Example("""
            module "net" {
              source  = "acme/net/aws"
              version = "~> 5.1"
            }
        """),
    ]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        for name, call in module.calls.items():
            if not _REGISTRY_ADDRESS.fullmatch(text_of(call, "source") or ""):
                continue
            if is_blank(call.expr("version")):
                yield self.finding(head(call), f"module.{name} comes from a registry and has no version")
            elif self.options["exact"] and (version := text_of(call, "version")) and not _EXACT.fullmatch(version):
                yield self.finding(call.arguments["version"], f"the version of module.{name} is not one exact release")
