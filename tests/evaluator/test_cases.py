"""Score the linter against tests/cases.

A case with a verdicts.json was planned from empty state by each engine named there (python -m scripts.record_verdicts).
Any other case is about advice, and its model-labelled `# expect: RULE` comments list every finding of the advice rules.
"""

import json
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path
from urllib.parse import unquote

import pytest

from scripts.engine_errors import verdict
from scripts.engines import ENGINES, target
from scripts.record_verdicts import first_plan

CASES = Path(__file__).parents[1] / "cases"
VERDICTS = {path.parent.name: json.loads(path.read_bytes()) for path in sorted(CASES.glob("*/verdicts.json"))}
ADVICE_CASES = sorted(path.name for path in CASES.iterdir() if path.is_dir() and path.name not in VERDICTS)
ADVICE_RULES = {
    "bool-arithmetic",
    "mismatched-comparison",
    "redundant-bool-comparison",
    "resource-dependent-provider",
    "syntax-error",
    "unchecked-count-variable",
}
EXPECT = re.compile(rb" *# expect: ([\w-]+)")
SAMPLE_SIZE = 6
KNOWN_MISSES = {
    "data-waits-for-a-sibling-instance": "we look for changes in the same instance of a module only",
    "aws-real-dynamic-ingress-read-back-before": "a provider may merge the elements of a set, so it is a warning",
}


def judged_by(engine):
    return [case for case in VERDICTS if engine in VERDICTS[case]]


def places(node):
    """Every (path, first line, last line) under a piece of SARIF, in document order."""
    if isinstance(node, list):
        return [place for item in node for place in places(item)]
    if not isinstance(node, dict):
        return []
    if "physicalLocation" in node:
        uri, region = node["physicalLocation"]["artifactLocation"]["uri"], node["physicalLocation"]["region"]
        return [(unquote(uri), region["startLine"], region.get("endLine", region["startLine"]))]
    return places(list(node.values()))


def covers(node, path, line):
    return any(where == path and first <= line <= last for where, first, last in places(node))


def describe(results):
    return [f"{r['level']}[{r['ruleId']}] {places(r['locations'])[0]}: {r['message']['text']}" for r in results]


@pytest.fixture(scope="module")
def lint(tmp_path_factory):
    """A case's results, from one run per engine over all its cases side by side, with their answers removed."""

    @cache
    def run(engine):
        repository = tmp_path_factory.mktemp("cases")
        for case in judged_by(engine) if engine else ADVICE_CASES:
            shutil.copytree(CASES / case, repository / case, ignore=shutil.ignore_patterns("verdicts.json"))
        for path in repository.rglob("*.tf"):
            path.write_bytes(EXPECT.sub(b"", path.read_bytes()))
        flags = ["--target", target(engine)] if engine else []
        command = [sys.executable, "-m", "tflint_py", "check", ".", "--format", "sarif", *flags]
        done = subprocess.run(command, cwd=repository, capture_output=True, encoding="utf-8")
        if done.returncode not in (0, 1) or not done.stdout:
            return None, done.stderr
        by_case = defaultdict(list)
        for result in json.loads(done.stdout)["runs"][0]["results"]:
            by_case[places(result["locations"])[0][0].split("/")[0]].append(result)
        return by_case, done.stderr

    def results(case, engine=None):
        by_case, stderr = run(engine)
        assert by_case is not None, stderr
        return by_case[case]

    return results


@pytest.mark.parametrize(("case", "engine"), [(case, engine) for engine in ENGINES for case in judged_by(engine)])
def test_findings_match_the_engine(lint, case, engine):
    results = lint(case, engine)
    errors = [result for result in results if result["level"] == "error"]
    if not VERDICTS[case][engine]:
        assert not describe(r for r in results if r in errors or r["ruleId"].startswith("computed-"))
    for wanted in VERDICTS[case][engine]:
        found = [error for error in errors if error["ruleId"] == wanted["rule"]]
        if "file" in wanted:
            found = [error for error in found if covers(error, f"{case}/{wanted['file']}", wanted["line"])]
        if case in KNOWN_MISSES:
            assert not found, "it is caught now"
            pytest.xfail(KNOWN_MISSES[case])
        assert found, f"missed {wanted}; reported {describe(results)}"


@pytest.mark.parametrize("case", ADVICE_CASES)
def test_advice_matches_the_comments(lint, case):
    results = [result for result in lint(case) if result["ruleId"] in ADVICE_RULES]
    expected = [
        (match[1].decode(), path.relative_to(CASES).as_posix(), number)
        for path in (CASES / case).rglob("*.tf")
        for number, line in enumerate(path.read_bytes().splitlines(), 1)
        for match in EXPECT.finditer(line)
    ]

    def matches(result, rule, path, line):
        return result["ruleId"] == rule and covers(result["locations"][0], path, line)

    assert not describe(result for result in results if not any(matches(result, *want) for want in expected))
    assert not [want for want in expected if not any(matches(result, *want) for result in results)]


def sample(engine):
    """A few cases, spread evenly over those that need no large provider."""
    cases = [case for case in judged_by(engine) if not case.startswith("aws-")]
    return cases[:: len(cases) // SAMPLE_SIZE][:SAMPLE_SIZE]


@pytest.mark.engine
@pytest.mark.parametrize(("case", "engine"), [(case, engine) for engine in ENGINES for case in sample(engine)])
def test_recorded_verdict_is_the_engines(case, engine):
    errors = first_plan(engine, CASES / case)
    assert (verdict(errors) if errors else []) == VERDICTS[case][engine]
