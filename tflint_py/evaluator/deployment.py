"""The record of what is planned. The evaluator takes nothing else."""

from __future__ import annotations

from typing import NamedTuple

from tflint_py.model.diagnostic import Diagnostic, Notice
from tflint_py.model.files import Files
from tflint_py.model.target import Target
from tflint_py.model.tree import ModuleTree
from tflint_py.syntax.nodes import Argument, File


class Inputs(NamedTuple):
    """What the root's variables are given."""

    values: dict[str, Argument | str]
    """Each variable's strongest setting: an argument in a variable file, or the text of a flag."""
    files: list[File]
    """The variable files that parse, the weakest first."""
    diagnostics: list[Diagnostic]
    notices: list[Notice]
    var_files: tuple[str, ...]
    """The files that the engine must be told of with -var-file."""

    @property
    def is_complete(self) -> bool:
        """Whether we read every file. One that we did not may replace any default."""
        return not (self.diagnostics or self.notices)


class Deployment(NamedTuple):
    """A root with one set of inputs, under one release. It is planned from empty state."""

    tree: ModuleTree
    target: Target
    inputs: Inputs
    may_be_library: bool
    """Whether it is a root only because nothing calls it, so that its defaults may never be planned alone."""

    @property
    def folder(self) -> str:
        return self.tree.root.folder

    @property
    def files(self) -> Files:
        return self.tree.loader.files
