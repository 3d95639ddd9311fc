"""The parse tables of the .lark grammars, kept in the user's cache folder so that a run seldom imports Lark."""

from __future__ import annotations

import marshal
import os
import sys
import zlib

from tflint_py import __version__, cache_folder
from tflint_py.syntax.table_type import Table


def load_table(name: str) -> Table:
    with open(os.path.join(os.path.dirname(__file__), f"{name}.lark"), encoding="utf-8") as file:
        grammar = file.read()
    key = f"{__version__} {marshal.version}\n{grammar}".encode()
    entry = f"grammars/{os.path.basename(name)}-{zlib.crc32(key):08x}"
    if data := cache_folder.read(entry, key):
        table: Table = marshal.loads(data)
        return table
    from tflint_py.syntax.table_builder import build_table

    rows, rules = build_table(grammar)
    # Interned symbols are found by identity, and marshal keeps them so.
    table = [{sys.intern(symbol): move for symbol, move in row.items()} for row in rows], rules
    cache_folder.write(entry, marshal.dumps(table), key)
    cache_folder.trim("grammars", most_bytes=2**23, most_files=40)
    return table
