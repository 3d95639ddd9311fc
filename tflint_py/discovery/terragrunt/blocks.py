"""Reads the blocks and arguments of one Terragrunt file into a Config."""

from __future__ import annotations

import os
import re

from tflint_py.discovery.terragrunt.config import Config, ExtraArguments, Generated, UnitSource
from tflint_py.discovery.terragrunt.file_scope import FileScope
from tflint_py.evaluator.deployment import UnitInput
from tflint_py.model.module import is_local_source
from tflint_py.model.references import as_reference
from tflint_py.syntax.nodes import (
    Block,
    Body,
    Call,
    Conditional,
    Expr,
    Interpolation,
    Literal,
    ObjectExpr,
    Template,
    TupleExpr,
    unwrap,
)
from tflint_py.syntax.source import Span
from tflint_py.values.value import HIDDEN, NULL, Map, Null, Opaque, Seq, Value

GAP = "unseen_by_tflint_py"
"""Stands in generated text for a part that we cannot see. It is valid both inside a string and as an expression."""
_DECLARATION = r"(?m)^\s*(variable|locals|resource|data|ephemeral|module|output)\b"
_SETTINGS = ("terraform_binary", "terraform_version_constraint", "skip")
_LONGEST_CHAIN = 20


def read_config(scope: FileScope) -> Config:
    file = scope.file
    scope.all_locals()
    config = _inputs(scope, expr) if (expr := file.expr("inputs")) else Config()
    config.settings = {name: scope.setting(file, name, NULL) for name in _SETTINGS if name in file.arguments}
    for block in file.blocks_of("exclude"):
        actions = _strings(scope.setting(block, "actions", NULL)) or []
        if {"plan", "all", "all_except_output"}.intersection(actions):
            config.settings["skip"] = scope.setting(block, "if", False)
    for block in file.blocks_of("terraform"):
        if expr := block.expr("source"):
            config.source = _source(scope, block, expr)
        if "exclude_from_copy" in block.arguments:
            config.settings["exclude_from_copy"] = scope.setting(block, "exclude_from_copy", NULL)
        for hook in (each for each in block.blocks if each.type.endswith("_hook") and _may_write_files(each)):
            config.generated[f"hook {hook.labels}"] = Generated(None, True, None, hook.header)
            config.arguments[f"hook {hook.labels}"] = ExtraArguments(has_unseen=True)
        config.arguments |= {"".join(b.labels): _arguments(scope, b) for b in block.blocks_of("extra_arguments")}
    for block in file.blocks_of("generate"):
        config.generated["".join(block.labels)] = _generate_block(scope, block)
    if expr := file.expr("generate"):
        config.generated |= _generate_argument(scope.value(expr), expr)
    for block in file.blocks_of("remote_state"):
        settings = Map({name: scope.setting(block, name, NULL) for name in ("backend", "generate")})
        config.generated["remote_state"] = _backend(settings, block.header)
    if expr := file.expr("remote_state"):
        config.generated["remote_state"] = _backend(scope.value(expr), expr)
    return config


def _inputs(scope: FileScope, written: Expr, depth: int = 0) -> Config:
    """Part by part, so that each input keeps its place, and one that we cannot see hides no other."""
    expr, config = unwrap(written), Config()
    reference = as_reference(expr)
    if reference and reference.root == "local" and not reference.rest and depth < _LONGEST_CHAIN:  # noqa: SIM102
        if local := scope.locals.get(reference.address.removeprefix("local.")):
            return _inputs(scope, local.expr, depth + 1)
    if isinstance(expr, Call) and expr.name == "merge" and not expr.expands:
        for argument in expr.arguments:
            config = config.under(_inputs(scope, argument, depth + 1), is_deep=False)
    elif isinstance(expr, ObjectExpr) and all(isinstance(key, Literal) for key, _ in expr.items):
        for key, item in expr.items:
            place = Span(key.source, key.start, item.end)
            config.inputs[str(getattr(key, "value", ""))] = UnitInput(scope.value(item), place)
    elif isinstance(value := scope.value(expr), Map):
        config.inputs = {name: UnitInput(item, expr) for name, item in value.items.items()}
        config.has_unseen_inputs = value.rest is not None
    else:
        config.has_unseen_inputs = not isinstance(value, Null)
    return config


def _may_write_files(hook: Block) -> bool:
    """Whether a hook's command names a file that the engine would load. We never run it."""
    command = hook.expr("execute")
    return bool(command and re.search(r"\.(tf|tofu|tfvars)\b", command.text))


def _source(scope: FileScope, block: Block, written: Expr) -> UnitSource:
    if isinstance(address := scope.value(written), str):
        return UnitSource(address, block, written)
    # A common choice is between a release and the working copy, which is the code that a commit changes.
    if isinstance(expr := unwrap(written), Conditional):
        for branch in (scope.value(each, is_quiet=True) for each in (expr.then, expr.otherwise)):
            if isinstance(branch, str) and (is_local_source(branch) or os.path.isabs(branch)):
                return UnitSource(branch, block, written, is_one_of=True)
    return UnitSource(None, block, written)


