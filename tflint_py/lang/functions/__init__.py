"""The built-in functions of Terraform from 0.12 and of OpenTofu. Each family registers its own when imported."""

from __future__ import annotations

from tflint_py.lang.call_site import CallSite
from tflint_py.lang.functions import (  # noqa: F401
    arithmetic,
    choices,
    conversions,
    encodings,
    files,
    formatting,
    hashes,
    lists,
    maps,
    networks,
    patterns,
    providers,
    set_algebra,
    strings,
    times,
)
from tflint_py.lang.functions.framework import FUNCTIONS
from tflint_py.lang.functions.releases import INTRODUCED, REMOVED
from tflint_py.model.features import Features, Since
from tflint_py.values.errors import EvalError
from tflint_py.values.value import Value


def call(name: str, arguments: list[Value], site: CallSite) -> Value:
    """A function's result. Raises EvalError only where the release certainly fails."""
    function = FUNCTIONS.get(name)
    if function and (name not in INTRODUCED or site.has.supports(INTRODUCED[name])):
        return function(arguments, site)
    if (result := site.call_other(name, arguments)) is not None:
        return result
    if not exists(name, site.has):
        raise EvalError(_no_such_function(name, site.has))
    if name.startswith("core::"):
        return call(name.removeprefix("core::"), arguments, site)
    return providers.call_unseen(name, arguments)


def introduced(name: str) -> Since | None:
    """The first releases that have a function, or None if every release from 0.12 has it or none does."""
    return Features.provider_functions if "::" in name else INTRODUCED.get(name)


def exists(name: str, has: Features) -> bool:
    namespace, _, rest = name.partition("::")
    if rest:
        return has.provider_functions and (namespace == "provider" or (namespace == "core" and exists(rest, has)))
    if name in REMOVED and has.supports(REMOVED[name]):
        return False
    return has.supports(INTRODUCED[name]) if name in INTRODUCED else name in FUNCTIONS


def _no_such_function(name: str, has: Features) -> str:
    from difflib import get_close_matches

    if name in INTRODUCED or ("::" in name and not has.provider_functions):
        return f"this release has no function named {name}"
    names = sorted(each for each in {*FUNCTIONS, *INTRODUCED} if exists(each, has))
    nearest = get_close_matches(name.removeprefix("core::"), names, n=1)
    return f"there is no function named {name}" + (f"; did you mean {nearest[0]}?" if nearest else "")
