"""Lists the rules, and picks those that a run uses."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from importlib import import_module

from tflint_py.lint.finding import ALWAYS_ON, EVERY_RULE, RuleInfo
from tflint_py.lint.options import Options, UsageError
from tflint_py.lint.rule.base import Rule
from tflint_py.lint.rule.options import configured
from tflint_py.lint.rule.scan import classes_in, modules_in, presets_of
from tflint_py.suggest import did_you_mean

_BUILT_IN = "tflint_py_rules"


def built_in_rules(with_hygiene: bool = True) -> list[type[Rule]]:
    """The hygiene rules are half of all, so a run that does not name them saves importing them."""
    packages = [_BUILT_IN, f"{_BUILT_IN}.hygiene"] if with_hygiene else [_BUILT_IN]
    classes = classes_in([each for name in packages for each in modules_in(import_module(name), deep=False)])
    return sorted((each for each in classes if "id" in vars(each)), key=lambda rule: rule.id)


@cache
def every_rule(plugins: tuple[str, ...]) -> list[type[Rule]]:
    from tflint_py.lint.rule.plugins import load_plugin

    rules = built_in_rules()
    for plugin in dict.fromkeys(plugins):
        rules += load_plugin(plugin, rules)
    return rules


def choose(options: Options) -> list[Rule]:
    """The rules that a run uses, with their options set. Raises UsageError."""
    names = {*options.select, *options.ignore, *(name for name, _ in options.mentions)}
    known = built_in_rules(with_hygiene=False)
    if options.plugins or not names <= {"default", *(rule.id for rule in known)}:
        known = every_rule(options.plugins)
    for name, origin in options.mentions:
        named([name], known, f"{origin}: ")
    for option in options.rule_options:
        if option.rule in presets_of(known):
            raise UsageError(f"{option.origin}: {option.rule} is a preset, which takes only a level")
    # A wrong option is an error even while its rule is off.
    rules = [configured(rule, options.rule_options) for rule in known]
    chosen = {*named([*options.select, *options.select_in_overrides, *ALWAYS_ON], known)} - {
        *named(options.ignore, known)
    }
    return [rule for rule in rules if type(rule) in chosen and not options.policy.is_off(rule.id, rule.preset)]


def describe(rule: type[Rule], options: Options) -> RuleInfo:
    names = {rule.id, rule.preset, EVERY_RULE}
    is_local = bool(names & {*options.select_in_overrides}) and not names & {*options.select, *ALWAYS_ON}
    texts = rule.__name__, rule.summary(), rule.documentation()
    return RuleInfo(rule.id, rule.level, rule.preset, *texts, rule.needs_every_caller, is_local)


def named(names: Iterable[str], known: list[type[Rule]], origin: str = "") -> list[type[Rule]]:
    """Each name is a rule's id or a preset."""
    names, valid = [*names], {*presets_of(known), *(rule.id for rule in known)}
    for name in names:
        if name not in valid:
            hint = did_you_mean(name.removeprefix("terraform_").replace("_", "-"), valid)
            hint = f"; write a list, as in [{name}]" if "," in name else hint
            raise UsageError(f"{origin}unknown rule '{name}'{hint or '; `tflint-py rules` lists them'}")
    return [rule for rule in known if EVERY_RULE in names or rule.id in names or rule.preset in names]
