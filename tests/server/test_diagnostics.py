import pytest
from lsprotocol import types

from tests.repo import CHILD, CONFIG, FAULT, ZONE, call
from tests.server.editor import PLAIN, editing
from tests.sources.servers import Server, isolate, zip_of

pytestmark = pytest.mark.asyncio
SOUND = ZONE + call("dns").replace("null_resource.zone.id", '"known"')
PLUGIN = """
from pathlib import Path
from tflint_py.api import Rule

Path(__file__).with_name("ran").touch()
print("not a message of the protocol")

class NoZone(Rule):
    id = "no-zone"
    def check_module(self, module, target):
        yield self.finding(module.resources["null_resource.zone"].header, "no zones")
"""


async def test_an_unsaved_edit_is_reported_in_the_file_that_it_breaks_and_cleared_again(repo):
    repo.write({"main.tf": SOUND, "child/main.tf": CHILD})
    async with editing(repo.top) as editor:
        await editor.edit("main.tf")
        assert editor.found() == []
        await editor.edit("main.tf", ZONE + call("dns"))
        [(name, found)] = editor.diagnostics()
        assert (name, found.code, found.severity) == ("child/main.tf", "computed-count", types.DiagnosticSeverity.Error)
        first, second, *_ = found.related_information
        assert first.message == "1. null_resource.zone.id is set by the provider during apply"
        assert editor.covered(editor.name(second.location.uri), second.location.range).startswith("id ")
        await editor.edit("main.tf", SOUND)
        assert editor.found() == []
        await editor.edit("main.tf", ZONE + call("dns"))
        editor.close("main.tf")
        await editor.shows([])
    assert repo.read("main.tf") == SOUND


async def test_a_file_that_is_not_saved_yet_joins_its_module(repo):
    repo.write({"main.tf": "locals { a = var.b }\n"})
    async with editing(repo.top) as editor:
        await editor.edit("main.tf")
        assert editor.found() == ["main.tf:1 undefined-reference"]
        await editor.edit("new.tf", 'variable "b" {}\n')
        assert editor.found() == []


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
async def test_positions_past_wide_characters(repo, start, newline):
    text = f'{start}locals {{ a = ["😀é\u2028𝔘", var.nope] }}{newline}locals {{ b = ["😀", var.none] }}{newline}'
    repo.write(
        {
            "ä 😀/open.tf": "",
            "ä 😀/backend.tf": 'terraform {\n  backend "local" {}\n}\n',
            "ä 😀/shut.tf": text.replace(" a ", " c ").replace(" b ", " d ").encode(),
        }
    )
    async with editing(repo.top) as editor:
        await editor.edit("ä 😀/open.tf", text)
        assert [editor.covered(name, each.range) for name, each in editor.diagnostics()] == ["var.nope", "var.none"] * 2


async def test_half_typed_code_draws_little(repo):
    uses = "".join(f'output "o{number}" {{ value = local.a }}\n' for number in range(30))
    repo.write({"main.tf": 'locals { a = "x" }\n', "outputs.tf": uses})
    typed = 'resource "null_resource" "b" {\n  count = length("${local.a}")\n}\n'
    async with editing(repo.top) as editor:
        for end in range(len(typed) + 1):
            await editor.edit("main.tf", typed[:end] + '\nlocals { a = "x" }\n')
            assert len(editor.found()) <= 1, typed[:end]
        assert (editor.found(), editor.messages()) == ([], [])


async def test_a_newer_edit_supersedes_a_check(repo):
    slow = PLUGIN.partition("class")[0] + (
        "import time\nclass Slow(Rule):\n    id = 'slow'\n    def check_plan(self, plan):\n"
        "        print(plan.root_module.folder, file=open(__file__ + '.log', 'a'))\n"
        "        time.sleep(0.2 * ('slowly' in plan.modules[1].files['main.tf'].source.text))\n"
    )
    roots = {f"root{number}/main.tf": ZONE + call("dns", "../child") for number in range(50)}
    repo.write({**roots, "child/main.tf": CHILD, CONFIG: "plugins: [./slow.py]\n", "slow.py": slow})
    async with editing(repo.top, {"plugins": True}) as editor:
        editor.type("child/main.tf", CHILD + "# slowly\n")
        await editor.until((repo.top / "slow.py.log").exists)
        await editor.edit("child/main.tf", 'variable "id" {}\n')
        assert [each.version for each in editor.published] == [2]
    assert 50 < len(repo.read("slow.py.log").splitlines()) < 100


