"""Runs the user's git so that it cannot prompt, hang, fill the disk, outlive us or touch the user's repository."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from tflint_py.sources.fetch import limits
from tflint_py.sources.fetch.limits import FetchError, TimedOut

# What git tells a hook about the repository that it runs in.
_REPOSITORY_VARIABLES = (
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_COMMON_DIR",
    "GIT_CONFIG",
    "GIT_DIR",
    "GIT_GRAFT_FILE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_INTERNAL_SUPER_PREFIX",
    "GIT_NAMESPACE",
    "GIT_OBJECT_DIRECTORY",
    "GIT_PREFIX",
    "GIT_QUARANTINE_PATH",
    "GIT_REPLACE_REF_BASE",
    "GIT_SHALLOW_FILE",
    "GIT_WORK_TREE",
)
_SETTINGS = (
    "protocol.ext.allow=never",
    f"core.hooksPath={os.devnull}",
    "core.fsmonitor=false",
    "gc.auto=0",
    "maintenance.auto=false",
)
_NO_PROMPTS = {"GIT_TERMINAL_PROMPT": "0", "GCM_INTERACTIVE": "never", "SSH_ASKPASS_REQUIRE": "never"}
_POLL_SECONDS = 0.5


class CommandFailed(Exception):
    """Holds all that git wrote to stderr, which may quote a secret."""


class GitCommands:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: set[subprocess.Popen[bytes]] = set()
        self._is_stopped = False

    def run(self, folder: str, *arguments: str, ssh_command: str = "") -> str:
        """The output of a command that is run in a scratch folder."""
        command = ["git", *(word for setting in _SETTINGS for word in ("-c", setting)), *arguments]
        # Files, not pipes: an ssh connection that stays open for reuse would hold a pipe open too.
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            with self._lock:
                if self._is_stopped:
                    raise FetchError("interrupted")
                try:
                    process = subprocess.Popen(
                        command,
                        cwd=folder,
                        env=_environment(folder, ssh_command),
                        stdin=subprocess.DEVNULL,
                        stdout=output,
                        stderr=errors,
                        start_new_session=True,  # It has no terminal to prompt on, and can be killed as a group.
                        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
                    )
                except FileNotFoundError:
                    raise FetchError("git is not installed, or not on the PATH") from None
                self._running.add(process)
            try:
                _wait(process, folder, (output.fileno(), errors.fileno()))
            finally:
                with self._lock:
                    self._running.remove(process)
                    _kill(process)
            stream = errors if process.returncode else output
            stream.seek(0)
            text = stream.read(limits.MAX_ANSWER_BYTES).decode(errors="replace")
        if process.returncode:
            raise CommandFailed(text)
        return text

    def stop(self) -> None:
        """End the running commands and start no more. Ctrl-C does not reach them by itself."""
        with self._lock:
            self._is_stopped = True
            for process in self._running:
                _kill(process)


def _environment(folder: str, ssh_command: str) -> dict[str, str]:
    env = {name: value for name, value in os.environ.items() if name not in _REPOSITORY_VARIABLES}
    env |= _NO_PROMPTS | {"LC_ALL": "C", "GIT_CEILING_DIRECTORIES": os.path.dirname(folder)}
    # On a desktop an askpass program opens a dialog. In CI it is how some systems hand over credentials.
    if not (re.fullmatch("(?i)true|1", env.get("CI", "")) and env.get("GIT_ASKPASS")):
        env["GIT_ASKPASS"] = ""
    return env | {"GIT_SSH_COMMAND": ssh_command} if ssh_command else env


def _wait(process: "subprocess.Popen[bytes]", folder: str, streams: tuple[int, int]) -> None:
    """A command counts as alive while its folder or its output grows."""
    started = changed = time.monotonic()
    last_size = 0
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(_POLL_SECONDS)
            return
        size, now = _size(folder) + sum(os.fstat(stream).st_size for stream in streams), time.monotonic()
        if size != last_size:
            last_size, changed = size, now
        if size > limits.MAX_CLONE_BYTES:
            raise FetchError(f"the repository is too large: over {limits.MAX_CLONE_BYTES // limits.MB} MB")
        if now - changed > limits.GIT_SILENCE_SECONDS:
            raise TimedOut(f"git timed out: no answer for {limits.GIT_SILENCE_SECONDS:g} s")
        if now - started > limits.MAX_SECONDS:
            raise FetchError(f"git timed out after {limits.MAX_SECONDS:g} s")


def _size(folder: str) -> int:
    size = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):
                size += Path(parent, name).lstat().st_size
    return size


def _kill(process: "subprocess.Popen[bytes]") -> None:
    if process.poll() is None:
        with suppress(OSError):
            if sys.platform == "win32":
                subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
            else:
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()
