"""`tflint-py server`."""

from __future__ import annotations

from importlib.util import find_spec

from tflint_py.lint.options import UsageError


def run_server() -> int:
    if not find_spec("pygls"):
        raise UsageError("the server needs the extra `server`: run `pipx install --force 'PATH_TO_THE_CLONE[server]'`")
    from tflint_py.server.protocol import serve

    return serve()
