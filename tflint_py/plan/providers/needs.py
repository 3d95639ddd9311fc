"""Provider arguments that a first plan needs, as measured by `python -m scripts.provider_index failures`.

A provider takes an unknown argument for an unset one, and then looks in the environment. So most of these failures
are certain only on a machine that offers no fallback.
"""

from collections.abc import Callable
from typing import NamedTuple


class _Need(NamedTuple):
    applies_to: Callable[[str, str], bool]
    fallback: str | None


def _always(mode: str, type_: str) -> bool:
    return True


def _asks_the_cluster(mode: str, type_: str) -> bool:
    return mode == "data" or (mode, type_) == ("resource", "kubernetes_manifest")


_NEEDS = {
    ("aws", "region"): _Need(_always, "AWS_REGION or a profile supplies a region"),
    ("azurerm", "subscription_id"): _Need(_always, "an Azure CLI login supplies a subscription"),
    ("kubernetes", "exec.command"): _Need(_always, None),
    ("kubernetes", "host"): _Need(_asks_the_cluster, "a kubeconfig or KUBE_HOST names a cluster"),
}


def fails_plan(provider: str, argument: str, mode: str, type: str) -> bool:
    """Whether planning this type fails on every machine while this argument (a dotted path) is unknown."""
    need = _NEEDS.get((provider, argument))
    return need is not None and need.applies_to(mode, type) and need.fallback is None


def fails_plan_unless(provider: str, argument: str, mode: str, type: str) -> str | None:
    """For a failure that the environment can avert, the words that end "the plan fails unless ..."."""
    need = _NEEDS.get((provider, argument))
    return need.fallback if need and need.applies_to(mode, type) else None
