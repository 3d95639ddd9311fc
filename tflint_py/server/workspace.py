"""All that the server works out. One thread does it, so that the other stays free to hear of a newer edit."""

from __future__ import annotations

import gc
import os
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from lsprotocol import types

from tflint_py.lint.options import UsageError
from tflint_py.model.file_names import is_config_name, is_source_name
from tflint_py.model.paths import git_top, is_within
from tflint_py.report.why import as_markdown
from tflint_py.report.wording import notice_line
from tflint_py.server import actions
from tflint_py.server.diagnostics import diagnostics
from tflint_py.server.documents import Documents
from tflint_py.server.project import Project
from tflint_py.server.settings import Settings
from tflint_py.values.types import release_types
from tflint_py.values.unify import release_unified

_MOST_DEPLOYMENTS_IN_HOVER = 50
_CHECKS_PER_FULL_COLLECTION = 16
_MOST_UNCOLLECTED = 500_000
_DOWNLOADS = {".terraform", ".terragrunt-cache"}
_NO_PLUGINS = "the configuration's plugins are not run; the editor's setting `plugins` allows them"


class Superseded(Exception):
    """A newer edit has come."""


class Report(NamedTuple):
    """`diagnostics` are by the address of their file. `problems` belong to no file."""

    diagnostics: dict[str, list[types.Diagnostic]]
    problems: dict[str, types.MessageType]


class Workspace:
    def __init__(self) -> None:
        self._settings = Settings()
        self._projects: dict[str, Project] = {}
        self._checks = 0

    def configure(self, settings: Settings) -> None:
        self._settings = settings
        for project in self._projects.values():
            project.configure(settings)

    def changed(self, paths: Collection[str] | None) -> bool:
        """With None, any file may have changed on the disk. Returns whether one that matters has."""
        found = [
            project.configure(self._settings) | project.changed(paths or [os.path.abspath(os.sep)])
            for project in self._projects.values()
        ]
        return any(found)

    def check(self, documents: Documents, is_superseded: Callable[[], bool]) -> Report:
        """All that the open files can affect. Raises Superseded."""

        def progress(done: int, total: int) -> None:
            if is_superseded():
                raise Superseded

        progress(0, 0)
        if gc.get_count()[0] > _MOST_UNCOLLECTED:
            self.collect_garbage()
        opened: dict[Project, list[str]] = {}
        for path in filter(_is_checked, documents.buffers):
            opened.setdefault(self._project(path, documents), []).append(path)
        self._projects = {
            folder: each for folder, each in self._projects.items() if each in opened or folder in documents.folders
        }
        report = Report({}, {})
        for project, paths in opened.items():
            try:
                result = project.check(documents.contents, (*paths,), progress)
            except UsageError as error:
                report.problems[str(error)] = types.MessageType.Error
                continue
            for uri, each in diagnostics(result, documents):
                known = report.diagnostics.setdefault(uri, [])
                known += [each] * (len(opened) == 1 or each not in known)
            remarks = [notice_line(each, project.folder) for each in result.notices if os.path.isdir(each.path)]
            remarks += [*result.crashes, *[_NO_PLUGINS] * project.lacks_plugins]
            report.problems.update(dict.fromkeys(remarks, types.MessageType.Warning))
        return report

    def collect_garbage(self) -> None:
        """Between checks, since the collector is off during one. Most garbage is the plans of the latest."""
        self._checks += 1
        if is_full := not self._checks % _CHECKS_PER_FULL_COLLECTION:
            release_unified()
            release_types()
        gc.collect(2 if is_full else 1)

    def hover(self, documents: Documents, path: str, position: types.Position) -> types.Hover | None:
        if not (_is_checked(path) and is_config_name(os.path.basename(path))):
            return None
        project = self._project(path, documents)
        with suppress(UsageError):
            line, column = documents.line_and_column(path, position)
            if found := project.session(documents.contents).value_at(path, line, column, _MOST_DEPLOYMENTS_IN_HOVER):
                text = types.MarkupContent(types.MarkupKind.Markdown, as_markdown(found, project.folder))
                return types.Hover(text, documents.range(found.place))
        return None

    def offers(self, documents: Documents, path: str, lines: types.Range) -> Iterator[actions.Offer]:
        if _is_checked(path) and (result := self._project(path, documents).result):
            yield from actions.offers(
                result, documents, os.path.realpath(path), lines.start.line + 1, lines.end.line + 1
            )

    def edit(self, documents: Documents, path: str, offer: actions.Offer, has_versions: bool) -> types.WorkspaceEdit:
        """Raises NotFixed."""
        try:
            changes = offer.changes(self._project(path, documents).session(documents.contents))
        except UsageError as error:
            raise actions.NotFixed(str(error)) from None
        return actions.workspace_edit(changes, documents, has_versions)

    def _project(self, path: str, documents: Documents) -> Project:
        around = [each for each in documents.folders if is_within(path, each)]
        top = git_top(os.path.dirname(path))
        # A folder that holds several repositories is not where their hooks run.
        folder = max([*around, *filter(None, [top])], key=len, default=os.path.dirname(path))
        if folder not in self._projects:
            self._projects[folder] = Project(folder)
            self._projects[folder].configure(self._settings)
        return self._projects[folder]


def _is_checked(path: str) -> bool:
    *folders, name = path.split(os.sep)
    is_ours = is_source_name(name) or name.endswith(".hcl")
    return is_ours and not name.startswith(".") and _DOWNLOADS.isdisjoint(folders)
