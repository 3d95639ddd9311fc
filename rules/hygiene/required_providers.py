import re
from collections.abc import Iterator

from tflint_py.api import Edit, Example, Finding, Fix, Module, Rule, Span, Target, Tier, nodes

from ._blocks import head
from ._providers import requirements, uses

_CODE = """
    terraform {
      required_providers {
        random = %s
      }
    }

    resource "random_pet" "name" {}
"""
_COMPLETE = """{
          source  = "hashicorp/random"
          version = "~> 3.6"
        }"""


class RequiredProviders(Rule):
    """A provider that the module uses has no `source` or no `version` in `required_providers`.

    Without a version, `terraform init -upgrade` may bring a new major release. Without a source, Terraform assumes the
    `hashicorp` namespace; the fix writes that down. A `version` inside a `provider` block is reported as well, since
    it is deprecated.

    `source: false` or `version: false` stops asking for that field. Terraform 0.12 is not asked for a source, and 0.11,
    which has no `required_providers`, is asked for nothing.
    """

    id = "required-providers"
    preset = "hygiene"
    options = {"source": True, "version": True}
    bad = [
        Example('resource "random_pet" "name" {}'),
        Example(_CODE % '"~> 3.6"', fixed=_CODE % _COMPLETE),
    ]
    good = [
        Example(_CODE % _COMPLETE),
        Example(_CODE % '{ source = "hashicorp/random" }', options={"version": False}),
    ]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        if not (target.has.hcl2 and module.is_complete):
            return
        configured = module.providers.values()
        places = {use.name: use.place for use in uses(module)} | {block.labels[0]: head(block) for block in configured}
        required = requirements(module)
        for name, place in places.items():
            if name == "terraform" or module.provider_sources.get(name, "").startswith("terraform.io/builtin/"):
                continue
            if name in required:
                yield from self._check_entry(required[name], target)
            else:
                yield self.finding(place, f"the provider {name} is not in required_providers")
        for block in configured:
            if "version" in block.arguments:
                yield self.finding(head(block), f"the version of {block.labels[0]} belongs in required_providers")

    def _check_entry(self, entry: nodes.Argument, target: Target) -> Iterator[Finding]:
        value = entry.expr
        lacks_source, lacks_version = True, False
        if isinstance(value, nodes.ObjectExpr):
            given = {key.value for key, _ in value.items if isinstance(key, nodes.Literal)}
            lacks_source, lacks_version = (bool(self.options[f]) and f not in given for f in ("source", "version"))
        if lacks_source and target.has.provider_source:
            # A place holds one finding of a rule, and the version's may take the whole value.
            opener = Span(value.source, value.start, value.start + 1) if lacks_version else value
            fix = None if entry.source.is_json else _with_source(entry)
            yield self.finding(opener, f"the provider {entry.name} has no source", fix=fix)
        if lacks_version:
            yield self.finding(value, f"the provider {entry.name} has no version")


def _with_source(entry: nodes.Argument) -> Fix | None:
    value, file = entry.expr, entry.source
    source = f'source = "hashicorp/{entry.name}"'
    if isinstance(value, nodes.ObjectExpr) and value.items:
        first = value.items[0][0]
        if first.line == value.line:
            edit = Edit(file.path, first.start, first.start, f"{source}, ")
        else:
            # Above any comment on the first field.
            start = file.line_starts[value.line]
            edit = Edit(file.path, start, start, f"{_indentation(first)}{source}\n")
    elif value.text == "{}" or (isinstance(value, nodes.Literal) and value.text.startswith('"')):
        fields = [source] if value.text == "{}" else [source.replace(" =", "  ="), f"version = {value.text}"]
        margin = _indentation(entry)
        edit = Edit.replace(value, "{\n" + "".join(f"{margin}  {field}\n" for field in fields) + margin + "}")
    else:
        return None
    return Fix(f"add the source that is implied, hashicorp/{entry.name}", Tier.SAFE, (edit,))


def _indentation(span: Span) -> str:
    return re.split(r"[^ \t]", span.source.line(span.line), maxsplit=1)[0]
