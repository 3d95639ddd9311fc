"""Reads the address of a module that comes from Git or Mercurial."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import parse_qsl

from tflint_py.api import Module, nodes, text_of

_NAMES_ITS_SYSTEM = re.compile(r"(git|hg)(?:::|://)")
_IMPLIES_GIT = re.compile(r"(?:github\.com|bitbucket\.org)/|git@[^:/]+:")


class Checkout(NamedTuple):
    """`system` is "git" or "hg". `source` is the expression, and `query` what follows its `?`."""

    call: str
    source: nodes.Expr
    system: str
    query: dict[str, str]


def checkouts(module: Module) -> Iterator[Checkout]:
    for name, call in module.calls.items():
        address = text_of(call, "source") or ""
        named = _NAMES_ITS_SYSTEM.match(address)
        if named or _IMPLIES_GIT.match(address):
            # Of a repeated parameter, the first counts.
            query = dict(reversed(parse_qsl(address.partition("?")[2])))
            yield Checkout(f"module.{name}", call.arguments["source"].expr, named[1] if named else "git", query)
