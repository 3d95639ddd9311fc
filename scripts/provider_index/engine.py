"""Run Terraform or OpenTofu on a generated configuration."""

import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from scripts.provider_index.offline import environment


class Workspace:
    def __init__(self, engine: Path, plugins: Path, work: Path, providers: list[str]) -> None:
        self.engine = engine
        self.folder = Path(tempfile.mkdtemp(dir=work))
        required = {name: {"source": f"registry.terraform.io/hashicorp/{name}"} for name in providers}
        self.write("versions", {"terraform": {"required_providers": required}})
        self.run("init", f"-plugin-dir={plugins}").check_returncode()

    def write(self, name: str, content: dict[str, Any]) -> None:
        (self.folder / f"{name}.tf.json").write_text(json.dumps(content, indent=1))

    def run(self, *arguments: str, variables: dict[str, str] | None = None) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(
            [self.engine, *arguments],
            cwd=self.folder,
            env=environment(self.folder) | (variables or {}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )

    def errors(self, *arguments: str, variables: dict[str, str] | None = None) -> list[dict[str, Any]]:
        """The errors of a command that can stream JSON."""
        lines = map(json.loads, self.run(*arguments, "-json", variables=variables).stdout.splitlines())
        return [line["diagnostic"] for line in lines if line.get("diagnostic", {}).get("severity") == "error"]
