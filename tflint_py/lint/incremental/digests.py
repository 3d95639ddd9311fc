"""Digests of a module's declarations, by which a later check tells which of them were edited."""

from __future__ import annotations

import marshal
from hashlib import blake2b
from typing import NamedTuple

from tflint_py.memo import once_per_owner
from tflint_py.model.file_names import is_override_name
from tflint_py.model.module import Module

# An edit to one of these affects only what refers to it.
_APART = ("data", "ephemeral", "locals", "module", "output", "resource", "variable")


class Digests(NamedTuple):
    """`declarations` is a marshalled dict by address, which many roots share. `rest` stands for all the other code."""

    declarations: bytes
    rest: bytes

    def edited_since(self, earlier: Digests) -> set[str]:
        """The addresses of the declarations that are changed, added or removed."""
        if self.declarations == earlier.declarations:
            return set()
        now, then = marshal.loads(self.declarations), marshal.loads(earlier.declarations)
        return {address for address, _ in now.items() ^ then.items()}


def is_divisible(module: Module) -> bool:
    """Whether each declaration is one stretch of text."""
    is_plain = not any(is_override_name(name) or name.endswith(".json") for name in module.files)
    return is_plain and module.is_complete and not (module.duplicates or module.is_legacy)


@once_per_owner
def digests_of(module: Module) -> Digests:
    files = module.files.values()
    if not is_divisible(module):
        return Digests(marshal.dumps({}), _digest("\0".join(file.source.text for file in files)))
    each = {address: _digest(declaration.text) for address, declaration in module.declarations.items()}
    rest = (block.text for file in files for block in file.blocks if block.type not in _APART)
    return Digests(marshal.dumps(each), _digest("\0".join(rest)))


def _digest(text: str) -> bytes:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=10).digest()
