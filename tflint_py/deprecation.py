"""Marks a part of the API that still works and has a successor."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


def deprecated(advice: str) -> Callable[[Callable[_Parameters, _Result]], Callable[_Parameters, _Result]]:
    """Like `warnings.deprecated`, which only Python 3.13 and later have."""

    def decorate(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
        @wraps(function)
        def warn_and_call(*arguments: _Parameters.args, **keywords: _Parameters.kwargs) -> _Result:
            warnings.warn(f"{function.__qualname__} is deprecated. {advice}", DeprecationWarning, stacklevel=2)
            return function(*arguments, **keywords)

        vars(warn_and_call)["__deprecated__"] = advice
        return warn_and_call

    return decorate
