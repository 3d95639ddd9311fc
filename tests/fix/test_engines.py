"""The real engines judge the fixes: the `fix-` cases in tests/cases, and those in typed.txt and legacy.txt.

An engine is slow to start, so it gets all its cases at once, as the modules of one root.
"""

import json
import re
import shutil
from pathlib import Path

import pytest

from scripts.engines import ENGINES, target, version, workspace
from tests.fix.support import cases, fix, read, write

pytestmark = pytest.mark.engine

NUMBER = re.compile(r"^(\s*\w+_count\w*\s*=\s*)(\d+)$", re.M)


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


def with_wrong_numbers(before, after, change):
    """The first number that a fix wrote in each case's root, changed; and the names of those cases."""
    changed = {}
    for path, text in after.items():
        fresh = [match for match in NUMBER.finditer(text) if match[0].strip() not in before[path] and match[2] != "0"]
        if fresh and path.count("/") == 1 and "one-more-caller" not in path:
            changed[path] = f"{text[: fresh[0].start(2)]}{change(int(fresh[0][2]))}{text[fresh[0].end(2) :]}"
    return changed, {path.partition("/")[0] for path in changed}


@pytest.mark.parametrize("engine", ENGINES)
def test_fixed_cases(tmp_path, engine):
    found = failing_cases(engine)
    before = {f"{name}/{path}": text for name, files in found.items() for path, text in files.items()}
    write(tmp_path, before)
    outcome = fix(tmp_path, "--target", target(engine))
    after = read(tmp_path)
    assert "no findings" in outcome.out, outcome
    assert fix(tmp_path, "--target", target(engine)).code == 0
    shutil.rmtree(tmp_path / ".git")
    root = "\n".join(f'module "{name}" {{\n  source = "./{name}"\n}}\n' for name in found)
    with workspace(engine, {"main.tf": root, **before}) as space:
        untidy = unformatted(space)
        space.write(after)
        assert unformatted(space) <= untidy
        for ok, output in (space.init(), space.run("apply", "-auto-approve", "-input=false")):
            assert ok, output

        for change in (lambda number: number + 1, lambda number: 0):
            wrong, names = with_wrong_numbers(before, after, change)
            space.write(wrong)
            ok, output = space.run("plan", "-input=false", "-refresh=false")
            refusals = re.findall(r"must equal the length|Call to function \"index\" failed|index: Could not find", " ".join(output.split()))
            assert not ok
            assert len(refusals) >= len(names) > 0, output
            space.write(after)

        # Now that the ids exist, the code as it was plans. It must want the very instances that the fixed code made.
        space.write({path: text for path, text in before.items() if not path.startswith("fix-lifecycle")})
        ok, output = space.run("plan", "-input=false", "-refresh=false")
        assert ok, output
        changes = re.findall(r"^\s*(?:#|[-+~/]+) (module\.\S+)", output, re.M)
        assert changes
        assert [address for address in changes if not re.search(r"_check(_2)?(\[0\])?$", address)] == []
