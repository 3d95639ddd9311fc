"""The public surface changes only on purpose, and leads to no private class."""

import builtins
import collections.abc
import re
import typing
from pathlib import Path

from scripts.api_reference import MODULES
from scripts.api_surface import entries

PINNED = Path(__file__).with_name("surface.txt")
PLAIN_TYPES = {"Fraction", "Labelled", "Number", "Path", "Plain", "Version"}


def surface():
    for prefix, module in MODULES.items():
        for entry in entries(module):
            yield prefix + entry.name, entry
            yield from ((f"{prefix}{entry.name}.{member.name}", member) for member in entry.members)


def test_the_surface_is_the_pinned_one():
    """A line may be added to surface.txt, or gain an optional parameter. None may go."""
    assert [name + entry.signature for name, entry in surface()] == PINNED.read_text(encoding="utf-8").splitlines()


def test_no_signature_names_a_private_class():
    public = {name for module in MODULES.values() for name in module.__all__}
    known = public | PLAIN_TYPES | {*dir(builtins), *typing.__all__, *collections.abc.__all__}
    named = {
        (name, word)
        for name, entry in surface()
        for word in re.findall(r"(?<![\w'])_?[A-Z][a-z]\w+", entry.signature)
        if word not in known
    }
    assert named == set()
