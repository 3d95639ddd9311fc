import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from tflint_py.api import Example, Finding, Module, Rule, Target, did_you_mean, nodes

from ._blocks import head

_KINDS = ("check", "data", "locals", "module", "output", "resource", "variable")


class _Format(NamedTuple):
    description: str
    accepts: Callable[[str], object]


_BUILT_IN = {
    "snake_case": _Format("snake_case", re.compile(r"[a-z][a-z0-9]*(_[a-z0-9]+)*").fullmatch),
    "mixed_snake_case": _Format("mixed_snake_case", re.compile(r"[A-Za-z][A-Za-z0-9]*(_[A-Za-z0-9]+)*").fullmatch),
    "none": _Format("anything", lambda name: True),
}


class NamingConvention(Rule):
    """The name of a resource, data source, variable, local, output, module call or check is not in snake_case.

    `format` chooses another convention: `mixed_snake_case`, which allows capitals, `none`, or a name from
    `custom_formats`, where each has a `regex` and a `description`. `custom` is a regular expression, and wins over
    `format`. An expression may match anywhere in the name, so anchor it with `^` and `$`.

    `check`, `data`, `locals`, `module`, `output`, `resource` and `variable` each take a `format` or a `custom` for
    that kind of name alone.
    """

    id = "naming-convention"
    level = "note"
    preset = "hygiene"
    options = {"format": "snake_case", "custom": "", "custom_formats": {}, **{kind: {} for kind in _KINDS}}
    bad = [
        Example('variable "instanceType" {}'),
        Example('variable "zone" {}', options={"variable": {"custom": "^in_"}}),
    ]
    good = [
        Example('variable "instance_type" {}'),
        Example(
            'module "core-net" { source = "acme/net/aws" }',
            options={
                "module": {"format": "kebab"},
                "custom_formats": {"kebab": {"regex": "^[a-z-]+$", "description": "kebab-case"}},
            },
        ),
    ]

    def __init__(self, options: Mapping[str, object] | None = None) -> None:
        super().__init__(options)
        given: Mapping[str, Any] = self.options
        formats = dict(_BUILT_IN)
        for name, defined in given["custom_formats"].items():
            fields = _fields(defined, f"custom_formats.{name}", "regex", "description")
            formats[name] = _matching(fields.get("regex"), fields.get("description", name))
        general = _chosen(given, formats)
        self._formats = {
            kind: _chosen(_fields(given[kind], kind, "format", "custom"), formats) if given[kind] else general
            for kind in _KINDS
        }

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        for declared in module.declarations.values():
            if isinstance(declared, nodes.Block):
                kind, name = declared.type, "".join(declared.labels[-1:])
            else:
                kind, name = "locals", declared.name
            if (wanted := self._formats.get(kind)) and not wanted.accepts(name):
                yield self.finding(head(declared), f"the name {name} does not match {wanted.description}")


def _fields(value: object, option: str, *allowed: str) -> Mapping[str, str]:
    if not isinstance(value, Mapping) or not all(k in allowed and isinstance(v, str) for k, v in value.items()):
        raise ValueError(f"{option} takes {' and '.join(allowed)}, each a string")
    return value


def _chosen(settings: Mapping[str, str], formats: Mapping[str, _Format]) -> _Format:
    if custom := settings.get("custom"):
        return _matching(custom, custom)
    name = settings.get("format", "")
    if name not in formats:
        raise ValueError(f"unknown format '{name}'{did_you_mean(name, formats) or '; there are ' + ', '.join(formats)}")
    return formats[name]


def _matching(pattern: str | None, description: str) -> _Format:
    # Unlike `re`, it reads the `[[:upper:]]` and `\pL` that a pattern brought over from TFLint may hold.
    import regex

    if not pattern:
        raise ValueError(f"the format '{description}' needs a regex")
    try:
        return _Format(description, regex.compile(pattern).search)
    except regex.error as error:
        raise ValueError(f"'{pattern}' is not a regular expression: {error}") from None
