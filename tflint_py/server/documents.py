"""The editor's buffers at one moment, and its way to name files and positions."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from lsprotocol import types
from pygls.uris import from_fs_path, to_fs_path
from pygls.workspace import PositionCodec

from tflint_py.lint.finding import Place
from tflint_py.model.overlay import Overlay, Unreadable
from tflint_py.model.paths import is_within, leaving_link
from tflint_py.syntax.source import BOM, Source


class Buffer(NamedTuple):
    uri: str
    text: str
    version: int | None


def path_of(uri: str) -> str | None:
    """With the links to its folder followed. A linked file belongs to the module that holds the link."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    if not path or "\0" in path:
        return None
    return os.path.join(os.path.realpath(os.path.dirname(path)), os.path.basename(path))


class Documents:
    """`buffers` are by path. `folders` gives the editor's name for each open folder, by its real path."""

    def __init__(self, buffers: Mapping[str, Buffer], folders: Mapping[str, str], codec: PositionCodec) -> None:
        self.buffers = buffers
        self.folders = folders
        self._codec = codec
        self._sources: dict[str, Source] = {}

    @cached_property
    def _by_real_path(self) -> dict[str, Buffer]:
        return {os.path.realpath(path): buffer for path, buffer in self.buffers.items()}

    @cached_property
    def contents(self) -> dict[str, bytes]:
        return {path: each.text.encode(errors="surrogatepass") for path, each in self._by_real_path.items()}

    def buffer(self, path: str) -> Buffer | None:
        return self.buffers.get(path) or self._by_real_path.get(path)

    def uri(self, path: str) -> str:
        if buffer := self.buffer(path):
            return buffer.uri
        real = next((each for each in self.folders if is_within(path, each)), None)
        return from_fs_path(os.path.join(self.folders[real], os.path.relpath(path, real)) if real else path) or ""

    def source(self, path: str) -> Source:
        """An editor keeps the BOM of a file out of its buffer."""
        if path not in self._sources:
            buffer = self.buffer(path)
            self._sources[path] = Source(path, buffer.text if buffer else _saved(path).removeprefix(BOM))
        return self._sources[path]

    def range(self, place: Place) -> types.Range:
        start, end = ((place.line, place.column), (place.end_line, place.end_column))
        return types.Range(self._position(place.path, *start), self._position(place.path, *end))

    def line_and_column(self, path: str, position: types.Position) -> tuple[int, int]:
        """Both count from 1, the column in code points."""
        line, hidden = self._line(path, position.line + 1)
        found = self._codec.position_from_client_units([f"{line}\n"], types.Position(0, position.character))
        return position.line + 1, max(found.character - hidden, 0) + 1

    def _position(self, path: str, number: int, column: int) -> types.Position:
        line, hidden = self._line(path, number)
        return types.Position(max(number - 1, 0), self._codec.client_num_units(line[: hidden + column - 1]))

    def _line(self, path: str, number: int) -> tuple[str, int]:
        """A line as the editor has it, and how many of its characters come before our first column."""
        source = self.source(path)
        hidden = int(source.has_bom and number == 1)
        return BOM * hidden + (source.line(number) if 0 < number <= len(source.line_starts) else ""), hidden


def _saved(path: str) -> str:
    try:
        return "" if leaving_link(path) else Overlay().read(path).decode(errors="replace")
    except Unreadable:
        return ""
