"""Resolves a git address to a commit, and checks that out. git is given the URL and a commit id, never the `ref`."""

import base64
import os
import re
import shlex
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from tflint_py.sources.fetch.git_command import CommandFailed, GitCommands
from tflint_py.sources.fetch.http import host_of
from tflint_py.sources.fetch.limits import FetchError, TimedOut
from tflint_py.sources.fetch.once import Once

_FULL_ID = "[0-9a-f]{40}|[0-9a-f]{64}"
_REFUSED = r"Authentication failed|could not read (Username|Password)|Permission denied \(|returned error: 40[13]"


class Remote(NamedTuple):
    url: str
    ref: str
    is_shallow: bool
    ssh_key: str


class Revision(NamedTuple):
    commit: str  # Abbreviated if the address has it so.
    label: str
    is_floating: bool


def remote_of(package: str) -> Remote:
    url, _, query = package.removeprefix("git::").partition("?")
    options = dict(parse_qsl(query))
    ref, depth, key = (options.pop(name, "") for name in ("ref", "depth", "sshkey"))
    # An unescaped + of the key's base64 was read as a space.
    return Remote(f"{url}?{urlencode(options)}" if options else url, ref, depth not in ("", "0"), key.replace(" ", "+"))


class Git:
    def __init__(self) -> None:
        self.commands = GitCommands()
        self._refs = Once[dict[str, str]]()
        self._timed_out: dict[str, TimedOut] = {}

    def resolve(self, remote: Remote, scratch: str) -> Revision:
        ref = remote.ref
        if re.fullmatch(_FULL_ID, ref.lower()):
            return Revision(ref.lower(), ref[:7], False)
        is_default = ref in ("", "HEAD")
        refs = self._refs.get((remote.url, remote.ssh_key, is_default), lambda: self._list(remote, is_default, scratch))
        tag, branch = f"refs/tags/{ref}", f"refs/heads/{ref}"
        # Where both have the name, the engine's checkout takes the tag, and its shallow clone the branch.
        names = [branch, tag] if remote.is_shallow else [tag, branch]
        names += [ref, f"refs/{ref}", f"refs/heads/{ref.removeprefix('origin/')}"]
        for name in ["HEAD"] if is_default else names:
            if commit := refs.get(f"{name}^{{}}") or refs.get(name):
                return Revision(commit, f"{ref or 'HEAD'} ({commit[:7]})", not name.startswith("refs/tags/"))
        if re.fullmatch("[0-9a-f]{4,63}", ref.lower()):
            return Revision(ref.lower(), ref[:7], False)
        raise FetchError(f'the repository has no branch or tag "{ref}"' if ref else "the repository has no HEAD")

    def check_out(self, remote: Remote, commit: str, folder: str) -> None:
        def git(*arguments: str) -> None:
            self._run(remote, folder, *arguments)

        try:
            git("init", "--quiet", "--template=", *(["--object-format=sha256"] if len(commit) == 64 else []))
            git("remote", "add", "--", "origin", remote.url)  # A submodule's URL may be relative to it.
            try:
                if not re.fullmatch(_FULL_ID, commit):
                    raise CommandFailed("")
                git("fetch", "--progress", "--no-tags", "--depth=1", "origin", commit)
            except CommandFailed as failure:
                if re.search(_REFUSED, str(failure)):
                    raise
                # A server gives no commit by an abbreviated id, and some give none by id at all.
                git("fetch", "--progress", "--tags", "origin")
            try:
                git("rev-parse", "--verify", f"{commit}^{{commit}}")
            except CommandFailed:
                raise FetchError(f'the repository has no branch, tag or commit "{commit}"') from None
            git("checkout", "--quiet", "--detach", commit, "--")
            if Path(folder, ".gitmodules").is_file():
                git("submodule", "update", "--init", "--recursive", "--progress")
        except CommandFailed as failure:
            raise _explain(remote, str(failure)) from None

    def _list(self, remote: Remote, is_default: bool, scratch: str) -> dict[str, str]:
        wanted = ("--", remote.url, "HEAD") if is_default else ("--heads", "--tags", "--", remote.url)
        try:
            listing = self._run(remote, tempfile.mkdtemp(dir=scratch), "ls-remote", *wanted)
        except CommandFailed as failure:
            raise _explain(remote, str(failure)) from None
        return {name: commit for commit, name in re.findall(rf"(?m)^({_FULL_ID})\t(\S+)", listing)}

    def _run(self, remote: Remote, folder: str, *arguments: str) -> str:
        server = f"{remote.url.partition(':')[0]}://{host_of(remote.url)}"
        if server in self._timed_out:
            raise self._timed_out[server]
        key_file = ssh_command = ""
        try:
            if remote.ssh_key:
                key_file = _write_key(remote.ssh_key, os.path.dirname(folder))
                ssh_command = f"{os.environ.get('GIT_SSH_COMMAND') or 'ssh'} -i {shlex.quote(key_file)}"
            return self.commands.run(folder, *arguments, ssh_command=ssh_command)
        except TimedOut as error:
            if arguments[0] in ("ls-remote", "fetch"):  # A submodule may be on another host.
                self._timed_out[server] = error
            raise
        finally:
            with suppress(OSError):
                os.remove(key_file)


def _write_key(encoded: str, folder: str) -> str:
    try:
        key = base64.b64decode(encoded, validate=True)
    except ValueError:
        raise FetchError("the `sshkey` is not valid base64") from None
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
        file.write(key)
    return file.name


def _explain(remote: Remote, errors: str) -> FetchError:
    if re.search(_REFUSED, errors):
        advice = "give git an SSH key or a credential helper that works without a prompt"
        return FetchError(f"git was refused access to the repository or a submodule: {advice}")
    lines = re.findall(r"(?m)^(?:fatal: |error: |ERROR: |ssh: |(?=Host key ))(.+)", errors)
    # A URL may have gained a token from insteadOf, so all of them lose their userinfo and query.
    cause = re.sub(r"(?<=://)\S*@|\?[^\s']+", "", lines[0].strip()) if lines else "no reason given"
    if password := re.match(r"\w+://[^/:]*:([^/]+)@", remote.url):
        cause = cause.replace(password[1], "...")
    return FetchError(f"git failed: {cause[:200]}")
