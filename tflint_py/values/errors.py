"""How an evaluation ends early, and the limits that bound it."""

MAX_VALUE_SIZE = 2_000_000
"""Elements in one value, however nested. Sixteen characters of a string count as one."""
MAX_STRING_LENGTH = MAX_VALUE_SIZE * 16
MAX_INSTANCES = 10_000
"""Instances of one resource or module call."""
MAX_MODULE_INSTANCES = 20_000
"""Module instances in one root."""
MAX_MODULE_DEPTH = 40
MAX_ITERATIONS = 500_000
"""Iterations of all the `for` loops in one argument."""
MAX_WORK = 1_500_000
"""Steps in one pass over a root: one for an argument, a loop iteration or 20 elements; ten for an instance."""
TOO_DEEP = "it is nested too deeply"
"""The limit that is reached when Python's stack runs out."""


class EvalError(Exception):
    """The engine certainly refuses this operation. The message must not hold a value: it may be a secret."""

    def __init__(self, message: str, argument: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.argument = argument


class LimitExceeded(Exception):
    """Evaluation hit one of the linter's own limits. The engine may still accept the value."""
