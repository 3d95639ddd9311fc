"""A quick, seeded cousin of scripts/fuzz_parsers.py."""

import random

import pytest

from tests.syntax import samples
from tests.syntax.trees import check_tree, config
from tflint_py.syntax.source import ParseError

PIECES = [*'{}[]()"\\\n\r.*,=:$%~-0é#', "${", "%{", "<<E\n", "/*", "for ", ""]


@pytest.mark.parametrize(
    ("text", "path", "legacy"),
    [
        (samples.NATIVE_MODULE, "main.tf", False),
        (samples.LEGACY_MODULE, "main.tf", True),
        (samples.JSON_MODULE, "main.tf.json", False),
        (samples.JSON_MODULE, "main.tf.json", True),
    ],
    ids=["native", "legacy", "json", "legacy-json"],
)
def test_any_edit_gives_a_sound_tree_or_a_placed_error(text, path, legacy):
    chance = random.Random(0)
    for _ in range(300):
        at = chance.randrange(len(text))
        damaged = text[:at] + chance.choice(PIECES) + text[at + chance.choice([0, 1, 5, len(text)]) :]
        try:
            check_tree(config(damaged, path, legacy))
        except ParseError as error:
            assert error.span.source.text == damaged
            assert 0 <= error.span.start <= error.span.end <= len(damaged)
