"""Seeded samples, judged by the real Terraform 0.11."""

import json

import pytest

from tests.lang.legacy import generator, oracle, ours


def table(name):
    rows = [json.loads(line) for line in (oracle.TABLES / f"{name}.jsonl").read_bytes().splitlines()]
    return zip(*rows, strict=True)


def check(samples, expected, found):
    def is_excused(sample, wanted, got):
        if got == ours.UNSEEN or wanted != oracle.FAILS:
            return got == ours.UNSEEN
        # A value that we cannot see may fail before the unknown is reached. And the engine's earlier passes know no
        # attribute of any resource, so a module's argument can fail for that alone.
        return "terraform.workspace" in sample if isinstance(sample, str) else "null_resource." in sample[1]

    differing = [row for row in zip(samples, expected, found, strict=True) if row[1] != row[2]]
    assert not [row for row in differing if not is_excused(*row)]
    assert len(differing) < 0.05 * len(samples)


def test_recorded_arguments(tmp_path):
    arguments, expected = table("arguments")
    check(arguments, expected, ours.argument_outcomes(tmp_path, arguments))


def test_recorded_calls(tmp_path):
    calls, expected = table("calls")
    check(calls, expected, ours.call_outcomes(tmp_path, calls))


@pytest.mark.engine
def test_arguments_against_the_engine(tmp_path):
    arguments = generator.arguments(100, 150)
    check(arguments, oracle.argument_outcomes(arguments), ours.argument_outcomes(tmp_path, arguments))


@pytest.mark.engine
def test_calls_against_the_engine(tmp_path):
    calls = generator.calls(100, 80)
    check(calls, oracle.call_outcomes(calls), ours.call_outcomes(tmp_path, calls))
