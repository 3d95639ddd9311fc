"""A quick slice of `python -m scripts.differential.mistakes`."""

import pytest

from scripts.differential.mistakes.configurations import files_of
from scripts.differential.mistakes.mutants import generate
from scripts.differential.mistakes.report import share_caught
from scripts.differential.mistakes.score import CAUGHT, CRASH, FALSE_ERROR, VALID, judge
from scripts.differential.mistakes.verdicts import Verdicts

ENGINE, SEED = "terraform-1.15.5", 1


@pytest.mark.engine
def test_the_linter_finds_what_validate_finds():
    outcomes = judge(ENGINE, generate(ENGINE, SEED, 40), Verdicts())
    assert [each for each in outcomes if each.kind in (FALSE_ERROR, CRASH)] == []
    assert {CAUGHT, VALID} <= {each.kind for each in outcomes}
    assert share_caught(outcomes) >= 0.95, [(e.mutant.name, e.refusal) for e in outcomes if e.kind != CAUGHT]


def test_a_seed_decides_the_mistakes():
    assert generate(ENGINE, 1, 50) == generate(ENGINE, 1, 60)[:50] != generate(ENGINE, 2, 50)


def test_a_mistake_changes_one_file():
    for mutant in generate(ENGINE, SEED, 300, aws=True):
        assert sum(text != mutant.files[path] for path, text in files_of(mutant.configuration).items()) == 1
