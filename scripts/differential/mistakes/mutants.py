"""Draws mutants: valid configurations with one mistake each, after which many are still valid."""

from collections.abc import Callable
from contextlib import suppress
from difflib import unified_diff
from random import Random
from typing import NamedTuple

from scripts.differential.mistakes import in_blocks, in_json, in_values
from scripts.differential.mistakes.configurations import Files, files_of, names
from scripts.differential.mistakes.draft import Draft, NoPlace


class Mutant(NamedTuple):
    name: str
    configuration: str
    mistake: str
    files: Files

    def diff(self) -> str:
        return "".join(
            line
            for path, text in files_of(self.configuration).items()
            for line in unified_diff(text.splitlines(True), self.files[path].splitlines(True), path, path)
        )


def unchanged(configuration: str) -> Mutant:
    return Mutant(configuration, configuration, "no mistake", files_of(configuration))


def generate(engine: str, seed: int, number: int, aws: bool = False) -> list[Mutant]:
    """No two are alike, and a smaller number gives the first of a larger one."""
    mutants: list[Mutant] = []
    seen: set[tuple[str, ...]] = set()
    choices = [names(engine, False), names(engine, aws)]
    while len(mutants) < number:
        random = Random(f"{seed} {len(mutants)}")
        while True:
            with suppress(NoPlace):
                mutant = _draw(random, f"m{len(mutants)}", random.choice(choices[len(mutants) % 2]))
                if (texts := tuple(mutant.files.values())) not in seen:
                    break
        seen.add(texts)
        mutants.append(mutant)
    return mutants


def _draw(random: Random, name: str, configuration: str) -> Mutant:
    files = files_of(configuration)
    (path,) = random.choices([*files], [len(text) for text in files.values()])
    weights = _mistakes(path)
    (mistake,) = random.choices([*weights], [*weights.values()])
    text = mistake(Draft(random, files, path))
    if text == files[path]:
        raise NoPlace
    return Mutant(name, configuration, mistake.__name__.replace("_", " "), files | {path: text})


def _mistakes(path: str) -> dict[Callable[[Draft], str], int]:
    if path.endswith(".tf"):
        return in_blocks.WEIGHTS | in_values.WEIGHTS
    return in_json.WEIGHTS if path.endswith(".tf.json") else {in_json.misspell_text: 1}
