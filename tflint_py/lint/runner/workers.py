"""Spreads roots over the cores. This process checks roots too, and takes over those of a worker that dies."""

from __future__ import annotations

import os
import pickle
from collections import Counter, deque
from collections.abc import Callable
from contextlib import ExitStack, suppress
from threading import Thread
from time import perf_counter
from typing import Any

from tflint_py.discovery.repository import Repository
from tflint_py.discovery.spec import RootSpec
from tflint_py.lint.runner.checker import Checker
from tflint_py.lint.runner.interpreter import may_fork
from tflint_py.lint.runner.processes import Worker, fork, spawn
from tflint_py.model.files import Tracked

# A subprocess spends about this long on its imports and on parsing the modules that all roots share.
_SECONDS_TO_SPAWN, _SECONDS_TO_FORK = 0.5, 0.025
_LEAST_SECONDS_A_ROOT = 0.005
_MOST_BY_DEFAULT = 8


def check_all(checker: Checker, specs: list[RootSpec], on_done: Callable[[], None]) -> dict[RootSpec, Tracked]:
    pending, done = deque(_by_sharing(checker.repository, specs)), dict[RootSpec, Tracked]()
    start, start_seconds = (fork, _SECONDS_TO_FORK) if may_fork() else (spawn, _SECONDS_TO_SPAWN)

    def finish(spec: RootSpec, tracked: Tracked) -> None:
        done[spec] = tracked
        on_done()

    with ExitStack() as stack:
        feeders: list[Thread] = []
        started, most = perf_counter(), checker.options.jobs or min(_cores(), _MOST_BY_DEFAULT)
        while True:
            left = _seconds_left(len(done), len(pending), started, start_seconds)
            jobs = checker.options.jobs or int(left / start_seconds)
            try:
                for _ in range(min(jobs, most, len(pending)) - 1 - len(feeders)):
                    (feeder := Thread(target=_feed, args=(start(checker, stack), pending, finish), daemon=True)).start()
                    feeders.append(feeder)
            except (OSError, RuntimeError):
                # The system has no process or thread to spare.
                most = 1
            # Each process must analyse a shared module for itself, so the workers start with those that share least.
            # So does this process until it has workers, since a root that shares much may take long.
            if not (spec := _take(pending.pop if feeders else pending.popleft)):
                break
            finish(spec, checker.track(spec))
        for feeder in feeders:
            feeder.join()
    return {spec: done.get(spec) or checker.track(spec) for spec in specs}


def check_in_worker(checker: Checker, specs: list[RootSpec]) -> dict[RootSpec, Tracked]:
    """For code that is nested more deeply than this process may recurse. What the worker fails on is left out."""
    done: dict[RootSpec, Tracked] = {}
    with ExitStack() as stack:
        _feed(spawn(checker, stack), deque(specs), done.__setitem__)
    return done


def _by_sharing(repository: Repository, specs: list[RootSpec]) -> list[RootSpec]:
    reached = {spec.folder: repository.reached_from([spec.folder]) for spec in specs}
    users = Counter(folder for spec in specs for folder in reached[spec.folder])
    return sorted(specs, key=lambda spec: sum(users[folder] - 1 for folder in reached[spec.folder]))


def _seconds_left(done: int, pending: int, started: float, start_seconds: float) -> float:
    spent = perf_counter() - started
    return spent / done * pending if done and spent > start_seconds / 4 else _LEAST_SECONDS_A_ROOT * pending


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _take(pop: Callable[[], RootSpec]) -> RootSpec | None:
    with suppress(IndexError):
        return pop()
    return None


def _feed(worker: Worker, pending: deque[RootSpec], finish: Callable[[RootSpec, Tracked], None]) -> None:
    """Whatever stops it, the main loop meets again or makes up for."""
    with suppress(Exception), worker.requests, worker.results:
        unpickler = pickle.Unpickler(worker.results)

        def answer_to(message: bytes) -> Any:
            worker.requests.write(message)
            worker.requests.flush()
            return unpickler.load()

        # It is given no root until it is ready, since this process may be done before then.
        answer_to(worker.setup)
        while spec := _take(pending.popleft):
            finish(spec, answer_to(pickle.dumps(spec)))
