"""Sorts the variable files of one root into environments, each with its files from the weakest to the strongest."""

from __future__ import annotations

import os
from typing import NamedTuple

from tflint_py.discovery.path_words import COMMON, CONTAINERS, SECRET, is_environment, own_parts, stem, words
from tflint_py.discovery.spec import RootSpec
from tflint_py.discovery.variable_files import Fit
from tflint_py.model.paths import is_within


class _Layer(NamedTuple):
    """`key` holds the words that say which environments it is for. It is part of each whose key has them all."""

    fit: Fit
    key: frozenset[str]
    is_common: bool


def environments(root: str, fits: list[Fit], has_hidden_secrets: bool) -> list[RootSpec]:
    """`has_hidden_secrets` says that git ignores a file of secrets, which is passed with each environment."""
    layers = _layers(root, fits)
    has_own = any(each.fit.is_placed and not each.is_common for each in layers)
    has_stages = any(is_environment(word) for each in layers for word in each.key)
    # A common file makes no environment, unless the root has no other.
    keys = {each.key for each in layers if not each.is_common} or {each.key for each in layers}
    members = {key: sorted((each for each in layers if each.key <= key), key=_strength) for key in keys}
    specs = []
    for key, files in members.items():
        last = max(
            files, key=lambda each: (not each.is_common, len(each.key), not _strength(each)[0], _strength(each))
        ).fit
        is_base = any(key < other for other in keys)
        # prod.tfvars may be planned by itself as well as under prod-eu.tfvars.
        if is_base and key.isdisjoint(words(stem(last.path))):
            continue
        is_doubtful = last.is_doubtful or is_base or any(_is_other_half(files, other) for other in members.values())
        # A file may be a base of the others, or be another root's, if it is unlike them.
        is_doubtful |= (has_stages and not any(map(is_environment, key))) or (has_own and not last.is_placed)
        paths = tuple(each.fit.path for each in files)
        specs.append(RootSpec(root, None, paths, environment=last.path, fit=last.reason, is_doubtful=is_doubtful))
    specs = [spec._replace(has_hidden_secrets=has_hidden_secrets) for spec in specs]
    return sorted(specs, key=lambda spec: spec.var_files)


def _layers(root: str, fits: list[Fit]) -> list[_Layer]:
    own_name = {word for word in words(os.path.basename(root)) if not is_environment(word)}
    layers = []
    for fit in fits:
        neutral = CONTAINERS | COMMON | (set() if is_within(fit.path, root) else own_name)
        *folders, name = ({*words(part)} for part in own_parts(fit.path, root))
        # 00-common.tfvars is numbered to give the order.
        name = name if COMMON.isdisjoint(name) else {word for word in name if not word.isdecimal()}
        is_common = not (name - neutral) and not COMMON.isdisjoint(name.union(*folders[-1:]))
        is_common |= not any(map(is_environment, name)) and any(COMMON.issuperset(part) for part in folders if part)
        key = frozenset[str]().union(*folders, () if _is_topic(fit, name, fits) else name) - neutral
        layers.append(_Layer(fit, key, is_common))
    # A common file's folder may have any name.
    used = frozenset[str]().union(*(each.key for each in layers if not each.is_common))
    return [
        each._replace(key=frozenset(word for word in each.key if word in used or is_environment(word)))
        if each.is_common and used
        else each
        for each in layers
    ]


def _is_topic(fit: Fit, name: set[str], fits: list[Fit]) -> bool:
    """Whether it is passed along with the files beside it, as tags.tfvars is, and not in their place."""
    beside = [each for each in fits if each is not fit and os.path.dirname(each.path) == os.path.dirname(fit.path)]
    others = (each.names for each in beside if COMMON.isdisjoint(words(stem(each.path))))
    is_alone = fit.names and all(names is None or fit.names.isdisjoint(names) for names in others)
    return bool(is_alone and not any(map(is_environment, name)))


def _is_other_half(files: list[_Layer], others: list[_Layer]) -> bool:
    """Whether two environments are more likely passed together, as a stage's file is with a region's."""
    ours, theirs = ([each for each in group if each not in rest] for group, rest in ((files, others), (others, files)))
    names = [frozenset[str]().union(*(each.fit.names or () for each in group)) for group in (ours, theirs)]
    if not (all(names) and names[0].isdisjoint(names[1])):
        return False
    folders = [os.path.dirname(group[-1].fit.path) for group in (ours, theirs)]
    return folders[0] != folders[1] and not any(is_environment(w) for f in folders for w in words(os.path.basename(f)))


def _strength(layer: _Layer) -> tuple[object, ...]:
    """Secrets come last, since they replace the placeholders of the others."""
    path = layer.fit.path
    is_secret = not SECRET.isdisjoint(words(stem(path)))
    return is_secret, len(layer.key), not layer.is_common, path.count(os.sep), stem(path), path