def _arguments(scope: FileScope, block: Block) -> ExtraArguments:
    commands = _strings(scope.setting(block, "commands", NULL))
    if commands is not None and "plan" not in commands:
        return ExtraArguments()
    words, required, optional = (
        _words(scope, block, name) for name in ("arguments", "required_var_files", "optional_var_files")
    )
    var_files, flags = [], []
    for word, following in zip(words, [*words[1:], ""], strict=False):
        name, has_value, value = word.lstrip("-").partition("=") if word.startswith("-") else ("", "", "")
        value = value if has_value else following
        if name == "var-file":
            var_files.append((value, True))
        elif name == "var":
            variable, _, text = value.partition("=")
            flags.append((variable, UnitInput(HIDDEN if GAP in text else text, block.arguments["arguments"])))
    var_files += [*((path, True) for path in required), *((path, False) for path in optional)]
    variables = scope.setting(block, "env_vars", Map({}))
    environment = [
        (name.removeprefix("TF_VAR_"), UnitInput(value, block.arguments["env_vars"]))
        for name, value in (variables.items.items() if isinstance(variables, Map) else ())
        if name.startswith("TF_VAR_")
    ]
    has_unseen = any(word.startswith(GAP) for word in words) or any(GAP in name for name, _ in (*var_files, *flags))
    if has_unseen or isinstance(variables, Opaque) or (commands is None and (var_files or flags or environment)):
        return ExtraArguments(has_unseen=True)
    cleaned = ((os.path.normpath(path), is_required) for path, is_required in var_files)
    return ExtraArguments(tuple(cleaned), tuple(flags), tuple(environment))


def _words(scope: FileScope, body: Body, name: str) -> list[str]:
    expr, value = body.expr(name), scope.setting(body, name, Seq([]))
    if not isinstance(value, Seq) or not expr:
        return [GAP] if isinstance(value, Opaque) else []
    written = [each for each in expr.children() if isinstance(each, Template)] if isinstance(expr, TupleExpr) else []
    partly_seen = [text for each in written if GAP in (text := _with_gaps(scope, each) or GAP)]
    return [item if isinstance(item, str) else partly_seen.pop(0) if partly_seen else GAP for item in value.items]


def _strings(value: Value) -> list[str] | None:
    is_known = isinstance(value, Seq) and all(isinstance(item, str) for item in value.items)
    return [*map(str, value.items)] if isinstance(value, Seq) and is_known else None


def _generate_block(scope: FileScope, block: Block) -> Generated | None:
    settings = {name: scope.value(argument.expr) for name, argument in block.arguments.items()}
    contents = block.expr("contents")
    generated = _generated(Map(settings), contents or block.header)
    if not (generated and contents) or settings.get("disable", False) is not False:
        return generated
    if generated.text is None and isinstance(contents, Template):
        return generated._replace(text=_with_gaps(scope, contents), has_gaps=True)
    call = unwrap(contents)
    if generated.text is not None and isinstance(call, Call) and call.name == "file":
        return generated._replace(copy_of=scope.disk.resolve(str(scope.value(call.arguments[0]))))
    return generated


def _generate_argument(value: Value, expr: Expr) -> dict[str, Generated | None]:
    if isinstance(value, Map) and value.rest is None:
        return {name: _generated(item, expr) for name, item in value.items.items()}
    return {} if isinstance(value, Null) else {"": Generated(None, True, None, expr)}


def _generated(settings: Value, place: Span) -> Generated | None:
    items = settings.items if isinstance(settings, Map) else {}
    name, text, disable, if_exists = map(items.get, ("path", "contents", "disable", "if_exists"))
    if disable in (True, "true"):
        is_removed = items.get("if_disabled") == "remove" and isinstance(name, str)
        return Generated(str(name), True, "{}" if str(name).endswith(".json") else "", place) if is_removed else None
    is_seen = isinstance(text, str) and isinstance(if_exists, str) and not isinstance(disable, Opaque)
    return Generated(
        name if isinstance(name, str) else None, if_exists != "skip", str(text) if is_seen else None, place
    )


def _backend(remote_state: Value, place: Span) -> Generated | None:
    """Its settings are left out: no rule reads them, and units that differ only there can then share their module."""
    items = remote_state.items if isinstance(remote_state, Map) else {}
    backend, generate = items.get("backend"), items.get("generate")
    if not isinstance(generate, Map):
        return None
    name = backend if isinstance(backend, str) and backend.isidentifier() else "local"
    is_json = str(generate.items.get("path")).endswith(".json")
    text = (
        f'{{"terraform": {{"backend": {{"{name}": {{}}}}}}}}'
        if is_json
        else f'terraform {{\n  backend "{name}" {{}}\n}}\n'
    )
    return _generated(Map({**generate.items, "contents": text}), place)


def _with_gaps(scope: FileScope, template: Template) -> str | None:
    """None if a part that we cannot see may declare something."""
    pieces = []
    for part in template.parts:
        piece = scope.value(
            Template(part.source, part.start, part.end, [part, Literal(part.source, part.end, part.end, "")]),
            is_quiet=True,
        )
        if not isinstance(piece, str) and not isinstance(part, Interpolation) and re.search(_DECLARATION, part.text):
            return None
        is_inline = isinstance(part, Interpolation) or "\n" not in part.text
        pieces.append(piece if isinstance(piece, str) else GAP if is_inline else "")
    return "".join(pieces)
