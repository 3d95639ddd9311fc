"""The parse tables of the .lark grammars, kept in the user's cache folder so that a run seldom imports Lark."""

from __future__ import annotations

import marshal
import os
import sys
import zlib
from contextlib import suppress

from tflint_py import __version__
from tflint_py.cache_folder import cache_folder

# Each state's moves by symbol (a state to enter, or ~rule to reduce), and each rule's action, length and result.
Table = tuple[list[dict[str, int]], list[tuple[str, int, str]]]


def load_table(name: str) -> Table:
    with open(os.path.join(os.path.dirname(__file__), f"{name}.lark"), encoding="utf-8") as file:
        grammar = file.read()
    key = f"{__version__} {marshal.version}\n{grammar}".encode()
    path = os.path.join(cache_folder(), "grammars", f"{name}-{zlib.crc32(key):08x}")
    table = _read(path, key)
    if table is None:
        from tflint_py.syntax.table_builder import build_table

        rows, rules = build_table(grammar)
        # Interned symbols are found by identity, and marshal keeps them so.
        table = [{sys.intern(symbol): move for symbol, move in row.items()} for row in rows], rules
        _write(path, key, table)
    return table


def _checksum(key: bytes, data: bytes) -> bytes:
    return zlib.crc32(key + data).to_bytes(4, "big")


def _read(path: str, key: bytes) -> Table | None:
    with suppress(OSError), open(path, "rb") as file:
        checksum, data = file.read(4), file.read()
        if data and checksum == _checksum(key, data):
            table: Table = marshal.loads(data)
            return table
    return None


def _write(path: str, key: bytes, table: Table) -> None:
    data = marshal.dumps(table)
    draft = f"{path}.{os.getpid()}"
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(draft, "wb") as file:
            file.write(_checksum(key, data) + data)
        os.replace(draft, path)
    except OSError:
        with suppress(OSError):
            os.remove(draft)
