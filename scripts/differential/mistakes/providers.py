"""Keeps the real providers running between commands, since starting one and hashing its file cost most of the time.

An engine attaches to them as it does to a provider under a debugger. `init` only resolves names and versions, so it
installs empty files in their place.
"""

import json
import re
import subprocess
from pathlib import Path
from typing import Any

from scripts.engines import ENV, NO_NETWORK, plugin_dir

_HOSTS = ("registry.terraform.io", "registry.opentofu.org")
PINNED = {"null": "3.3.0", "random": "3.9.0", "aws": "6.46.0"}


def installed(engine: str, name: str) -> Path | None:
    return next(plugin_dir(engine).glob(f"*/hashicorp/{name}/{PINNED[name]}/*/terraform-provider-*"), None)


class Providers:
    """They serve one command at a time, since a provider holds one configuration."""

    def __init__(self, engine: str, scratch: Path) -> None:
        self.scratch = scratch
        self.mirror = scratch / "mirror"
        self._programs = {name: path for name in PINNED if (path := installed(engine, name))}
        self._running: dict[str, tuple[subprocess.Popen[str], Any]] = {}
        for path in self._programs.values():
            for host in _HOSTS:
                empty = self.mirror.joinpath(host, *path.parts[-5:])
                empty.parent.mkdir(parents=True)
                empty.touch(0o755)

    def environment(self, aws: bool) -> dict[str, str]:
        """What attaches an engine to them. Any that is not running is started."""
        addresses: dict[str, Any] = {}
        for name in ("null", "random", "aws") if aws else ("null", "random"):
            if name not in self._running or self._running[name][0].poll() is not None:
                self._start(name)
            addresses |= {f"{host}/hashicorp/{name}": self._running[name][1] for host in _HOSTS}
        return {"TF_REATTACH_PROVIDERS": json.dumps(addresses)}

    def stop(self) -> None:
        while self._running:
            process, _ = self._running.popitem()[1]
            process.kill()
            process.communicate()

    def _start(self, name: str) -> None:
        # Its socket is a file in TMPDIR, so it needs no network to be reached.
        process = subprocess.Popen(
            [*NO_NETWORK, self._programs[name], "-debug"],
            env={**ENV, "HOME": str(self.scratch), "TMPDIR": str(self.scratch), "TF_LOG": "off"},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="utf-8",
        )
        for line in process.stdout or ():
            if found := re.search(r"TF_REATTACH_PROVIDERS='(.*)'", line):
                self._running[name] = process, json.loads(found[1]).popitem()[1]
                return
        raise RuntimeError(f"the {name} provider did not start")
