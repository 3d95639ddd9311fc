"""The real engines judge the fixes: the `fix-` cases in tests/cases, and those in typed.txt and legacy.txt.

An engine is slow to start, so it gets all its cases at once, as the modules of one root.
"""

import json
import re
from pathlib import Path

import pytest

from scripts.engines import ENGINES, target, version, workspace
from tests.fix.support import FIX, cases, read

pytestmark = pytest.mark.engine

NUMBER = re.compile(r"^(\s*\w+_count\w*\s*=\s*)(\d+)$", re.M)
REFUSAL = re.compile('must equal the length|Call to function "index" failed|index: Could not find')


def failing_cases(engine):
    found = {}
    for verdicts in sorted((Path(__file__).parents[1] / "cases").glob("fix-*/verdicts.json")):
        if json.loads(verdicts.read_bytes()).get(engine):
            found[verdicts.parent.name] = {path: text for path, text in read(verdicts.parent).items() if ".tf" in path}
    own = cases("legacy.txt" if version(engine) < (0, 12) else "typed.txt")
    return found | {name: case.files for name, case in own.items() if case.lines and case.since <= version(engine)}


def unformatted(space):
    recursive = [] if version(space.engine) < (0, 12) else ["-recursive"]
    return set(space.run("fmt", "-list=true", "-write=false", *recursive)[1].split())


def with_wrong_numbers(before, after):
    """The roots in which a fix wrote a number, with the first one changed: in turn to one more, and to 0."""
    changed = {}
    for path, text in after.items():
        fresh = [match for match in NUMBER.finditer(text) if match[0].strip() not in before[path] and match[2] != "0"]
        if fresh and path.count("/") == 1:
            wrong = 0 if len(changed) % 2 else int(fresh[0][2]) + 1
            changed[path] = f"{text[: fresh[0].start(2)]}{wrong}{text[fresh[0].end(2) :]}"
    return changed


@pytest.mark.parametrize("engine", ENGINES)
def test_fixed_cases(repo, engine):
    found = failing_cases(engine)
    before = {f"{name}/{path}": text for name, files in found.items() for path, text in files.items()}
    repo.write(before)
    outcome = repo.check(*FIX, "--target", target(engine))
    after = read(repo.top)
    assert "no findings" in outcome.out, outcome
    assert repo.check(*FIX, "--target", target(engine)).code == 0
    root = "\n".join(f'module "{name}" {{\n  source = "./{name}"\n}}\n' for name in found)
    with workspace(engine, {"main.tf": root, **before}) as space:
        untidy = unformatted(space)
        space.write(after)
        assert unformatted(space) <= untidy
        for ok, output in (space.init(), space.run("apply", "-auto-approve", "-input=false")):
            assert ok, output

        wrong = with_wrong_numbers(before, after)
        space.write(wrong)
        ok, output = space.run("plan", "-input=false", "-refresh=false")
        assert not ok
        assert len(REFUSAL.findall(" ".join(output.split()))) >= len(wrong) > 1, output

        # Now that the ids exist, the code as it was plans. It must want the very instances that the fixed code made.
        space.write({path: text for path, text in before.items() if not path.startswith("fix-lifecycle")})
        ok, output = space.run("plan", "-input=false", "-refresh=false")
        assert ok, output
        changes = re.findall(r"^\s*(?:#|[-+~/]+) (module\..*?)(?: will be .*| must be .*)?$", output, re.M)
        assert changes
        assert [address for address in changes if not re.search(r"_check(_2)?(\[0\])?$", address)] == []
