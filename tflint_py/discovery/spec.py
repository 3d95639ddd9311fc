"""What names one deployment before anything is loaded."""

from __future__ import annotations

from typing import NamedTuple

from tflint_py.model.paths import relative
from tflint_py.model.target import Target


class RootSpec(NamedTuple):
    """What the user said about a root, or we guessed. `declared` is whether they named it as one."""

    folder: str
    target: Target | None = None
    var_files: tuple[str, ...] = ()
    variables: tuple[tuple[str, str], ...] = ()
    declared: bool = False
    workspace: str | None = None
    environment: str | None = None
    """The variable file that sets this deployment apart from the root's others."""
    fit: str = ""
    """Why we think that the root is planned with these variable files, if the user did not say so."""
    is_doubtful: bool = False
    has_hidden_secrets: bool = False
    is_unit: bool = False
    """Whether Terragrunt plans it."""
    since: str | None = None
    """The id of the commit that is applied."""
    state: str | None = None
    """The path of its state, which is stronger than `since`."""
    is_from_empty: bool = False
    """Whether it is always planned from empty state."""

    def title(self, top: str) -> str:
        """The variable file, unit or workspace that sets it apart, if any."""
        path = self.environment or (self.folder if self.is_unit else None)
        return " in ".join(
            filter(None, [path and relative(path, top), self.workspace and f"workspace {self.workspace}"])
        )
