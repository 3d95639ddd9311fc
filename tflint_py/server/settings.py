"""What the editor allows. Opening a stranger's repository must run none of its code, whatever its files say."""

from __future__ import annotations

from typing import NamedTuple

from tflint_py.lint.options import Options
from tflint_py.lint.rule.registry import built_in_rules
from tflint_py.lint.rule.scan import presets_of
from tflint_py.lint.runner.interpreter import may_fork

SECTION = "tflint-py"


class Settings(NamedTuple):
    plugins: bool = False
    fetch: bool = False

    def updated(self, given: object) -> Settings:
        """Editors send the settings bare or under our name. Nothing but `true` allows."""
        ours = given.get(SECTION, given) if isinstance(given, dict) else None
        if not isinstance(ours, dict):
            return self
        return self._replace(**{name: ours[name] is True for name in self._fields if name in ours})

    def applied_to(self, options: Options) -> Options:
        # Any other worker would start from nothing at each edit.
        options = options._replace(fetch=self.fetch, jobs=None if may_fork() else 1)
        if self.plugins or not options.plugins:
            return options
        rules = built_in_rules()
        known = {*presets_of(rules), *(rule.id for rule in rules)}
        return options._replace(
            plugins=(),
            lacks_plugins=True,
            select=tuple(name for name in options.select if name in known),
            select_in_overrides=tuple(name for name in options.select_in_overrides if name in known),
            mentions=tuple(each for each in options.mentions if each[0] in known),
            rule_options=tuple(each for each in options.rule_options if each.rule in known),
        )
