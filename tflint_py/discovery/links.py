"""What a folder leads to, as plain data that needs no parser to be read."""

from __future__ import annotations

from typing import NamedTuple


class UnitLinks(NamedTuple):
    """`source` is the local folder that a Terragrunt unit plans, if that is not its own."""

    source: str | None
    callees: tuple[str, ...]
    included: tuple[str, ...]
    reads: tuple[str, ...]
    """The Terragrunt files and variable files that it looks for."""
    declares: tuple[str, ...]
    """The addresses that its own and its generated files add to the source."""
    is_skipped: bool


class Links(NamedTuple):
    callees: tuple[str, ...]
    has_backend: bool
    has_config: bool
    unit: UnitLinks | None
    """Set if it has a `terragrunt.hcl`, though that may be one that others include."""
    required_versions: tuple[tuple[str, ...], ...]
    """Without the `.tofu` files, and with them."""
    digest: int = 0
    """Of the folder's path and the other fields."""
