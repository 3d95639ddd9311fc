"""A repository as it was at an earlier commit, read from git with no checkout."""

from __future__ import annotations

import os
from functools import cache

from tflint_py.model.diagnostic import BadPrior
from tflint_py.model.files import Files
from tflint_py.model.git import run_git
from tflint_py.model.loader import Loader, Parsed
from tflint_py.model.overlay import MAX_FILE_SIZE, Overlay, Unreadable, check_size
from tflint_py.model.paths import git_top

_FILE_MODES = ("100644", "100755")
_NO_FILE = "000000"


def merge_base(top: str, ref: str) -> str:
    """The id of the last commit that a ref shares with HEAD."""
    if not git_top(top):
        raise BadPrior(f"{top} is not in a git repository, so there is no {ref} to compare with")
    is_shallow = run_git(top, "rev-parse", "--is-shallow-repository") == b"true\n"
    deepen = "this clone is shallow: run `git fetch --unshallow`, or check out with fetch-depth: 0"
    found = "\0" not in ref and run_git(top, "rev-parse", "--verify", "--end-of-options", f"{ref}^{{commit}}")
    if not found:
        raise BadPrior(f"git has no commit {ref}; {deepen if is_shallow else 'fetch it, or name a remote branch'}")
    if not (base := run_git(top, "merge-base", found.decode().strip(), "HEAD")):
        raise BadPrior(f"{ref} and HEAD share no commit; {deepen if is_shallow else 'name the branch that is applied'}")
    return base.decode().strip()


class CommitOverlay(Overlay):
    """Puts back each file that has changed since. A file that git ignores, a link and a submodule stay as they are."""

    def __init__(self, top: str, commit: str) -> None:
        super().__init__()
        self.renamed: dict[str, str] = {}
        """The old path of each file that git sees as moved."""
        self._top = git_top(top) or top
        self._blobs: dict[str, tuple[str, str]] = {}
        self._content = cache(self._read_blob)
        changes = run_git(self._top, "diff", "--raw", "-z", "-M", "--no-abbrev", "--no-ext-diff", commit, "--")
        untracked = run_git(self._top, "ls-files", "-z", "--others", "--exclude-standard")
        if changes is None or untracked is None:
            raise BadPrior(f"git cannot compare the work tree with {commit[:7]}; fetch that commit in full")
        self.contents = {
            self._path(name): None
            for name in os.fsdecode(untracked).split("\0")
            if name and "/." not in f"/{os.path.dirname(name)}"
        }
        fields = iter(os.fsdecode(changes).split("\0"))
        for header in filter(None, fields):
            old_mode, new_mode, blob, _, status = header.lstrip(":").split()
            old = new = next(fields)
            if status.startswith("R"):
                new = next(fields)
                self.renamed[self._path(new)] = self._path(old)
            if new_mode in _FILE_MODES and (new != old or old_mode == _NO_FILE):
                self.contents[self._path(new)] = None
            if old_mode in _FILE_MODES and new_mode in (*_FILE_MODES, _NO_FILE):
                # The content is read when it is asked for.
                self.contents[self._path(old)] = b""
                self._blobs[self._path(old)] = blob, old

    def read(self, path: str, most_bytes: int = MAX_FILE_SIZE) -> bytes:
        if not (blob := self._blobs.get(self._key(path) or "")):
            return super().read(path, most_bytes)
        check_size(len(content := self._content(*blob)), most_bytes)
        return content

    def _path(self, name: str) -> str:
        return os.path.join(self._top, *name.split("/"))

    def _read_blob(self, blob: str, name: str) -> bytes:
        # With the filters, its line ends are those that a checkout would give.
        content = run_git(self._top, "cat-file", "--filters", f"--path={name}", blob)
        if content is None:
            raise Unreadable("git cannot read it")
        return content


class CommitLoader(Loader):
    """It takes the tree of each file that has not changed from the loader of the work tree."""

    def __init__(self, files: Files, current: Loader) -> None:
        super().__init__(files)
        self._current = current

    def config_file(self, path: str, legacy: bool) -> Parsed:
        return Loader.config_file(self._current if self._is_unchanged(path) else self, path, legacy)

    def variable_file(self, path: str, legacy: bool) -> Parsed:
        return Loader.variable_file(self._current if self._is_unchanged(path) else self, path, legacy)

    def _is_unchanged(self, path: str) -> bool:
        real = self.files.real(path)
        return real not in self.files.overlay.contents and real not in self._current.files.overlay.contents
