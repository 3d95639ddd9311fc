import re
from collections.abc import Iterator
from typing import cast

from tflint_py.api import Example, Finding, Module, Rule, Target

from ._sources import checkouts

_USUAL_BRANCHES = ("default", "develop", "main", "master")
_VERSION = re.compile(r"v?[0-9]+(\.[0-9]+){0,2}(-[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?(\+[0-9A-Za-z-]+(\.[0-9A-Za-z-]+)*)?")


class ModulePinnedSource(Rule):
    """A module comes from Git or Mercurial with no revision, or from a default branch.

    Each `terraform init` may then bring other code. Name a tag or a commit with `?ref=`, or `?rev=` for Mercurial.

    With `style: semver` the revision must be a version such as `v1.2.0`. `default_branches` names more branches to
    refuse besides `default`, `develop`, `main` and `master`.
    """

    id = "module-pinned-source"
    preset = "hygiene"
    options = {"style": "flexible", "default_branches": []}
    choices = {"style": ("flexible", "semver")}
    bad = [
        Example('module "net" { source = "git::https://example.com/net.git" }'),
        Example('module "net" { source = "git::https://example.com/net.git?ref=main" }'),
        Example('module "net" { source = "git::https://example.com/net.git?ref=next" }', options={"style": "semver"}),
    ]
    good = [Example('module "net" { source = "git::https://example.com/net.git?ref=v1.2.0" }')]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        branches = [*_USUAL_BRANCHES, *cast("list[str]", self.options["default_branches"])]
        for call, source, system, query in checkouts(module):
            revision = query.get("ref") or query.get("rev")
            if not revision:
                parameter = "ref" if system == "git" else "rev"
                yield self.finding(source, f"{call} is not pinned: its source has no ?{parameter}=")
            elif revision in branches:
                yield self.finding(source, f"{call} follows the default branch {revision}")
            elif self.options["style"] == "semver" and not _VERSION.fullmatch(revision):
                yield self.finding(source, f"{call} is pinned to {revision}, which is not a version")
