"""Starts a worker, which checks each root that it is sent. It ends when its input closes, however this process ends.

Where it is safe, a worker is forked, and so has all that is imported and parsed. Elsewhere it is a plain subprocess,
which unlike those of multiprocessing does not import the caller's `__main__`.
"""

from __future__ import annotations

import os
import pickle
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from typing import IO, NamedTuple, NoReturn

from tflint_py.evaluator.shared import SharedCache
from tflint_py.lint.coverage import open_repository
from tflint_py.lint.rule.registry import choose
from tflint_py.lint.runner.checker import Checker, provider_facts
from tflint_py.lint.runner.interpreter import on_large_stack, tuned_interpreter
from tflint_py.model.files import Files

# The path is replaced before any import, since it begins with the folder under check.
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class Worker(NamedTuple):
    """It sends one message when it is ready. `setup` is what it must be sent first."""

    requests: IO[bytes]
    results: IO[bytes]
    setup: bytes = b""


def fork(checker: Checker, stack: ExitStack) -> Worker:
    (requests_in, requests_out), (results_in, results_out) = os.pipe(), os.pipe()
    worker = Worker(open(requests_out, "wb"), open(results_in, "rb"))  # noqa: SIM115
    with open(requests_in, "rb") as requests, open(results_out, "wb") as results:
        if not (child := os.fork()):
            try:
                # Ctrl-C then reaches the parent alone, which ends the worker.
                os.setsid()
                worker.requests.close()
                worker.results.close()
                _answer(checker, requests, results)
            finally:
                os._exit(0)
    stack.callback(_end, child)
    return worker


def _end(child: int) -> None:
    # Where SIGCHLD is ignored, a child that has ended is gone at once.
    with suppress(ChildProcessError, ProcessLookupError):
        if not os.waitpid(child, os.WNOHANG)[0]:
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def spawn(checker: Checker, stack: ExitStack) -> Worker:
    process = subprocess.Popen(
        [sys.executable, "-c", _START, *filter(None, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    stack.callback(process.wait)
    stack.callback(process.kill)
    assert process.stdin and process.stdout
    files, asks_git = checker.repository.files, checker.repository.asks_git
    setup = checker.options, files.top, files.overlay, asks_git, checker.records
    return Worker(process.stdin, process.stdout, pickle.dumps(setup))


def serve() -> NoReturn:
    """A subprocess starts here. Whatever goes wrong in a worker goes wrong again in its parent, which reports it."""
    results = open(os.dup(sys.stdout.fileno()), "wb")  # noqa: SIM115
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    with suppress(Exception), tuned_interpreter():
        options, top, overlay, asks_git, records = pickle.load(sys.stdin.buffer)
        repository = open_repository(Files(top, overlay), asks_git, options)
        shared = SharedCache(provider_facts(options.provider_schemas))
        checker = Checker(repository, choose(options), options, shared, records)
        on_large_stack(lambda: _answer(checker, sys.stdin.buffer, results))
    os._exit(0)


def _answer(checker: Checker, requests: IO[bytes], results: IO[bytes]) -> NoReturn:
    # One pickler sends what results share only once.
    pickler = pickle.Pickler(results, pickle.HIGHEST_PROTOCOL)
    pickler.dump("ready")
    while True:
        results.flush()
        pickler.dump(checker.track(pickle.load(requests)))
