import re
from collections.abc import Iterator

from tflint_py.api import Edit, Example, Finding, Fix, Module, Rule, Target, Tier, nodes

from ._sources import checkouts

_COMMIT = re.compile(r"[0-9a-fA-F]{4,64}")


class ModuleShallowClone(Rule):
    """A module is pinned to a Git tag or branch, and its source lacks `depth=1`.

    Without it, `terraform init` fetches the repository's whole history. A revision that looks like a commit id is left
    alone, since Git makes a shallow clone only of a name. After the fix, run `terraform init` again.
    """

    id = "module-shallow-clone"
    preset = "hygiene"
    bad = [
        Example(
            'module "net" { source = "git::https://example.com/net.git?ref=v1.2.0" }',
            fixed='module "net" { source = "git::https://example.com/net.git?depth=1&ref=v1.2.0" }',
        ),
    ]
    good = [
        Example('module "net" { source = "git::https://example.com/net.git?ref=v1.2.0&depth=1" }'),
        Example('module "net" { source = "git::https://example.com/net.git?ref=51d4629" }'),
    ]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        for call, source, system, query in checkouts(module):
            if system == "git" and "ref" in query and not _COMMIT.fullmatch(query["ref"]) and query.get("depth") != "1":
                yield self.finding(source, f"{call} is cloned with more history than it needs", fix=_shallow(source))


def _shallow(source: nodes.Expr) -> Fix | None:
    found = re.search(r'(?<=[?&])depth=[^&"]*', source.text) or re.search(r"(?<=[?&])(?=ref=)", source.text)
    if not found:
        return None
    text = "depth=1" if found[0] else "depth=1&"
    edit = Edit(source.source.path, source.start + found.start(), source.start + found.end(), text)
    return Fix("set depth=1", Tier.SAFE, (edit,))
