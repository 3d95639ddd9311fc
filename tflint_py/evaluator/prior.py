"""What already exists when a deployment is planned."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, Protocol

from tflint_py.evaluator.shared import SharedCache
from tflint_py.values.value import Value


class UnseenKey(NamedTuple):
    """The key of an instance that stands for all of a block's, which we cannot list. `stamp` says what makes them."""

    stamp: str


InstanceKey = int | str | None | UnseenKey
Address = tuple[tuple[str, InstanceKey], ...]
"""Each module call from the root down, such as ("module.a", 0), and then the resource, such as ("aws_vpc.a", None)."""


def names_in(address: Address) -> tuple[str, ...]:
    return tuple(name for name, _ in address)


class PriorObject(NamedTuple):
    """One instance of a resource. `arguments` are what its configuration is compared with.

    Those of a state hold every attribute, set or not. With `has_types`, a value of any type has kept its type.
    """

    attributes: Mapping[str, Value]
    arguments: Mapping[str, Value]
    is_state: bool
    has_types: bool = True
    is_tainted: bool = False
    drifted: frozenset[str] = frozenset()
    """The arguments whose changes were ignored, so that the applied value may be another."""


class Unsure(NamedTuple):
    """An object may be there."""


class Prior(Protocol):
    is_code: bool
    """Whether it is an earlier commit, whose opaque values are recognised by their stamps."""

    def find(self, shared: SharedCache, address: Address) -> PriorObject | Unsure | None: ...

    def keys(self, shared: SharedCache, address: Address) -> list[InstanceKey]:
        """The keys that certainly exist of the resource that an address ends in."""

    def instances(self, shared: SharedCache, names: tuple[str, ...]) -> list[Address] | None:
        """All that exist of a resource or module call, whose address has no keys. None if we cannot list them."""
