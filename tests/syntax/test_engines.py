"""The samples' verdicts and values are those of real Terraform."""

import json
import re

import pytest

from scripts.engines import workspace
from tests.syntax import samples
from tests.syntax.trees import legacy_locals

pytestmark = pytest.mark.engine
NEWEST, LEGACY = "terraform-1.15.5", "terraform-0.11.14"


def test_native_verdicts():
    invalid = [case[0] for case in samples.NATIVE_INVALID]
    files = {f"f{index}.tf": text for index, text in enumerate([*samples.NATIVE_VALID, *invalid])}
    with workspace(NEWEST, files) as space:
        output = space.run("fmt", "-write=false")[1]
    assert {files[name] for name in re.findall(r" on (f\d+\.tf)", output)} == set(invalid)


def test_json_verdicts():
    for text in [*samples.JSON_VALID, *dict(samples.JSON_INVALID)]:
        with workspace(NEWEST, {"main.tf.json": text}) as space:
            ok, output = space.run("validate")
        assert ok == (text in samples.JSON_VALID), (text, output)


def test_legacy_verdicts():
    with workspace(LEGACY, {}) as space:
        for text in [*samples.LEGACY_VALID, *dict(samples.LEGACY_INVALID)]:
            space.write({"main.tf": legacy_locals(text)})
            ok, output = space.run("validate")
            assert ok == (text in samples.LEGACY_VALID), (text, output)


@pytest.mark.parametrize(("engine", "strings"), [(NEWEST, samples.NATIVE_STRINGS), (LEGACY, samples.LEGACY_STRINGS)])
def test_string_values(engine, strings):
    text = "".join(f'output "o{index}" {{\n  value = {written}\n}}\n' for index, (written, _) in enumerate(strings))
    with workspace(engine, {"main.tf": text}) as space:
        ok, output = space.run("apply", "-auto-approve")
        assert ok, output
        outputs = json.loads(space.run("output", "-json")[1])
    assert [outputs[f"o{index}"]["value"] for index in range(len(strings))] == [value for _, value in strings]


@pytest.mark.parametrize("text", samples.LEGACY_JSON_VALID)
def test_legacy_json_verdicts(text):
    with workspace(LEGACY, {"main.tf.json": text}) as space:
        ok, output = space.run("validate")
    assert ok, output
