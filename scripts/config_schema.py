"""The JSON Schema of .tflint-py.yaml. It offers the built-in rules and their options, and lets a plugin's pass."""

from typing import Any

from tflint_py.lint.finding import LEVELS
from tflint_py.lint.options import FAIL_ON
from tflint_py.lint.policy import SETTINGS
from tflint_py.lint.rule.base import Rule
from tflint_py.lint.rule.scan import presets_of

Json = dict[str, Any]

_TYPES = {
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    tuple: "array",
    dict: "object",
}
_TEXT = {"type": "string"}
_ID = {"type": "string", "pattern": "^[a-z][a-z0-9]*(-[a-z0-9]+)*$"}


def schema(rules: list[type[Rule]]) -> Json:
    target, name, level = (_ref(each) for each in ("target", "name", "level"))
    from_empty = _about("Always judge a first plan, as for an example.", {"type": ["boolean", "null"]})
    root = _object(
        {
            "path": _about("The root's folder, or a glob.", _TEXT),
            "state": _about("Its state, or the output of `terraform show -json`, relative to the root.", _TEXT),
            "from-empty-state": from_empty,
            "workspace": _about("The value of terraform.workspace.", _TEXT),
            "var-files": _about(
                "Variable files, relative to the root, the weakest first. Each match of a glob is an environment.",
                _list(_TEXT),
            ),
            "vars": _about("Values as --var takes them.", _map({"type": ["string", "number", "boolean"]})),
            "target": target,
        },
        required=["path"],
    )
    override = _object(
        {
            "paths": _about("Patterns as in .gitignore.", _list(_TEXT)),
            "target": target,
            "from-empty-state": from_empty,
            "rules": _about("Levels on these paths.", _map(_entry({}), propertyNames=name)),
        },
        required=["paths"],
    )
    of_plugin = {"anyOf": [level, {"type": "object", "properties": {"level": level}}]}
    of_built_in = {rule.id: _about(rule.summary(), _entry(_options(rule))) for rule in rules}
    keys = {
        "target": target,
        "exclude": _about("Paths not to check, as in .gitignore.", _list(_TEXT)),
        "select": _about("The presets and rules to run.", _list(name)),
        "ignore": _about("Presets and rules to turn off.", _list(name)),
        "rules": _about("Levels and options.", _map(of_plugin, propertyNames=name, properties=of_built_in)),
        "roots": _about("Roots, each once for each environment.", _list({"anyOf": [_TEXT, root]})),
        "overrides": _about("Settings for some paths. Later ones win.", _list(override)),
        "plugins": _about("Folders (./name), files or packages that hold your own rules.", _list(_TEXT)),
        "baseline": _about("The file of known findings.", {"type": ["string", "null"]}),
        "fail-on": _about("The lowest level that fails.", {"enum": [*FAIL_ON, None]}),
        "provider-schemas": _about("Files printed by `terraform providers schema -json`.", _list(_TEXT)),
        "since": _about("The git ref whose merge base with HEAD is applied.", {"type": ["string", "null"]}),
        "state": _about("The state of the one deployment.", {"type": ["string", "null"]}),
        "rebuild-level": _about("The level of a fault that only a rebuild would meet.", {"enum": [*LEVELS, None]}),
        "discover": _about("Guess the variable files of roots that are not listed.", {"type": ["boolean", "null"]}),
        "fetch": _about("Download the remote modules that are missing.", {"type": ["boolean", "null"]}),
    }
    definitions = {
        "target": {
            "description": "The engine and release, such as terraform@1.9 or opentofu@1.11.",
            "type": ["string", "null"],
            "pattern": r"^(terraform|opentofu)(@v?[0-9]+\.[0-9]+(\.[0-9]+)?([-+][\w.+-]+)?)?$",
        },
        "name": {"anyOf": [{"enum": [*sorted(presets_of(rules)), *of_built_in]}, _ID]},
        "level": {"enum": [*SETTINGS, True, False]},
    }
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "tflint-py configuration"}
    return head | _object(keys) | {"type": ["object", "null"], "definitions": definitions}


def _options(rule: type[Rule]) -> Json:
    options = {}
    for name, default in rule.options.items():
        choices = {"enum": rule.choices[name]} if name in rule.choices else {}
        kind = _TYPES[type(default)]
        limits = {"items": _TEXT | choices} if kind == "array" else choices
        options[name] = {"type": kind, "default": default, **limits}
    return options


def _entry(options: Json) -> Json:
    return {"anyOf": [_ref("level"), _object({"level": _ref("level"), **options})]}


def _ref(name: str) -> Json:
    return {"$ref": f"#/definitions/{name}"}


def _about(description: str, schema: Json) -> Json:
    return {"description": description, **schema}


def _list(item: Json) -> Json:
    """One value stands for a list of one, and a key whose items are all commented out for none."""
    return {"anyOf": [{"type": ["array", "null"], "items": item}, item]}


def _map(value: Json, **more: object) -> Json:
    return {"type": ["object", "null"], **more, "additionalProperties": value}


def _object(properties: Json, **more: object) -> Json:
    return {"type": "object", "properties": properties, **more, "additionalProperties": False}
