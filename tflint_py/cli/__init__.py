"""Arguments in, exit code out."""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Sequence

from tflint_py.cli.status import INTERRUPTED, TROUBLE, print_error


def console() -> int:
    """`main` for a process that ends with it, so that nothing is gained by looking for garbage at the end."""
    gc.disable()
    code = main()
    gc.freeze()
    return code


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        code = _dispatch(argv)
        sys.stdout.flush()
        return code
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more at exit, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return TROUBLE


def _dispatch(argv: Sequence[str] | None) -> int:
    from tflint_py.cli.arguments import parse_arguments
    from tflint_py.lint.options import UsageError
    from tflint_py.model.diagnostic import BadPrior

    try:
        arguments = parse_arguments(argv)
        if arguments.command == "check":
            from tflint_py.cli.check import check

            return check(arguments)
        if arguments.command == "fetch":
            from tflint_py.cli.fetch import fetch

            return fetch(arguments)
        if arguments.command == "roots":
            from tflint_py.cli.roots import list_roots

            return list_roots(arguments)
        if arguments.command == "why":
            from tflint_py.cli.why import explain_value

            return explain_value(arguments)
        if arguments.command == "server":
            from tflint_py.cli.server import run_server

            return run_server()
        from tflint_py.cli.help import explain, list_rules

        return explain(arguments) if arguments.command == "explain" else list_rules(arguments)
    except (UsageError, BadPrior) as error:
        print_error(str(error))
    except BrokenPipeError:
        raise
    except Exception as error:
        print_error(f"internal fault, please report it: {type(error).__name__}: {error}")
        if os.environ.get("TFLINT_PY_DEBUG"):
            raise
    return TROUBLE
