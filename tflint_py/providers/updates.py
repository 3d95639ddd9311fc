"""What a provider does when an argument of an existing resource changes. Only a next plan reads this file."""

from __future__ import annotations

import os
from enum import Enum
from functools import cache
from typing import NamedTuple

from tflint_py.providers.index import read_record

PATH = os.path.join(os.path.dirname(__file__), "updates.bin")


class Effect(Enum):
    UPDATES = 0
    REPLACES = 1
    MAY_REPLACE = 2  # It depends on the values, or was not measured.


class Update(NamedTuple):
    """`unknown` are the attributes that an update in place makes unknown, and `may_be_unknown` those that some do."""

    effect: Effect = Effect.MAY_REPLACE
    unknown: tuple[str, ...] = ()
    may_be_unknown: tuple[str, ...] = ()


@cache
def updates_of(type_: str) -> dict[str, Update]:
    """By argument or block."""
    record = read_record(PATH, type_) or {}
    return {
        name: Update(Effect(effect), (*always,), (*sometimes,)) for name, (effect, always, sometimes) in record.items()
    }
