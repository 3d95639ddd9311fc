"""The engines' CLI configuration: the tokens of registry hosts, and `host` blocks that replace discovery."""

import json
import os
import sys
from contextlib import suppress
from pathlib import Path

from tflint_py.sources.address import normal_host
from tflint_py.syntax.nodes import Body, Literal, Node, ObjectExpr
from tflint_py.syntax.parse import parse_config
from tflint_py.syntax.source import ParseError, Source


class CliConfig:
    def __init__(self) -> None:
        self.unreadable: list[Path] = []
        self._tokens: dict[str, str] = {}
        self._services: dict[str, dict[str, object]] = {}
        for path in _files():
            try:
                self._add(_load(path))
            except (FileNotFoundError, NotADirectoryError):
                pass
            except (OSError, ValueError, ParseError):  # The engines too carry on without it.
                self.unreadable.append(path)
        for name, token in os.environ.items():
            if name.startswith("TF_TOKEN_") and token:
                self._tokens[_key(name.removeprefix("TF_TOKEN_").replace("__", "-").replace("_", "."))] = token

    def token(self, host: str) -> str:
        return self._tokens.get(_key(host), "").strip()

    def services(self, host: str) -> dict[str, object] | None:
        return self._services.get(_key(host))

    def _add(self, settings: dict[str, object]) -> None:
        for host, block in _table(settings.get("host")).items():
            self._services[_key(host)] = _table(_table(block).get("services"))
        for host, block in _table(settings.get("credentials")).items():
            if isinstance(token := _table(block).get("token"), str):
                self._tokens[_key(host)] = token


def token_variable(host: str) -> str:
    return "TF_TOKEN_" + _key(host).replace("-", "__").replace(".", "_")


def _key(host: str) -> str:
    name, colon, port = normal_host(host).partition(":")
    with suppress(UnicodeError):
        name = name.encode("idna").decode()
    return name + colon + port


def _files() -> list[Path]:
    """Both engines' files. A later one overrides an earlier one."""
    if chosen := os.environ.get("TF_CLI_CONFIG_FILE") or os.environ.get("TERRAFORM_CONFIG"):
        return [Path(chosen)]  # The engines then skip the credentials file too.
    if sys.platform == "win32":
        home = Path(os.environ.get("APPDATA") or os.path.expanduser("~"))
        files, folders = [home / "terraform.rc", home / "tofu.rc"], [home / "terraform.d"]
    else:
        home = Path(os.path.expanduser("~"))
        files, folders = [home / ".terraformrc", home / ".tofurc"], [home / ".terraform.d"]
        if xdg := os.environ.get("XDG_CONFIG_HOME"):
            files.insert(0, Path(xdg, "opentofu", "tofurc"))
            folders.insert(0, Path(xdg, "opentofu"))
    for folder in folders:
        with suppress(OSError):
            files += sorted(path for path in folder.iterdir() if path.name.endswith((".tfrc", ".tfrc.json")))
    return files


def _load(path: Path) -> dict[str, object]:
    text = path.read_text("utf-8-sig")
    if text.lstrip().startswith("{"):
        return _table(json.loads(text))
    return _table(_plain(parse_config(Source("terraformrc", text), legacy=True)))


def _plain(node: Node) -> object:
    """A tree in the shape that JSON gives it. HCL1 lets a block stand for a map, and a label for a key."""
    if isinstance(node, ObjectExpr):
        return {_plain(key): _plain(value) for key, value in node.items}
    if not isinstance(node, Body):
        return node.value if isinstance(node, Literal) else None
    table = {name: _plain(argument.expr) for name, argument in node.arguments.items()}
    for block in node.blocks:
        value = _plain(block)
        for label in reversed(block.labels):
            value = {label: value}
        table[block.type] = _table(table.get(block.type)) | _table(value)
    return table


def _table(value: object) -> dict[str, object]:
    if isinstance(value, list):
        return {key: item for part in value for key, item in _table(part).items()}
    return value if isinstance(value, dict) else {}
