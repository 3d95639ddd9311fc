"""The resource that carries a value for `replace_triggered_by`."""

import pytest

from scripts.engines import ENGINES, target, version, workspace
from tests.fix.support import FIX, read, squeezed

STACK = """
variable "images" {
  type    = map(string)
  default = { x = "1", y = "1" }
}

resource "null_resource" "vm" {
  for_each = toset(["x", "y"])

  lifecycle {
    replace_triggered_by = [var.images[each.key]]
  }
}
""".lstrip()


@pytest.mark.parametrize(
    ("constraint", "line"),
    [
        (">= 1.4", "triggers_replace = var.images[each.key]"),
        (">= 1.2", "value = jsonencode(var.images[each.key])"),
    ],
)
def test_the_carrier_suits_the_oldest_release(repo, constraint, line):
    repo.write({"main.tf": STACK, "versions.tf": f'terraform {{ required_version = "{constraint}" }}'})
    assert "no findings" in repo.check(*FIX).out
    assert line in squeezed(repo.read("main.tf"))


@pytest.mark.engine
@pytest.mark.parametrize("engine", [each for each in ENGINES if version(each) >= (1, 4)])
def test_it_replaces_nothing_until_the_value_changes(repo, engine):
    repo.write({"main.tf": STACK})
    repo.check(*FIX, "--target", target(engine))
    with workspace(engine, {"main.tf": STACK.replace("var.images[each.key]", "")}) as space:
        space.init()
        assert space.run("apply", "-auto-approve")[0]
        space.write(read(repo.top))
        assert "2 added, 0 changed, 0 destroyed" in space.run("apply", "-auto-approve")[1]
        output = space.run("plan", '-var=images={ x = "2", y = "1" }')[1]
        assert 'null_resource.vm["x"] will be replaced' in output
        assert 'null_resource.vm["y"] will' not in output


def test_it_names_the_reads_that_would_wait_for_the_new_resource(repo):
    calls = 'module "vm" { source = "./vm" }\nmodule "app" {\n  source = "./app"\n  depends_on = [module.vm]\n}\n'
    repo.write({"main.tf": calls, "vm/main.tf": STACK, "app/main.tf": 'data "null_data_source" "d" {}'})
    assert "apply the new resource first, or module.app reads its data only during apply" in repo.check().out
