"""Gives a rule the options that are configured for it."""

from __future__ import annotations

from collections.abc import Iterable

from tflint_py.lint.options import RuleOption, UsageError
from tflint_py.lint.rule.base import Rule
from tflint_py.suggest import did_you_mean

_KINDS: list[tuple[type | tuple[type, ...], str]] = [
    (bool, "true or false"),
    (int, "a whole number"),
    (float, "a number"),
    (str, "text"),
    ((list, tuple), "a list"),
    (dict, "a mapping"),
]


def configured(rule: type[Rule], options: Iterable[RuleOption]) -> Rule:
    """Raises UsageError."""
    own = [option for option in options if option.rule == rule.id]
    for option in own:
        if mistake := _mistake(rule, option):
            raise UsageError(f"{option.origin}: {mistake}")
    values = {
        each.name: tuple(each.value)
        if isinstance(rule.options[each.name], tuple) and isinstance(each.value, list)
        else each.value
        for each in own
    }
    try:
        return rule(values) if values else rule()
    except Exception as error:
        why = error if isinstance(error, ValueError) else f"{type(error).__name__}: {error}"
        raise UsageError(f"{own[0].origin if own else 'cannot start a rule'}: {rule.id}: {why}") from None


def kind_of_option(value: object) -> str | None:
    return next((name for types, name in _KINDS if isinstance(value, types)), None)


def _mistake(rule: type[Rule], option: RuleOption) -> str | None:
    name, value = option.name, option.value
    if name not in rule.options:
        names = ["level", *rule.options]
        return f"{rule.id} has no option '{name}'" + (did_you_mean(name, names) or f"; it takes {', '.join(names)}")
    default = rule.options[name]
    wanted, given = kind_of_option(default), kind_of_option(value)
    if wanted and wanted != given and (wanted, given) != ("a number", "a whole number"):
        return f"{name} must be {wanted}"
    items = value if isinstance(value, (list, tuple)) else [value]
    if isinstance(default, (list, tuple)):
        wanted = kind_of_option(default[0]) if default else "text"
        if any(kind_of_option(item) != wanted for item in items):
            return f"each item of {name} must be {wanted}"
    choices = rule.choices.get(name)
    for item in items:
        if choices and item not in choices:
            return f"{name} cannot be '{item}'" + (
                did_you_mean(str(item), choices) or f"; it takes {', '.join(choices)}"
            )
    return None
