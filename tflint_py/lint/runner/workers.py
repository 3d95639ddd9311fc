"""Spreads roots over the cores. This process checks roots too, and takes over those of a worker that dies.

A worker is a plain subprocess. Unlike those of multiprocessing, it does not import the caller's `__main__`, and it ends
when its input closes, however this process ends.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from threading import Thread
from time import perf_counter
from typing import IO

from tflint_py.discovery.spec import RootSpec
from tflint_py.evaluator.shared import SharedCache
from tflint_py.lint.coverage import open_repository
from tflint_py.lint.rule.registry import choose
from tflint_py.lint.runner.checker import Checker, provider_facts
from tflint_py.lint.runner.interpreter import tuned_interpreter
from tflint_py.model.files import Files, Tracked

# A worker spends about this long on its imports and on parsing the modules that all roots share.
_SECONDS_TO_START = 0.5
_MOST_BY_DEFAULT = 8
# The path is replaced before any import, since it begins with the folder under check.
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


def check_all(checker: Checker, specs: list[RootSpec], on_done: Callable[[], None]) -> dict[RootSpec, Tracked]:
    pending, done = deque(specs), dict[RootSpec, Tracked]()

    def finish(spec: RootSpec, tracked: Tracked) -> None:
        done[spec] = tracked
        on_done()

    with ExitStack() as stack:
        feeders: list[Thread] = []
        started = perf_counter()
        while True:
            for _ in range(_workers_wanted(checker.options.jobs, len(done), len(pending), started) - len(feeders)):
                feeders.append(Thread(target=_feed, args=(_start(stack), checker, pending, finish), daemon=True))
                feeders[-1].start()
            # Neighbours share modules, so this process and the workers take from opposite ends.
            if not (spec := _take(pending.pop)):
                break
            finish(spec, checker.track(spec))
        for feeder in feeders:
            feeder.join()
    return {spec: done.get(spec) or checker.track(spec) for spec in specs}


def check_in_worker(checker: Checker, specs: list[RootSpec]) -> dict[RootSpec, Tracked]:
    """For code that is nested more deeply than this process may recurse. What the worker fails on is left out."""
    done: dict[RootSpec, Tracked] = {}
    with ExitStack() as stack:
        _feed(_start(stack), checker, deque(specs), done.__setitem__)
    return done


def _workers_wanted(jobs: int | None, done: int, pending: int, started: float) -> int:
    if jobs is None:
        spent = perf_counter() - started
        left = spent / done * pending if done and spent > _SECONDS_TO_START / 4 else 0
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        jobs = min(cores, _MOST_BY_DEFAULT, int(left / _SECONDS_TO_START))
    return min(jobs, pending) - 1


def _take(pop: Callable[[], RootSpec]) -> RootSpec | None:
    with suppress(IndexError):
        return pop()
    return None


def _start(stack: ExitStack) -> subprocess.Popen[bytes]:
    """In a group of its own, so that Ctrl-C reaches this process alone, which then ends the worker."""
    process = subprocess.Popen(
        [sys.executable, "-c", _START, *filter(None, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    stack.callback(process.wait)
    stack.callback(process.kill)
    return process


def _feed(
    worker: subprocess.Popen[bytes],
    checker: Checker,
    pending: deque[RootSpec],
    finish: Callable[[RootSpec, Tracked], None],
) -> None:
    assert worker.stdin and worker.stdout
    repository = checker.repository
    with suppress(OSError, EOFError, pickle.UnpicklingError), worker.stdin, worker.stdout:
        files, links = repository.files, dict(repository.known_links)
        _send((checker.options, files.top, files.overlay, repository.asks_git, links), worker.stdin)
        # It is given no root until it is ready, since this process may be done before then.
        pickle.load(worker.stdout)
        while spec := _take(pending.popleft):
            _send(spec, worker.stdin)
            finish(spec, pickle.load(worker.stdout))


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def serve() -> None:
    """A worker's main loop. Whatever goes wrong here goes wrong again in its parent, which reports it."""
    results = open(os.dup(sys.stdout.fileno()), "wb")  # noqa: SIM115
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    with suppress(Exception), tuned_interpreter():
        options, top, overlay, asks_git, known_links = pickle.load(sys.stdin.buffer)
        repository = open_repository(Files(top, overlay), asks_git, options)
        repository.known_links = known_links
        checker = Checker(repository, choose(options), options, SharedCache(provider_facts(options.provider_schemas)))
        _send("ready", results)
        while True:
            _send(checker.track(pickle.load(sys.stdin.buffer)), results)
    os._exit(0)
