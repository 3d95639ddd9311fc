"""Ask a provider to validate or plan one resource, over the plugin protocol that the engines use.

Going without an engine lets us plan tens of thousands of configurations, and survive those that crash the provider.
"""

import json
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import grpc
import msgpack

from scripts.provider_index.offline import environment

UNKNOWN = msgpack.ExtType(0, b"\0")
Block = dict[str, Any]  # As `providers schema -json` prints it.
_HANDSHAKE = {
    "TF_PLUGIN_MAGIC_COOKIE": "d602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2",
    "PLUGIN_PROTOCOL_VERSIONS": "5,6",
    "TF_LOG_SDK": "off",
    "TF_LOG_PROVIDER": "off",
}
_RENAMED_IN_6 = {"Configure": "ConfigureProvider", "ValidateResourceTypeConfig": "ValidateResourceConfig"}
_ERROR = 1
_ABSENT_BLOCKS: dict[str, object] = {"single": None, "group": {}, "map": {}}


class Problem(NamedTuple):
    attribute: str
    message: str


class Plugin:
    def __init__(self, program: Path, block: Block, settings: dict[str, Any], home: Path) -> None:
        self._program, self._home = program, home
        self._settings = _dynamic_value(complete(block, settings))
        self.older_sdk = False  # Whether the type last planned uses the older SDK rather than the framework.
        self._start()

    def close(self) -> None:
        self._channel.close()
        self._process.kill()
        self._process.wait()

    def validate(self, type_: str, block: Block, config: dict[str, Any]) -> list[Problem]:
        request = {1: type_.encode(), 2: _dynamic_value(complete(block, config))}
        reply = self._call("ValidateResourceTypeConfig", request)
        return [Problem("", "no answer")] if reply is None else _problems(reply[1])

    def plan(self, type_: str, block: Block, config: dict[str, Any]) -> dict[str, Any] | None:
        """The planned value of a new resource, or None if the provider refuses."""
        value = _dynamic_value(complete(block, config))
        reply = self._call("PlanResourceChange", {1: type_.encode(), 2: _dynamic_value(None), 3: value, 4: value})
        if reply is None or _problems(reply[4]):
            return None
        self.older_sdk = bool(reply[5])
        return _planned(reply)

    def plan_change(
        self, type_: str, block: Block, prior: dict[str, Any], config: dict[str, Any]
    ) -> tuple[dict[str, Any], bool] | None:
        """The planned value of a resource that exists, and whether it is replaced. None if the provider refuses."""
        given = complete(block, config)
        computed = (name for name, entry in block.get("attributes", {}).items() if entry.get("computed"))
        proposed = given | {name: prior[name] for name in computed if given[name] is None}
        values = map(_dynamic_value, (prior, proposed, given))
        reply = self._call("PlanResourceChange", {1: type_.encode(), **dict(enumerate(values, 2))})
        return None if reply is None or _problems(reply[4]) else (_planned(reply), bool(reply[2]))

    def _start(self) -> None:
        self._process = subprocess.Popen(
            [self._program],
            cwd=self._home,
            env=environment(self._home) | _HANDSHAKE | {"TMPDIR": str(self._home)},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        assert self._process.stdout
        _, self._protocol, _, socket, *_ = self._process.stdout.readline().split("|")
        self._channel = grpc.insecure_channel(f"unix:{socket}", [("grpc.max_receive_message_length", -1)])
        if problems := _problems(self._send("Configure", {1: b"1.15.5", 2: self._settings}, timeout=120)[1]):
            raise RuntimeError(f"{self._program.name} refuses its settings: {problems}")

    def _call(self, method: str, request: dict[int, bytes]) -> dict[int, list[Any]] | None:
        try:
            return self._send(method, request, timeout=8)
        except grpc.RpcError as error:
            if error.code() == grpc.StatusCode.UNAVAILABLE:
                self.close()
                self._start()
            return None

    def _send(self, method: str, request: dict[int, bytes], timeout: float) -> dict[int, list[Any]]:
        if self._protocol == "6":
            method = _RENAMED_IN_6.get(method, method)
        call = self._channel.unary_unary(f"/tfplugin{self._protocol}.Provider/{method}")
        return _fields(call(_message(request), timeout=timeout))


def _planned(reply: dict[int, list[Any]]) -> dict[str, Any]:
    planned: dict[str, Any] = msgpack.unpackb(_fields(reply[1][0])[1][0], ext_hook=_unknown)
    return planned


def _unknown(code: int, _: bytes) -> Any:
    if code != UNKNOWN.code:
        raise SystemExit("a provider has refined an unknown value: measure which, and set `not_null` in the index")
    return UNKNOWN


def complete(block: Block, config: dict[str, Any]) -> dict[str, Any]:
    """The configuration as an engine decodes it: absent attributes are null, and absent blocks empty."""
    value = {}
    for name, attribute in block.get("attributes", {}).items():
        value[name] = given = config.get(name)
        if given not in (None, UNKNOWN) and "nested_type" in attribute:
            value[name] = _each(attribute["nested_type"], attribute["nested_type"]["nesting_mode"], given)
    for name, nested in block.get("block_types", {}).items():
        absent = _ABSENT_BLOCKS.get(nested["nesting_mode"], [])
        value[name] = _each(nested["block"], nested["nesting_mode"], config.get(name, absent))
    return value


def _each(block: Block, nesting: str, given: Any) -> Any:
    if nesting in ("list", "set"):
        return [complete(block, element) for element in given]
    if nesting == "map":
        return {key: complete(block, element) for key, element in given.items()}
    return None if given is None else complete(block, given)


def dynamic_string(text: str) -> list[Any]:
    """A string where the schema takes any type, which the wire format pairs with its type."""
    return [json.dumps("string").encode(), text]


def _problems(diagnostics: list[bytes]) -> list[Problem]:
    problems = []
    for diagnostic in map(_fields, diagnostics):
        if diagnostic[1] == [_ERROR]:
            names = [name for path in diagnostic[4] for step in _fields(path)[1] for name in _fields(step)[1]]
            problems.append(
                Problem(names[-1].decode() if names else "", b" ".join(diagnostic[2] + diagnostic[3]).decode())
            )
    return problems


def _dynamic_value(value: object) -> bytes:
    return _message({1: msgpack.packb(value)})


def _message(fields: dict[int, bytes]) -> bytes:
    """Protocol Buffers, for the few messages that we send: they hold only length-delimited fields."""
    message = bytearray()
    for number, content in fields.items():
        message.append(number << 3 | 2)
        size = len(content)
        while size > 127:
            message.append(size & 127 | 128)
            size >>= 7
        message += bytes([size]) + content
    return bytes(message)


def _fields(message: bytes) -> dict[int, list[Any]]:
    position = 0

    def varint() -> int:
        nonlocal position
        value = shift = 0
        while True:
            byte = message[position]
            value, shift, position = value | (byte & 127) << shift, shift + 7, position + 1
            if byte < 128:
                return value

    fields: dict[int, list[Any]] = defaultdict(list)
    while position < len(message):
        tag, value = varint(), varint()
        if tag & 7 == 2:
            fields[tag >> 3].append(message[position : position + value])
            position += value
        else:
            fields[tag >> 3].append(value)
    return fields
