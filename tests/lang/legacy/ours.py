"""What we make of the samples that the oracle gives to the engine."""

from tests.evaluator.support import plan_of
from tests.lang.legacy.oracle import FAILS, UNKNOWN, argument_files, call_files
from tflint_py.lang.legacy.kinds import stored
from tflint_py.values.value import OPAQUE, Map, Seq, Unknown, flags_of

TARGET = "terraform@0.11.14"
UNSEEN = "(unseen)"


def plain(value):
    if isinstance(value, Seq):
        return [plain(item) for item in value.items]
    return {key: plain(item) for key, item in value.items.items()} if isinstance(value, Map) else value


def outcome(walk, address):
    before = len(walk.refusals)
    value = stored(walk.top.value(address))
    if len(walk.refusals) > before:
        return FAILS
    if flags_of(value) & OPAQUE:
        return UNSEEN
    return UNKNOWN if flags_of(value) & Unknown.flags else plain(value)


def argument_outcomes(folder, arguments):
    walk = plan_of(folder, argument_files(dict(enumerate(arguments))), TARGET).walk
    return [outcome(walk, f"local.e{number}") for number in range(len(arguments))]


def call_outcomes(folder, calls):
    walk = plan_of(folder, call_files(dict(enumerate(calls))), TARGET).walk

    def counted(name):
        before, address = len(walk.refusals), f"null_resource.{name}"
        [callee] = walk.top.children(name).values()
        callee.value("var.v")
        expansion = (callee if address in callee.module.resources else walk.top).resource(address).expansion
        if len(walk.refusals) > before:
            return FAILS
        return UNSEEN if expansion.unseen else UNKNOWN if expansion.cause else len(expansion.instances)

    return [counted(f"e{number}") for number in range(len(calls))]