@pytest.mark.parametrize("watches", [True, False])
async def test_it_follows_the_disk_and_the_configuration(repo, watches):
    repo.write({"main.tf": ZONE + call("dns"), "child/main.tf": CHILD})
    async with editing(repo.top, **{} if watches else {"capabilities": PLAIN}) as editor:
        await editor.edit("main.tf")
        assert editor.found() == ["child/main.tf:3 computed-count"]
        assert len(editor.watchers) == watches
        for files, expected in [
            ({"child/main.tf": "\n" + "# moved\n" + CHILD}, ["child/main.tf:4 computed-count"]),
            ({CONFIG: "rules: {computed-count: off}\n"}, []),
        ]:
            repo.write(files)
            editor.notice(*files if watches else ())
            await editor.shows(expected)


async def test_a_wrong_configuration_is_said_once_and_mended(repo):
    repo.write({"main.tf": FAULT, CONFIG: "rulez: {}\n"})
    async with editing(repo.top) as editor:
        await editor.edit("main.tf")
        await editor.edit("main.tf", FAULT + "\n")
        [message] = editor.messages()
        assert "rulez" in message
        (repo.top / CONFIG).unlink()
        editor.notice(CONFIG)
        await editor.shows(["main.tf:3 computed-count"])


async def test_plugins_run_only_if_the_editor_allows_it(repo):
    repo.write({"main.tf": FAULT, "p.py": PLUGIN, CONFIG: "plugins: [./p.py]\nrules: {no-zone: error}\n"})
    async with editing(repo.top, {"plugins": "false"}) as editor:
        await editor.edit("main.tf")
        assert editor.found() == ["main.tf:3 computed-count"]
        assert "plugins are not run" in editor.messages()[0]
        assert not (repo.top / "ran").exists()
        allowed = types.DidChangeConfigurationParams({"tflint-py": {"plugins": True}})
        editor.client.workspace_did_change_configuration(allowed)
        await editor.shows(["main.tf:1 no-zone", "main.tf:3 computed-count"])


async def test_modules_are_fetched_only_if_the_editor_allows_it(repo, tmp_path, monkeypatch):
    isolate(monkeypatch, tmp_path)
    with Server() as server:
        address = server.serve("/child.zip", zip_of({"main.tf": CHILD}))
        repo.write({"main.tf": ZONE + call("dns", address), CONFIG: "fetch: true\n"})
        async with editing(repo.top) as editor:
            await editor.edit("main.tf")
            [(_, hint)] = editor.diagnostics()
            assert "is not followed" in hint.message
            assert not server.requests
            editor.client.workspace_did_change_configuration(types.DidChangeConfigurationParams({"fetch": True}))
            await editor.shows(["main.tf:4 computed-count"])


async def test_memory_stays_level_over_a_thousand_edits(repo):
    counts = """
        import gc
        from tflint_py.api import Rule

        class Count(Rule):
            id = "count"
            def check_module(self, module, target):
                if "measure" in module.locals:
                    gc.collect()
                    yield self.finding(module.locals["measure"], str(len(gc.get_objects())))
    """
    repo.write({"main.tf": "", "child/main.tf": CHILD, "p.py": counts, CONFIG: "plugins: [./p.py]\n"})
    objects = []
    async with editing(repo.top, {"plugins": True}) as editor:
        for number in range(1, 1001):
            name = "measure" if number in (200, 1000) else f"a{number}"
            local = f"locals {{ {name} = tomap({{ k{number} = {{ n{number} = 1 }} }}) }}\n"
            await editor.edit("main.tf", ZONE + call("dns") + local)
            objects += [int(each.message) for _, each in editor.diagnostics() if each.code == "count"]
    assert objects[1] < objects[0] * 1.05
