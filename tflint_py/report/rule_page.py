"""A rule's page in Markdown, made from the rule alone. `explain` prints it, and docs/rules holds the same."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping

from tflint_py.lint.rule.base import Rule
from tflint_py.lint.rule.example import Example, files_of
from tflint_py.report.wording import fenced


def page(rule: type[Rule]) -> str:
    parts = [f"# {rule.id}", rule.documentation(), f"Level: {rule.level}. {_selection(rule)}", *_options(rule)]
    for title, examples in (("Reported", rule.bad), ("Accepted", rule.good)):
        parts += [f"## {title}"] if examples else []
        parts += [part for example in examples for part in _example(example)]
    return "\n\n".join(parts) + "\n"


def has_fix(rule: type[Rule]) -> bool:
    return any(example.fixed is not None for example in rule.bad)


def _selection(rule: type[Rule]) -> str:
    if rule.preset == "default":
        return "It is on by default."
    return f"Select it by its id{f', or with the preset `{rule.preset}`' if rule.preset else ''}."


def _options(rule: type[Rule]) -> Iterator[str]:
    if not rule.options:
        return
    lines = ["rules:", f"  {rule.id}:"]
    for name, default in rule.options.items():
        choices = f"  # one of {', '.join(rule.choices[name])}" if name in rule.choices else ""
        lines.append(f"    {name}: {_flow(default)}{choices}")
    yield from ("## Options", "These are the defaults.", fenced("yaml", "\n".join(lines) + "\n"))


def _example(example: Example) -> Iterator[str]:
    settings = [f"`{name}: {_flow(value)}`" for name, value in (example.options or {}).items()]
    settings += [f"the target `{example.target}`"] if example.target else []
    if settings:
        yield f"With {' and '.join(settings)}:"
    before = files_of(example.code)
    yield _files(before, is_named=not isinstance(example.code, str))
    if example.fixed is not None:
        changed = {name: text for name, text in files_of(example.fixed).items() if text != before.get(name)}
        if changed:
            yield from ("The fix gives:", _files(changed, is_named=not isinstance(example.fixed, str)))


def _files(files: Mapping[str, str], is_named: bool) -> str:
    return fenced("hcl", "\n".join(f"# {name}\n{text}" if is_named else text for name, text in files.items()))


def _flow(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)
