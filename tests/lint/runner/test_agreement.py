"""Every way to run a check gives the same result, through a series of random edits."""

import random
import shutil

import pytest

from benchmarks import synthetic
from tests.repo import FAULT, call
from tests.server.editor import editing


def change_something(top, chance):
    path = chance.choice(sorted(each for each in top.rglob("*") if each.is_file()))
    old, new = chance.choice([("set(", "list("), ('["c"]', "null_resource.network[*].id"), ("80", "x"), ("{", "")])
    match chance.randrange(6):
        case 0:
            path.unlink()
        case 1:
            shutil.copytree(path.parent, path.parent.with_name(f"copy_{chance.random()}"))
        case 2:
            path.with_name(f"more_{chance.randrange(2)}.tf").write_text(chance.choice([FAULT, call("x", "../label")]))
        case _:
            path.write_text("\n" + path.read_text().replace(old, new, 1))


@pytest.mark.parametrize("seed", range(2))
def test_cached_uncached_serial_and_parallel_runs_print_the_same_bytes(repo, seed, monkeypatch):
    if seed:
        monkeypatch.setattr("tflint_py.discovery.link_index._SETTLING_NANOSECONDS", -(10**12))
    chance, outputs = random.Random(seed), set()
    repo.write(synthetic.repository(seed, roots=9, blocks=3, instances=2))
    for step in range(15):
        change_something(repo.top, chance)
        flags = ["--format", chance.choice(["text", "sarif"])]
        expected = repo.check(*flags, "--no-cache", "--jobs", "1")
        assert repo.check(*flags) == expected
        if step % 5 == 4:
            assert repo.check(*flags, "--no-cache", "--jobs", "3") == expected
        outputs.add(expected)
    assert len(outputs) > 5


def texts(top):
    return {path.relative_to(top).as_posix(): path.read_text() for path in top.rglob("*") if path.is_file()}


@pytest.mark.asyncio
@pytest.mark.parametrize("is_saved", [False, True])
async def test_the_server_shows_what_a_check_of_the_open_files_prints(repo, tmp_path, is_saved):
    """The server has its own copy of the files. An edit reaches it as a buffer, or as a change on the disk."""
    chance, shown, files = random.Random(is_saved), set(), synthetic.repository(roots=9, blocks=3, instances=2)
    repo.write(files)
    theirs, anchor = synthetic.write(tmp_path / "theirs", files), "modules/label/anchor.tf"
    async with editing(theirs) as editor:
        for step in range(20):
            before = texts(repo.top)
            change_something(repo.top, chance)
            after = texts(repo.top)
            for name in (name for name in sorted({*before, *after} - {anchor}) if before.get(name) != after.get(name)):
                if name in after and name.endswith(".tf") and not is_saved:
                    editor.type(name, after[name])
                    continue
                if name in editor.texts:
                    editor.close(name)
                (theirs / name).unlink(missing_ok=True)
                synthetic.write(theirs, {name: after[name]} if name in after else {})
                editor.notice(name)
            repo.write({anchor: f"# {step}"})
            await editor.edit(anchor, f"# {step}")
            printed = repo.findings("--no-cache", *editor.texts)
            expected = sorted((each["path"], each["line"], each["rule"], each["message"]) for each in printed)
            await editor.until(lambda expected=expected: in_editor(editor) == expected)
            shown.add((*expected,))
    assert len(shown) > 5


def in_editor(editor):
    found = ((name, each) for name, each in editor.diagnostics() if each.code)
    return sorted((name, each.range.start.line + 1, each.code, each.message.split("\n")[0]) for name, each in found)
