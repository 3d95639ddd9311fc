"""What one Terragrunt file sets, and how an included file merges with the one that includes it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from tflint_py.evaluator.deployment import UnitInput
from tflint_py.syntax.nodes import Block, Expr
from tflint_py.syntax.source import Span
from tflint_py.values.types import UNSEEN
from tflint_py.values.unknowns import inputs_of
from tflint_py.values.value import Map, Opaque, Seq, Value


class UnitSource(NamedTuple):
    """`address` is None if we cannot see it. With `is_one_of`, it is one branch of a choice that we cannot see."""

    address: str | None
    block: Block
    expr: Expr
    is_one_of: bool = False


class Generated(NamedTuple):
    """A file that Terragrunt writes. `name` and `text` are None if we cannot see them.

    `copy_of` is the file whose content it is. With `has_gaps`, `text` holds a marker for each part that we cannot see.
    """

    name: str | None
    replaces: bool
    text: str | None
    place: Span
    has_gaps: bool = False
    copy_of: str | None = None


class ExtraArguments(NamedTuple):
    """What an `extra_arguments` block adds to a plan. Each file comes with whether it must exist."""

    var_files: tuple[tuple[str, bool], ...] = ()
    flags: tuple[tuple[str, UnitInput], ...] = ()
    environment: tuple[tuple[str, UnitInput], ...] = ()
    has_unseen: bool = False


@dataclass
class Config:
    source: UnitSource | None = None
    inputs: dict[str, UnitInput] = field(default_factory=dict)
    has_unseen_inputs: bool = False
    """Whether it may set inputs whose names we cannot see."""
    generated: dict[str, Generated | None] = field(default_factory=dict)
    """By the block's name. None stands for a block that is disabled."""
    arguments: dict[str, ExtraArguments] = field(default_factory=dict)
    settings: dict[str, Value] = field(default_factory=dict)
    """Plain top-level arguments, such as `terraform_binary`."""

    def under(self, child: Config, is_deep: bool) -> Config:
        inputs = {} if child.has_unseen_inputs else dict(self.inputs)
        for name, given in child.inputs.items():
            if is_deep and (name in inputs or self.has_unseen_inputs):
                below = inputs[name].value if name in inputs else Opaque(UNSEEN)
                given = given._replace(value=_deep_merged(below, given.value))
            inputs[name] = given
        return Config(
            child.source or self.source,
            inputs,
            self.has_unseen_inputs or child.has_unseen_inputs,
            self.generated | child.generated,
            self.arguments | child.arguments,
            self.settings | child.settings,
        )


def _deep_merged(parent: Value, child: Value) -> Value:
    if isinstance(parent, Map) and isinstance(child, Map):
        shared = {key: _deep_merged(parent.items[key], child.items[key]) for key in parent.items.keys() & child.items}
        return Map(parent.items | child.items | shared)
    if isinstance(parent, Seq) and isinstance(child, Seq):
        return Seq([*parent.items, *child.items])
    if isinstance(parent, Opaque) and isinstance(child, (Map, Seq)):
        return Opaque(UNSEEN, inputs_of(parent, child))
    return child
