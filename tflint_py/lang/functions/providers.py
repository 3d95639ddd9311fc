"""Functions whose result only their provider knows."""

from __future__ import annotations

from tflint_py.values.types import DYNAMIC, STRING, UNSEEN
from tflint_py.values.unknowns import cause_of, inputs_of, suspected
from tflint_py.values.value import UNKNOWN, Opaque, Seq, Unknown, Value, flags_of

_GIVES_STRING = ("provider::terraform::encode_expr", "provider::terraform::encode_tfvars")


def call_unseen(name: str, arguments: list[Value]) -> Opaque:
    imagined = suspected(Seq(arguments))
    suspect = Unknown(DYNAMIC, cause_of(imagined)) if flags_of(imagined) & UNKNOWN else None
    return Opaque(STRING if name in _GIVES_STRING else UNSEEN, inputs_of(*arguments), suspect)
