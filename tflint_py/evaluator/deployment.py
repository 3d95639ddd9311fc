"""The record of what is planned. The evaluator takes nothing else."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from tflint_py.evaluator.provider_versions import ProviderVersions
from tflint_py.model.diagnostic import Diagnostic, Notice
from tflint_py.model.files import Files
from tflint_py.model.target import Target
from tflint_py.model.tree import ModuleTree
from tflint_py.syntax.nodes import Argument, File
from tflint_py.syntax.source import Span

if TYPE_CHECKING:
    from tflint_py.evaluator.prior import Prior
    from tflint_py.values.value import Value


class UnitInput(NamedTuple):
    """A value that Terragrunt hands to the engine as text, and where it is set."""

    value: Value
    place: Span


Setting = Argument | UnitInput | str
"""An argument in a variable file, an input of a Terragrunt unit, or the text of a flag."""


def place_of(setting: Setting | None) -> Span | None:
    return setting.place if isinstance(setting, UnitInput) else None if isinstance(setting, str) else setting


class Inputs(NamedTuple):
    """What the root's variables are given."""

    values: dict[str, Setting]
    """Each variable's strongest setting."""
    files: list[File]
    """The variable files that parse, the weakest first, and a unit's Terragrunt files."""
    diagnostics: list[Diagnostic]
    notices: list[Notice]
    var_files: tuple[str, ...]
    """The files that the engine must be told of with -var-file."""
    may_set_others: bool = False
    """Whether something that we cannot see may replace any default."""
    workspace: str | None = None

    def unseen(self) -> Inputs:
        return self._replace(values={}, diagnostics=[], may_set_others=True)


class GeneratedText(NamedTuple):
    """A file that Terragrunt generates. `place` is what makes it, or None if it is a plain copy of the user's file."""

    name: str
    place: Span | None
    has_gaps: bool


class UnitParts(NamedTuple):
    """What a Terragrunt unit adds to a deployment. `generated` is by the path that each file has in the tree."""

    folder: str
    source: Span | None
    generated: Mapping[str, GeneratedText]
    trusted: tuple[str, ...] = ()
    """The generated files that we cannot see, and leave out since they are named as holding only settings."""
    assumptions: tuple[str, ...] = ()
    """The defaults of `get_env` and the mock outputs that could stand in for unseen values."""


class Deployment(NamedTuple):
    """A root with one set of inputs, under one release."""

    tree: ModuleTree
    target: Target
    inputs: Inputs
    may_be_library: bool
    """Whether it is a root only because nothing calls it, so that its defaults may never be planned alone."""
    unit: UnitParts | None = None
    target_reason: str = ""
    older_targets: tuple[Target, ...] = ()
    """Where the target is only our guess, the older releases that `required_version` allows, the oldest first."""
    doubt: str | None = None
    """The condition under which these are its inputs, if we are not sure of them."""
    prior: Prior | None = None
    """What already exists. With None it is planned from empty state."""
    providers: ProviderVersions = ProviderVersions()
    is_target_given: bool = False
    """Whether a flag or the configuration names the release."""
    may_be_opentofu: bool = False
    """Whether nothing says which engine it is, so that Terraform is our guess."""
    has_state: bool = False
    """Whether a state is given, even where this variant of the deployment leaves it out."""
    only_in_opentofu: tuple[Diagnostic, ...] = ()
    """What Terraform would refuse, if that is all that says OpenTofu."""

    @property
    def folder(self) -> str:
        """Where the user runs the plan."""
        return self.unit.folder if self.unit else self.tree.root.folder

    @property
    def files(self) -> Files:
        return self.tree.loader.files

    @property
    def unset_variables(self) -> list[str]:
        """The root's required variables for which we have no value."""
        variables, values = self.tree.root.variables.items(), self.inputs.values
        required = (
            name for name, block in variables if not ("default" in block.arguments or block.blocks_of("default"))
        )
        return [name for name in required if name not in values]
