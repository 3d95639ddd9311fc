"""Hashes, identifiers and ciphers."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial

from tflint_py.lang.functions.arguments import Unsure
from tflint_py.lang.functions.encodings import to_base64
from tflint_py.lang.functions.framework import TEXT, Param, function, impure, pure
from tflint_py.values.errors import EvalError
from tflint_py.values.types import NUMBER, STRING
from tflint_py.values.value import Opaque

_NAMESPACES = {"dns": 0, "url": 1, "oid": 2, "x500": 4}


def _digest(algorithm: str, spell: Callable[[bytes], str], data: bytes) -> str:
    import hashlib

    return spell(hashlib.new(algorithm, data, usedforsecurity=False).digest())


DIGESTS: dict[str, Callable[[bytes], str]] = {
    **{name: partial(_digest, name, bytes.hex) for name in ("md5", "sha1", "sha256", "sha512")},
    **{f"base64{name}": partial(_digest, name, to_base64) for name in ("sha256", "sha512")},
}


def _digest_of_text(name: str, text: str) -> str:
    return DIGESTS[name](text.encode())


for _name in DIGESTS:
    pure(_name, TEXT)(partial(_digest_of_text, _name))


function("uuid", returns=STRING)(impure("uuid"))
function("bcrypt", Param(STRING, opaque=True), rest=Param(NUMBER, opaque=True), returns=STRING)(impure("bcrypt"))
pure("rsadecrypt", TEXT, TEXT)(lambda *_: Opaque(STRING))


@pure("uuidv5", TEXT, TEXT)
def uuidv5(namespace: str, name: str) -> str:
    import uuid

    if namespace in _NAMESPACES:
        namespace = f"6ba7b81{_NAMESPACES[namespace]}-9dad-11d1-80b4-00c04fd430c8"
    if not re.fullmatch("[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}", namespace):
        if len(namespace) in (32, 38, 45):
            raise Unsure
        raise EvalError("the namespace must be dns, url, oid, x500 or a UUID", 0)
    return str(uuid.uuid5(uuid.UUID(namespace), name))
