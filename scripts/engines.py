"""Run a real Terraform or OpenTofu on a scratch copy of a configuration, from empty state and offline (Linux only)."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

HOME = Path(os.environ.get("TF_ENGINES", Path.home() / ".cache/tf-engines"))
ENGINES = ["terraform-0.11.14", "terraform-0.12.31", "terraform-1.5.7", "terraform-1.15.5", "opentofu-1.11.5"]
TERRAGRUNT, UNDER_TERRAGRUNT = "terragrunt", "terraform-1.15.5"
ENV = {"PATH": os.environ["PATH"], "CHECKPOINT_DISABLE": "1", "AWS_EC2_METADATA_DISABLED": "true"}
NO_NETWORK = ["unshare", "--net", "--map-root-user"]
OFFLINE_AWS = """provider "aws" {
  region                      = "us-east-1"
  access_key                  = "test"
  secret_key                  = "test"
  skip_credentials_validation = true
  skip_requesting_account_id  = true
  skip_metadata_api_check     = true
  max_retries                 = 1
}
"""


def binary(engine: str) -> Path:
    return HOME / engine / "bin" / engine.partition("-")[0].replace("opentofu", "tofu")


def version(engine: str) -> tuple[int, ...]:
    return tuple(map(int, engine.partition("-")[2].split(".")))


def target(engine: str) -> str:
    """The engine's name as the linter's --target spells it."""
    return engine.replace("-", "@")


def installed() -> list[str]:
    """Every release that is installed: Terraform's, then OpenTofu's, oldest first."""
    names = [path.name for path in HOME.glob("*") if re.fullmatch(r"(terraform|opentofu)-[\d.]+", path.name)]
    return sorted((n for n in names if binary(n).exists()), key=lambda n: (n.startswith("opentofu"), version(n)))


def missing() -> list[str]:
    """The engines that the tests need and that are not installed."""
    return [engine for engine in (*ENGINES, TERRAGRUNT) if not binary(engine).exists()]


@cache
def plugin_dir(engine: str) -> Path:
    """A folder from which the engine can take the installed providers."""
    if version(engine) < (0, 13):
        return HOME / engine / "bin"
    host = "registry.opentofu.org" if engine.startswith("opentofu") else "registry.terraform.io"
    for platform in HOME.glob("providers*/plugins/registry.terraform.io/hashicorp/*/*/*"):
        link = HOME / "mirror" / host / "hashicorp" / platform.relative_to(platform.parents[2])
        link.mkdir(parents=True, exist_ok=True)
        for provider in platform.iterdir():
            with suppress(FileExistsError):
                (link / provider.name).hardlink_to(provider)
    return HOME / "mirror"


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


class Workspace:
    """A scratch copy of a configuration, bound to one engine. Commands return (succeeded, output)."""

    def __init__(self, engine: str, scratch: Path) -> None:
        self.engine = engine
        self.scratch = scratch
        self.dir = scratch / "config"
        self.root = "."
        self.timeout = 300
        self.env: dict[str, str] = {}

    def write(self, files: Mapping[str, str]) -> None:
        write_files(self.dir, files)

    def run(self, command: str, *args: str, stdin: str = "") -> tuple[bool, str]:
        """Run one command in a network namespace with no interfaces."""
        done = subprocess.run(
            [*NO_NETWORK, binary(self.engine), *command.split(), "-no-color", *args],
            cwd=self.dir / self.root,
            env={**ENV, "HOME": str(self.scratch), "TG_TF_PATH": str(binary(UNDER_TERRAGRUNT)), **self.env},
            input=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=self.timeout,
        )
        return done.returncode == 0, done.stdout

    def init(self) -> tuple[bool, str]:
        plugins = plugin_dir(UNDER_TERRAGRUNT if self.engine == TERRAGRUNT else self.engine)
        return self.run("init", "-input=false", f"-plugin-dir={plugins}")

    def plan(self, *args: str) -> tuple[bool, str]:
        ok, output = self.init()
        return self.run("plan", "-input=false", *args) if ok else (ok, output)


@contextmanager
def workspace(engine: str, config: Path | Mapping[str, str]) -> Iterator[Workspace]:
    """A workspace for any installed release, filled from a folder or from {relative path: text}."""
    with tempfile.TemporaryDirectory() as scratch:
        space = Workspace(engine, Path(scratch))
        space.dir.mkdir()
        if isinstance(config, Path):
            shutil.copytree(config, space.dir, copy_function=shutil.copyfile, dirs_exist_ok=True)
        else:
            space.write(config)
        text = b"".join(path.read_bytes() for path in space.dir.rglob("*.tf"))
        if re.search(rb'(resource|data) "aws_\w+"', text) and b'provider "aws"' not in text:
            space.write({"zz_offline.tf": OFFLINE_AWS})
        yield space
