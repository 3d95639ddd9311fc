"""Exit codes, and messages on stderr."""

import sys

CLEAN, FINDINGS, TROUBLE, INTERRUPTED = 0, 1, 2, 130


def print_error(message: str) -> None:
    from tflint_py.report.terminal import inert, printable

    print(inert(f"tflint-py: {printable(message)}"), file=sys.stderr)
