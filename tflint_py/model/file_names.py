"""Which files of a folder the engine loads, by their names."""

from __future__ import annotations

_TERRAFORM = (".tf", ".tf.json")
_TOFU = (".tofu", ".tofu.json")
_VARIABLES = (".tfvars", ".tfvars.json")
UNIT_NAME = "terragrunt.hcl"
CONFIG_ENDINGS = (*_TERRAFORM, *_TOFU)
_SOURCES = (*CONFIG_ENDINGS, *_VARIABLES, UNIT_NAME)


def is_config_name(name: str) -> bool:
    return name.endswith(CONFIG_ENDINGS) and not name.startswith(".")


def is_source_name(name: str) -> bool:
    return name.endswith(_SOURCES)


def is_variable_name(name: str) -> bool:
    return name.endswith(_VARIABLES)


def is_tofu_name(name: str) -> bool:
    return name.endswith(_TOFU)


def is_override_name(name: str) -> bool:
    stem = name.removesuffix(".json").rpartition(".")[0]
    return stem == "override" or stem.endswith("_override")


def config_names(names: list[str], tofu_files: bool) -> list[str]:
    """The files of a folder that the engine loads. A `.tofu` file hides the `.tf` file of the same stem."""
    names = [name for name in names if is_config_name(name)]
    if not tofu_files:
        return [name for name in names if not is_tofu_name(name)]
    hidden = {".tf".join(name.rsplit(".tofu", 1)) for name in names if is_tofu_name(name)}
    return [name for name in names if name not in hidden]


def variable_file_names(names: list[str]) -> list[str]:
    """The variable files that the engine loads by itself, the weakest first."""
    automatic = [name for name in names if name.endswith((".auto.tfvars", ".auto.tfvars.json"))]
    return [name for name in ("terraform.tfvars", "terraform.tfvars.json") if name in names] + automatic
