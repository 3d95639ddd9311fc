import pytest

from tests.repo import CHILD, FAULT, ZONE, call
from tests.server.editor import CAPABLE, PLAIN, editing

pytestmark = pytest.mark.asyncio
COMPARED = 'locals { on = length([]) == 0 }\nlocals {\n  a = ["😀", local.on == true]\n  b = local.on == false\n}\n'
BOTH = pytest.mark.parametrize("capabilities", [CAPABLE, PLAIN], ids=["resolves", "plain"])


@BOTH
async def test_a_quick_fix_crosses_files_and_writes_what_the_command_would(repo, capabilities):
    caller = ("# 😀\n" + ZONE + call("dns", comment="# 😀")).replace("\n", "\r\n")
    repo.write({"main.tf": caller.encode(), "child/main.tf": CHILD})
    async with editing(repo.top, capabilities=capabilities) as editor:
        await editor.edit("child/main.tf")
        actions = await editor.actions("child/main.tf", "count =")
        assert [*actions] == [
            "Add has_id and set it in the call (unsafe)",
            "Ignore computed-count here",
            "Apply all fixes of this file (unsafe)",
        ]
        await editor.apply(next(iter(actions.values())))
        assert editor.found() == []
    assert repo.read("child/main.tf") == CHILD
    repo.check("--fix", "--unsafe-fixes")
    assert editor.texts == {name: (repo.top / name).read_bytes().decode() for name in ("main.tf", "child/main.tf")}


@BOTH
async def test_fix_all_takes_the_safe_fixes_of_one_buffer(repo, capabilities):
    repo.write({"main.tf": "", "other.tf": "locals { c = local.on == true }\n"})
    async with editing(repo.top, capabilities=capabilities) as editor:
        await editor.edit("main.tf", COMPARED + FAULT.replace('id != "" ? 1 : 0', "id != null ? 1 : 0"))
        [action] = (await editor.actions("main.tf", "locals", ["source.fixAll"])).values()
        await editor.apply(action)
        assert '  a = ["😀", local.on]\n  b = !local.on\n' in editor.texts["main.tf"]
        assert [each.partition(" ")[2] for each in editor.found()] == ["computed-count", "redundant-bool-comparison"]


async def test_a_suppression_goes_above_the_argument(repo):
    text = "locals {\r\n\ta = <<-EOT\r\n    ${var.nope}\r\n  EOT\r\n}\r\n"
    repo.write({"main.tf": ""})
    async with editing(repo.top) as editor:
        await editor.edit("main.tf", text)
        await editor.apply((await editor.actions("main.tf", "var.nope"))["Ignore undefined-reference here"])
        assert editor.texts["main.tf"] == text.replace("\ta", "\t# tflint-py: ignore[undefined-reference]\r\n\ta")
        assert editor.found() == []


async def test_an_action_from_before_an_edit_is_refused(repo):
    repo.write({"main.tf": COMPARED})
    async with editing(repo.top) as editor:
        await editor.edit("main.tf")
        action, *_ = (await editor.actions("main.tf", "local.on == false")).values()
        assert action.is_preferred
        await editor.edit("main.tf", "\n" + COMPARED)
        assert (await editor.client.code_action_resolve_async(action)).edit is None
        assert "has changed" in editor.messages()[0]
