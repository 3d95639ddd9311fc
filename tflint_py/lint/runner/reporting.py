"""From what the rules found in one deployment to what is reported of it."""

from __future__ import annotations

import os
from functools import cached_property

from tflint_py.discovery.snippets import holds_snippets
from tflint_py.discovery.spec import RootSpec
from tflint_py.evaluator.deployment import Deployment
from tflint_py.fix.prepare import prepared
from tflint_py.lint.filter.identity import identify
from tflint_py.lint.filter.suppressions import Suppressions
from tflint_py.lint.finding import Finding, Reach
from tflint_py.lint.runner.blame import at_input, in_own_code, out_of_generated, root_variables, with_inputs
from tflint_py.model.file_names import is_config_name
from tflint_py.model.paths import git_top, is_within, relative
from tflint_py.syntax.source import Source


class Reporter:
    def __init__(self, spec: RootSpec, deployment: Deployment, suppressions: Suppressions) -> None:
        self.silenced_groups: set[str] = set()
        self._spec = spec
        self._deployment = deployment
        self._suppressions = suppressions

    def variables_behind(self, finding: Finding) -> list[str]:
        is_given = bool(self._deployment.inputs.values)
        return root_variables(finding, self._deployment, self._suppressions.outline) if is_given else []

    def reported(self, finding: Finding, is_about_plan: bool, is_failure: bool = False) -> Finding | None:
        """None if it is suppressed, or is not the user's business. A failure is shown with the inputs behind it."""
        deployment, outline_of = self._deployment, self._suppressions.outline
        visible = out_of_generated(finding, deployment)
        if not (visible and (own := in_own_code(visible, deployment))):
            return None
        blamed = own if own is visible else at_input(own, finding.place, deployment.tree, outline_of)
        if is_about_plan and (self._environments or deployment.tree.root.origin):
            blamed = with_inputs(blamed, self.variables_behind(finding) if is_failure else [], deployment)
            blamed = out_of_generated(blamed._replace(environments=self._environments), deployment) or blamed
        if blamed.level != "note" and os.path.dirname(blamed.place.path) == deployment.folder and self._holds_snippets:
            blamed = self._as_snippet(blamed)
        if self._suppressions.silence(blamed):
            self.silenced_groups.add(blamed.group)
            return None
        # The name by which a baseline knows it does not depend on which input we blame.
        return blamed._replace(
            identity=identify(own, deployment.tree, outline_of),
            reached_by=tuple(Reach(deployment.folder, reach.address) for reach in blamed.reached_by),
            excerpt=self._excerpt(blamed),
            fix=blamed.fix and prepared(blamed.fix, deployment),
        )

    @cached_property
    def _environments(self) -> tuple[str, ...]:
        return (*filter(None, [self._spec.title(self._deployment.files.top)]),)

    @cached_property
    def _holds_snippets(self) -> bool:
        return holds_snippets(self._deployment)

    def _as_snippet(self, finding: Finding) -> Finding:
        folder = self._deployment.folder
        name = relative(folder, self._deployment.files.top)
        message = f"{name} looks like a folder of snippets, and fails as one module; for example, {finding.message}"
        pattern = "/*.tf" if name == "." else f"/{name}/*.tf"
        advice = (
            f'if it is never planned, add "{pattern}" to `exclude` in .tflint-py.yaml; if it is, list it in `roots`'
        )
        if finding.level != "error":
            return finding._replace(level="note", group=folder)
        return finding._replace(level="warning", message=message, advice=(advice,), fix=None, group=folder)

    def _excerpt(self, finding: Finding) -> str:
        # Variable files and Terragrunt's are where secrets are kept.
        source = self._deployment.tree.loader.source(finding.place.path)
        shows = isinstance(source, Source) and is_config_name(os.path.basename(source.path))
        # A call may name any folder on the machine.
        shows = shows and is_within(finding.place.path, self._checkout)
        return source.line(finding.place.line) if isinstance(source, Source) and shows else ""

    @cached_property
    def _checkout(self) -> str:
        """Outside git we cannot tell where the user's own code ends."""
        return git_top(self._deployment.files.top) or os.path.abspath(os.sep)
