"""The manual's set-up, in a real Neovim."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from scripts import engines
from tests.repo import TOP

STEPS = """
local function await(what, holds)
  assert(vim.wait(60000, holds, 10), what)
end
local seen = {}

vim.cmd.edit("main.tf")
await("a diagnostic", function() return #vim.diagnostic.get() == 1 end)
local found = vim.diagnostic.get()[1]
seen.found = { vim.fn.fnamemodify(vim.api.nvim_buf_get_name(found.bufnr), ":."), found.lnum + 1, found.code }

vim.cmd.edit("rules/main.tf")
await("a client", function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
vim.fn.search("group_ids")
local at = vim.lsp.util.make_position_params(0, "utf-16")
seen.hover = vim.lsp.get_clients()[1]:request_sync("textDocument/hover", at, 60000).result.contents.value

vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title:find("^Add") end })
await("the fix", function() return #vim.diagnostic.get() == 0 end)
vim.cmd("silent wall")
io.stdout:write(vim.json.encode(seen))
"""


@pytest.mark.engine("neovim/bin/nvim")
def test_a_count_is_shown_explained_and_repaired(repo, tmp_path):
    shutil.copytree(TOP / "examples/computed-count", repo.top, dirs_exist_ok=True)
    [settings] = re.findall(r"```lua\n(.*?)```", (TOP / "docs/editor.md").read_text(), re.S)
    (tmp_path / "init.lua").write_text(settings)
    (tmp_path / "steps.lua").write_text(STEPS)
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    environment = {"PATH": path, "HOME": str(tmp_path), "TFLINT_PY_CACHE_DIR": os.environ["TFLINT_PY_CACHE_DIR"]}
    command = [engines.HOME / "neovim/bin/nvim", "--headless", "-u", "../init.lua", "-l", "../steps.lua"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=200)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)
    assert seen["found"] == ["rules/main.tf", 2, "computed-count"]
    assert "a set drops duplicates" in seen["hover"]
    assert "group_ids_count = 2" in " ".join(repo.read("main.tf").split())
    assert not repo.found()
