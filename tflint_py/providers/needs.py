"""Provider arguments that a first plan needs, as measured by `python -m scripts.provider_index failures`.

A provider treats an unknown argument as unset, and the plan succeeds if the environment usually has a fallback.
Kubernetes has none: it reads no kubeconfig unless the configuration or KUBE_CONFIG_PATH names one, and such a file
would point at some other cluster than the one still to be created.
"""

from collections.abc import Callable, Collection
from typing import NamedTuple


class _Need(NamedTuple):
    applies_to: Callable[[str, str], bool]
    fallback: str | None = None
    replaced_by: tuple[str, ...] = ()


def _always(mode: str, type_: str) -> bool:
    return True


def _queries_cluster(mode: str, type_: str) -> bool:
    return mode == "data" or (mode, type_) == ("resource", "kubernetes_manifest")


_NEEDS = {
    ("aws", "region"): _Need(_always, "AWS_REGION or a profile supplies a region"),
    ("azurerm", "subscription_id"): _Need(_always, "an Azure CLI login supplies a subscription"),
    ("kubernetes", "exec.command"): _Need(_always),
    ("kubernetes", "host"): _Need(_queries_cluster, replaced_by=("config_path", "config_paths", "load_config_file")),
}


def _need(provider: str, argument: str, mode: str, type: str, others: Collection[str]) -> _Need | None:
    need = _NEEDS.get((provider, argument))
    applies = need and type.startswith(f"{provider}_") and need.applies_to(mode, type)
    return need if need and applies and not any(name in others for name in need.replaced_by) else None


def fails_plan(provider: str, argument: str, mode: str, type: str, others: Collection[str] = ()) -> bool:
    """Whether planning this type fails while this argument (a dotted path) is unknown and the others are set."""
    need = _need(provider, argument, mode, type, others)
    return need is not None and need.fallback is None


def fails_plan_unless(provider: str, argument: str, mode: str, type: str, others: Collection[str] = ()) -> str | None:
    """If a usual environment prevents the failure, the words that complete "the plan fails unless ..."."""
    need = _need(provider, argument, mode, type, others)
    return need.fallback if need else None
