"""`ignore_changes`: the plan takes the applied value in place of the configured one."""

from __future__ import annotations

from collections.abc import Mapping

from tflint_py.model.references import as_reference
from tflint_py.syntax.nodes import Block, Expr, Literal, unwrap
from tflint_py.values.value import HIDDEN, NULL, Map, Null, Seq, Value, unmark

Path = tuple[object, ...]
EVERYTHING: Path = ()


def ignored_paths(block: Block) -> list[Path]:
    paths: list[Path] = []
    for expr in filter(None, (each.expr("ignore_changes") for each in block.blocks_of("lifecycle"))):
        entries = [unwrap(each) for each in expr.children() if isinstance(each, Expr)]
        if expr.text.strip('"') == "all" or any(getattr(each, "value", None) == "*" for each in entries):
            return [EVERYTHING]
        for entry in entries:
            if reference := as_reference(entry):
                paths.append(tuple(step[0] if isinstance(step, tuple) else step for step in reference.steps))
            elif isinstance(entry, Literal):
                paths.append(tuple(str(entry.value).replace("[", ".").replace("]", "").replace('"', "").split(".")))
    return paths


def with_ignored(config: dict[str, Value], applied: Mapping[str, Value], paths: list[Path]) -> dict[str, Value]:
    """`paths` must not be EVERYTHING."""
    config = dict(config)
    for name, *inner in paths:
        config[str(name)] = _restored(config.get(str(name), NULL), applied.get(str(name), NULL), inner)
    return config


def _restored(given: Value, applied: Value, path: list[object]) -> Value:
    if not path:
        return applied
    step, *inner = path
    new, old = unmark(given), unmark(applied)
    if isinstance(new, (Map, Null)) and isinstance(old, (Map, Null)):
        return _restored_key(new, old, str(step), inner)
    index = int(str(step)) if str(step).isdecimal() else None
    if (
        isinstance(new, Seq)
        and isinstance(old, Seq)
        and index is not None
        and index < min(map(len, (new.items, old.items)))
    ):
        items = [_restored(item, old.items[at], inner) if at == index else item for at, item in enumerate(new.items)]
        return Seq(items, new.type if new.kind == "list" else None)
    return HIDDEN


def _restored_key(new: Map | Null, old: Map | Null, key: str, inner: list[object]) -> Value:
    items, before = (dict(each.items) if isinstance(each, Map) else {} for each in (new, old))
    if key in before and (key in items or not inner):
        items[key] = _restored(items.get(key, NULL), before[key], inner)
    elif not inner:
        items.pop(key, None)
    if not items and not before:
        return old
    return Map(items, new.type if isinstance(new, Map) and new.kind == "map" else None)
