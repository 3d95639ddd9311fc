"""Asks the engine, on a few threads, only what it has not answered before."""

import hashlib
import json
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from scripts.differential.mistakes.mutants import Mutant
from scripts.differential.mistakes.oracle import Answers, Oracle, Refusal
from scripts.differential.mistakes.providers import Providers

WORKERS = 2
_BATCH = 500


class Verdicts:
    """They are kept in the file, if there is one, by a digest of the engine, the command and the mutant's files."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._known: dict[str, list[str] | None] = json.loads(path.read_bytes()) if path and path.exists() else {}

    def of(self, engine: str, command: str, mutants: list[Mutant]) -> Answers:
        """`command` is "validate" or "plan", each with the `init` that it needs."""
        keys = {each.name: _digest(engine, command, each) for each in mutants}
        # Mutants of one configuration lie apart, so that each worker gets as much to do.
        new = sorted((each for each in mutants if keys[each.name] not in self._known), key=lambda m: m.configuration)
        parts = min(len(new), WORKERS * (1 + (len(new) - 1) // (WORKERS * _BATCH)))
        with ThreadPoolExecutor(WORKERS) as pool:
            for answers in pool.map(lambda part: _ask(engine, command, new[part::parts]), range(parts)):
                self._known |= {keys[name]: [*each] if each else None for name, each in answers.items()}
                self._save()
        return {name: Refusal(*known) if (known := self._known[key]) else None for name, key in keys.items()}

    def _save(self) -> None:
        if self._path:
            partial = self._path.with_name(f"{self._path.name}.partial")
            partial.write_text(json.dumps(self._known, indent=0), encoding="utf-8")
            partial.replace(self._path)


def _digest(engine: str, command: str, mutant: Mutant) -> str:
    return hashlib.sha256(json.dumps([engine, command, mutant.files], sort_keys=True).encode()).hexdigest()


def _ask(engine: str, command: str, mutants: list[Mutant]) -> Answers:
    with tempfile.TemporaryDirectory() as scratch:
        oracle = Oracle(engine, Providers(engine, Path(scratch)))
        try:
            return oracle.plan(mutants) if command == "plan" else oracle.validate(mutants)
        finally:
            oracle.providers.stop()
