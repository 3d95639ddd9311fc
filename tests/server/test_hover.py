import pytest

from tests.repo import ZONE
from tests.server.editor import editing

pytestmark = pytest.mark.asyncio
MAIN = (
    ZONE
    + """
variable "env" {
  type = string
}
variable "key" {
  sensitive = true
}
resource "null_resource" "web" {
  count    = 2
  triggers = { "😀" = "${var.env}-${count.index}", zone = null_resource.zone.id }
}
locals {
  ids    = null_resource.web[*].triggers
  loud   = [for word in ["```"] : upper(word)]
  secret = [for part in nonsensitive(split(",", var.key)) : trimspace(part)]
}
"""
)
ENVIRONMENTS = {f"envs/{name}.tfvars": f'env = "{name}"\nkey = "hunter2"\n' for name in ("dev", "prod")}


async def test_hover(repo):
    repo.write({"main.tf": ZONE + 'variable "env" {}\nvariable "key" {}\n', **ENVIRONMENTS})
    async with editing(repo.top) as editor:
        editor.type("main.tf", MAIN)

        async def hover(part):
            found = await editor.hover("main.tf", part)
            return found and (editor.covered("main.tf", found.range), found.contents.value)

        assert await hover("var.env") == (
            "var.env",
            "```text\n"
            'It is known during the plan\n  = "dev"  # string\n'
            "  in: null_resource.web[0] with envs/dev.tfvars, null_resource.web[1] with envs/dev.tfvars\n\n"
            'It is known during the plan\n  = "prod"  # string\n'
            "  in: null_resource.web[0] with envs/prod.tfvars, null_resource.web[1] with envs/prod.tfvars\n```",
        )
        covered, text = await hover("id }")
        assert covered == "null_resource.zone.id"
        assert "1. null_resource.zone.id is set by the provider during apply   main.tf:1" in text
        assert (await hover("zone.id"))[0] == "null_resource.zone"
        assert (await hover("triggers\n"))[0] == "null_resource.web[*].triggers"
        assert '= "prod"' in (await hover('variable "env"'))[1]
        assert (await hover("word)"))[1].startswith('````text\nIt is known during the plan\n  = "```"')
        assert (await hover("loud"))[0] == "loud"
        for part in ("var.key", "nonsensitive", "part)", "trimspace", "secret", 'variable "key"'):
            assert "(sensitive value)" in (text := (await hover(part))[1]) and "hunter2" not in text
        for part in ("string", "2\n", "locals", "\nlocals"):
            assert await hover(part) is None
        editor.type("main.tf", MAIN + "locals {")
        assert await hover("var.env") is None
