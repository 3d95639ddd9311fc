"""How a function of 0.11 is declared. No body sees an unknown: one in any argument makes the result unknown."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from tflint_py.lang.call_site import CallSite
from tflint_py.lang.functions.arguments import Unsure
from tflint_py.lang.legacy.kinds import Kind, Operand
from tflint_py.values.value import OPAQUE, Map, Opaque, Seq

_Body = TypeVar("_Body", bound=Callable[..., Operand])


class Function(NamedTuple):
    """`sees_opaque` passes opaque arguments to the body. `why` is the trace message for an unknown result."""

    body: Callable[..., Operand]
    params: tuple[Kind, ...]
    rest: Kind | None
    returns: Kind
    sees_opaque: bool
    needs_site: bool
    why: str

    def call(self, site: CallSite, *arguments: Operand) -> Operand:
        if not self.sees_opaque and any(
            isinstance(argument, (Opaque, Seq, Map)) and argument.flags & OPAQUE for argument in arguments
        ):
            raise Unsure
        return self.body(site, *arguments) if self.needs_site else self.body(*arguments)


FUNCTIONS: dict[str, Function] = {}


def function(
    name: str,
    *params: Kind,
    returns: Kind = Kind.STRING,
    rest: Kind | None = None,
    sees_opaque: bool = False,
    needs_site: bool = False,
    why: str = "",
) -> Callable[[_Body], _Body]:
    def register(body: _Body) -> _Body:
        FUNCTIONS[name] = Function(body, params, rest, returns, sees_opaque, needs_site, why)
        return body

    return register
