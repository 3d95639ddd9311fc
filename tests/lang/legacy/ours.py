"""What we make of the samples that the oracle gives to the engine."""

from tests.evaluator.support import plan_of, root_instance
from tests.lang.legacy.oracle import FAILS, UNKNOWN, argument_files, call_files
from tflint_py.lang.legacy.kinds import stored
from tflint_py.values.value import OPAQUE, Map, Seq, Unknown, flags_of

TARGET = "terraform@0.11.14"
UNSEEN = "(unseen)"


def plain(value):
    if isinstance(value, Seq):
        return [plain(item) for item in value.items]
    return {key: plain(item) for key, item in value.items.items()} if isinstance(value, Map) else value


def outcome(root, address):
    before = len(root.walk.diagnostics)
    value = stored(root.value(address))
    if len(root.walk.diagnostics) > before:
        return FAILS
    if flags_of(value) & OPAQUE:
        return UNSEEN
    return UNKNOWN if flags_of(value) & Unknown.flags else plain(value)


def argument_outcomes(folder, arguments):
    root = root_instance(plan_of(folder, argument_files(dict(enumerate(arguments))), TARGET))
    return [outcome(root, f"local.e{number}") for number in range(len(arguments))]


def call_outcomes(folder, calls):
    root = root_instance(plan_of(folder, call_files(dict(enumerate(calls))), TARGET))

    def counted(name):
        before, address = len(root.walk.diagnostics), f"null_resource.{name}"
        [callee] = root.children(name).values()
        callee.value("var.v")
        holder = callee if address in callee.module.resources else root
        holder.value(address)
        expansion = holder.expansion(holder.module.resources[address])
        if len(root.walk.diagnostics) > before:
            return FAILS
        return UNSEEN if expansion.unseen else UNKNOWN if expansion.cause else len(expansion.instances)

    return [counted(f"e{number}") for number in range(len(calls))]
