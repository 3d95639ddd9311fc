"""Fuzz every syntax: each input must give a sound tree or a ParseError. Needs `pip install atheris`.

Usage: python -m scripts.fuzz_parsers CORPUS_FOLDER -max_total_time=900 [other libFuzzer flags]
An input's first byte picks the syntax. An empty corpus folder is seeded from the tests' samples.
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tflint_py"]):
    # Imported here so that they are instrumented, as parse.py loads them late.
    from tflint_py.syntax.hcl1 import parser as hcl1  # noqa: F401
    from tflint_py.syntax.json import parser as json_syntax  # noqa: F401
    from tflint_py.syntax.parse import parse_config, parse_expression, parse_template, parse_variables
    from tflint_py.syntax.source import ParseError, Source

from tests.syntax import samples
from tests.syntax.trees import check_tree, legacy_locals

NATIVE = [*samples.NATIVE_VALID, *(case[0] for case in samples.NATIVE_INVALID), samples.NATIVE_MODULE]
LEGACY = [*map(legacy_locals, [*samples.LEGACY_VALID, *dict(samples.LEGACY_STRINGS)]), samples.LEGACY_MODULE]
JSON = [*samples.JSON_VALID, *dict(samples.JSON_INVALID), samples.JSON_MODULE]
SYNTAXES: list[tuple[str, Callable[[Source], object], list[str]]] = [
    ("main.tf", parse_config, NATIVE),
    ("main.tf", partial(parse_config, legacy=True), LEGACY),
    ("main.tf.json", parse_config, JSON),
    ("main.tf.json", partial(parse_config, legacy=True), JSON),
    ("a.tfvars", parse_variables, NATIVE),
    ("a.tfvars", partial(parse_variables, legacy=True), LEGACY),
    ("a.tfvars.json", parse_variables, JSON),
    ("expression", parse_expression, [text + "\n" for text, _ in samples.NATIVE_STRINGS]),
    ("template", parse_template, NATIVE),
    ("template", partial(parse_template, legacy=True), LEGACY),
]


def parse_one(data: bytes) -> None:
    path, parse, _ = SYNTAXES[sum(data[:1]) % len(SYNTAXES)]
    source = Source(path, data[1:].decode(errors="ignore"))
    try:
        check_tree(parse(source))
    except ParseError as error:
        assert error.span.source is source
        assert 0 <= error.span.start <= error.span.end <= len(source.text)


def seed(corpus: Path) -> None:
    corpus.mkdir(parents=True, exist_ok=True)
    if not any(corpus.iterdir()):
        for syntax, (_, _, texts) in enumerate(SYNTAXES):
            for index, text in enumerate(texts):
                (corpus / f"seed-{syntax}-{index}").write_bytes(bytes([syntax]) + text.encode())


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1].startswith("-"):
        sys.exit(__doc__)
    seed(Path(sys.argv[1]))
    atheris.Setup(sys.argv, parse_one)
    atheris.Fuzz()
