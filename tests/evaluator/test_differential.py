"""A quick slice of `python -m scripts.differential`."""

import pytest

from scripts.differential.changes import score as changes
from scripts.differential.linter import Finding, Prediction
from scripts.differential.oracle import Judgment, Verdict
from scripts.differential.score import FALSE_ERROR, MISPLACED, MISSED, WRONG_VALUE, Score, generate, score, verdicts_of
from scripts.engine_errors import EngineError
from scripts.engines import ENGINES
from tflint_py.values.value import HIDDEN

SEED, JUDGMENTS = 1, 40
FAILURE = EngineError("invalid-count", "Invalid count argument", "", "j0.tf", 2)


def found(rule, line):
    return [Finding(rule, [("j0.tf", range(line, line + 1))], "")]


@pytest.mark.engine
@pytest.mark.parametrize("engine", ENGINES)
def test_the_linter_agrees_with_the_engine(engine):
    result = score(engine, verdicts_of(engine, generate(engine, SEED, JUDGMENTS)))
    assert result.disagreements == []
    assert result.counts["failures"] and result.counts["values"]


@pytest.mark.parametrize("engine", ENGINES)
def test_a_seed_decides_the_judgments(engine):
    assert generate(engine, 1, 50) == generate(engine, 1, 50) != generate(engine, 2, 50)


@pytest.mark.parametrize(
    ("errors", "planned", "prediction", "kinds"),
    [
        ([], "a", Prediction([], "a"), []),
        ([], "a", Prediction([], HIDDEN), []),
        ([], "a", Prediction([], "b"), [WRONG_VALUE]),
        ([], "a", Prediction(found("invalid-count", 2), "a"), [FALSE_ERROR]),
        ([FAILURE], None, Prediction(found("invalid-count", 2), None), []),
        ([FAILURE], None, Prediction(found("invalid-count", 3), None), [MISPLACED]),
        ([FAILURE], None, Prediction(found("computed-count", 2), None), [MISPLACED]),
        ([FAILURE], None, Prediction([], None), [MISSED]),
    ],
)
def test_each_kind_of_disagreement_is_counted(errors, planned, prediction, kinds):
    result = Score()
    result.add(Verdict(Judgment("j0", "count", {}), errors, planned), prediction)
    assert [each.kind for each in result.disagreements] == kinds


@pytest.mark.engine
@pytest.mark.parametrize("engine", changes.ENGINES)
def test_the_linter_predicts_the_next_plan(engine):
    outcomes = [*changes.judge(engine, changes.generate(engine, SEED, 20))]
    assert {each.kind(mode) for each in outcomes for mode in changes.MODES} == {None, changes.CAUGHT}
