"""The provider releases that the index holds, and getting their programs and schemas from conda-forge."""

import gzip
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from scripts.provider_index.offline import environment

# Oldest first. The large providers have the ends of each major version and about every sixth release between.
_RELEASES = {
    "aws": """4.0.0 4.9.0 4.23.0 4.35.0 4.48.0 4.59.0 4.67.0
        5.16.0 5.31.0 5.46.0 5.58.0 5.70.0 5.82.2 5.94.1 5.100.0 6.0.0 6.9.0 6.18.0 6.27.0 6.36.0 6.46.0""",
    "google": """4.0.0 4.20.0 4.40.0 4.60.2 4.72.1 4.84.0 5.0.0 5.10.0 5.20.0 5.30.0 5.42.0
        6.0.1 6.12.0 6.24.0 6.36.1 6.49.2 7.0.0 7.10.0 7.20.0 7.33.0""",
    "azurerm": "3.0.1 3.12.0 3.24.0 3.42.0 3.54.0 3.62.1 4.59.0 4.67.0 4.74.0",
    "kubernetes": """2.0.1 2.4.1 2.8.0 2.12.1 2.16.1 2.20.0 2.23.0 2.27.0 2.31.0 2.35.1 2.36.0 2.37.1 2.38.0
        3.0.1 3.1.0""",
    "helm": "2.0.1 2.3.0 2.8.0 2.10.1 2.12.1 2.14.0 2.16.1 2.17.0 3.0.0 3.0.2 3.1.1 3.1.2",
    "archive": "2.0.0 2.2.0 2.4.2 2.7.1 2.8.0",
    "cloudinit": "2.3.2 2.3.7 2.4.0",
    "external": "2.0.0 2.2.0 2.3.5 2.4.0",
    "http": "2.0.0 2.1.0 3.2.1 3.4.5 3.5.0 3.6.0",
    "local": "2.0.0 2.2.3 2.4.1 2.5.2 2.5.3 2.6.2 2.9.0",
    "null": "2.1.2 3.0.0 3.1.0 3.2.1 3.2.3 3.2.4 3.3.0",
    "random": "2.3.0 3.0.0 3.1.0 3.4.3 3.5.1 3.6.3 3.7.2 3.8.1 3.9.0",
    "template": "2.2.0",
    "time": "0.7.2 0.9.2 0.13.1 0.14.0",
    "tls": "3.0.0 3.1.0 4.0.4 4.0.6 4.1.0 4.2.1 4.3.0",
}
RELEASES = {name: versions.split() for name, versions in _RELEASES.items()}


def is_measured(name: str, version: str) -> bool:
    """The last release of each major version has its plans measured, and speaks for the others."""
    major = version.partition(".")[0]
    return version == [each for each in RELEASES[name] if each.partition(".")[0] == major][-1]


def printed_document(work: Path, name: str, version: str) -> bytes:
    return gzip.decompress(schema_path(work, name, version).read_bytes())


def printed_schema(work: Path, name: str, version: str) -> Any:
    return json.loads(printed_document(work, name, version))["provider_schemas"][
        f"registry.terraform.io/hashicorp/{name}"
    ]


def schema_path(work: Path, name: str, version: str) -> Path:
    return work / "schemas" / f"{name}-{version}.json.gz"


def program_path(work: Path, name: str, version: str) -> Path:
    folder = work / "plugins/registry.terraform.io/hashicorp" / name / version / "linux_amd64"
    return folder / f"terraform-provider-{name}_v{version}"


def download(engine: Path, work: Path, name: str, version: str) -> None:
    """Keeps the release's schema, and its program only if that is to be measured: together they would take 20 GB."""
    kept, program = schema_path(work, name, version), program_path(work, name, version)
    if kept.exists():
        return
    kept.parent.mkdir(parents=True, exist_ok=True)
    program.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=work) as temporary:
        folder = Path(temporary)
        create = ["micromamba", "create", "-q", "-y", "-p", str(folder / "env"), "-c", "conda-forge", "--no-deps"]
        packages = {"CONDA_PKGS_DIRS": str(folder / "packages")}
        subprocess.run([*create, f"terraform-provider-{name}=={version}"], env=os.environ | packages, check=True)
        found = (path for path in (folder / "env").rglob(f"terraform-provider-{name}*") if path.is_file())
        max(found, key=lambda path: path.stat().st_size).resolve().rename(program)
        kept.write_bytes(gzip.compress(_print_schema(engine, folder, name, program), 3))
    if not is_measured(name, version):
        shutil.rmtree(program.parent.parent)


def _print_schema(engine: Path, folder: Path, name: str, program: Path) -> bytes:
    # An override needs no `init`, which would hash the whole program.
    overrides = f'provider_installation {{\n dev_overrides {{\n "hashicorp/{name}" = "{program.parent}"\n }}\n}}\n'
    (folder / "cli.tfrc").write_text(overrides)
    (folder / "main.tf").write_text(f'provider "{name}" {{}}\nresource "terraform_data" "built_in" {{}}\n')
    variables = environment(folder) | {"TF_CLI_CONFIG_FILE": str(folder / "cli.tfrc")}
    command = ["unshare", "-rn", str(engine), "providers", "schema", "-json"]
    printed = subprocess.run(command, cwd=folder, env=variables, capture_output=True, check=True).stdout
    return printed[printed.index(b'{"format_version"') :]
