"""One folder that is open in the editor, checked as `tflint-py check` would check it from there."""

from __future__ import annotations

import os
from collections.abc import Collection, Mapping

from tflint_py.config.flags import Flags, options_for
from tflint_py.lint.options import UsageError
from tflint_py.lint.result import Result
from tflint_py.server.settings import Settings
from tflint_py.session import Progress, Session


class Project:
    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.result: Result | None = None
        self.lacks_plugins = False
        self._session: Session | None = None
        self._problem = ""
        self._stamps: list[int] = []

    def configure(self, settings: Settings) -> bool:
        """Read the configuration again. Returns whether it has changed."""
        before = self._session, self._problem, self._stamps
        try:
            os.chdir(self.folder)
            wanted = options_for(Flags())
        except (UsageError, OSError) as error:
            self._session, self._problem = None, str(error)
        else:
            options = settings.applied_to(wanted)
            self.lacks_plugins = options.plugins != wanted.plugins
            self._stamps = [*map(_stamp, (options.baseline or "", *options.provider_schemas))]
            if not (self._session and self._session.options == options and self._stamps[1:] == before[2][1:]):
                self._session, self._problem = Session(options, expects_edits=True), ""
        return before != (self._session, self._problem, self._stamps)

    def changed(self, paths: Collection[str]) -> bool:
        return bool(self._session and self._session.changed(*paths))

    def session(self, buffers: Mapping[str, bytes]) -> Session:
        """Raises UsageError."""
        if not (self._session and os.path.isdir(self.folder)):
            raise UsageError(self._problem or f"no such folder: {self.folder}")
        os.chdir(self.folder)
        self._session.set_overlay(buffers)
        return self._session

    def check(self, buffers: Mapping[str, bytes], paths: tuple[str, ...], progress: Progress) -> Result:
        """Raises UsageError."""
        self.result = None
        self.result = self.session(buffers).check(paths, progress)
        return self.result


def _stamp(path: str) -> int:
    return os.stat(path).st_mtime_ns if os.path.isfile(path) else 0
