from collections.abc import Iterator

from tflint_py.api import Example, Finding, Module, Rule, Target, nodes

from ._blocks import settings
from ._expressions import with_parents

_CODE = """
    terraform {
      required_version = "%s"

      backend "remote" {}
    }

    locals {
      name = "app-${terraform.workspace}"
    }
"""


class WorkspaceRemote(Rule):
    """`terraform.workspace` is used with the `remote` backend, and `required_version` allows Terraform 1.0.

    In a remote run of Terraform 1.0 its value is `default`, whichever workspace runs. Require 1.1 or later, or pass
    the name in a variable. Turn the rule off if the backend only stores state and the runs are local.
    """

    id = "workspace-remote"
    preset = "hygiene"
    bad = [Example(_CODE % ">= 1.0")]
    good = [Example(_CODE % ">= 1.1")]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        is_remote = any(backend.labels == ["remote"] for backend in settings(module, "backend")[-1:])
        releases = target.allowed_by(module.required_versions) if is_remote and module.required_versions else []
        if any(each.has.stable_language and not each.has.remote_workspace_name for each in releases):
            for node, _ in with_parents(module, nodes.GetAttr):
                if node.name == "workspace" and isinstance(node.base, nodes.Name) and node.base.name == "terraform":
                    advice = ["require Terraform 1.1 or later, or pass the name in a variable"]
                    yield self.finding(node, 'this is always "default" in a remote run of Terraform 1.0', advice=advice)
