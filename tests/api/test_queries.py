import pytest

from tests.evaluator.support import plan_of
from tflint_py.api import DiagnosticKind, Example, Null, Rule, Sensitive, check_examples

QUEUES = """
variable "secret" {
  default   = "s"
  sensitive = true
}
resource "aws_sqs_queue" "jobs" {
  count  = 2
  name   = "jobs-${count.index}"
  policy = var.secret
}
resource "aws_security_group" "web" {
  dynamic "ingress" {
    for_each = [80, 443]
    content { from_port = ingress.value }
  }
}
data "aws_sqs_queue" "other" { name = "other" }
module "child" { source = "./child" }
"""


@pytest.fixture
def plan(tmp_path):
    child = 'resource "aws_sqs_queue" "inner" { name = local.none }'
    return plan_of(tmp_path, {"main.tf": QUEUES, "child/main.tf": child})


def test_blocks_takes_the_type_of_a_resource(plan):
    assert [each.address for each in plan.blocks("aws_sqs_queue")] == [
        "aws_sqs_queue.jobs",
        "module.child.aws_sqs_queue.inner",
    ]
    assert [each.address for each in plan.blocks("data.aws_sqs_queue")] == ["data.aws_sqs_queue.other"]


def test_values(plan):
    queue, inner = plan.blocks("aws_sqs_queue")
    [group] = plan.blocks("aws_security_group")
    assert queue.values("name") == ["jobs-0", "jobs-1"]
    assert [*map(type, queue.values("kms_master_key_id"))] == [Null, Null]
    assert [*map(type, queue.values("policy"))] == [Sensitive, Sensitive]
    assert [each.items["from_port"] for each in group.values("ingress")[0].items] == [80, 443]
    assert (inner.caller.address, queue.caller) == ("module.child", None)


def test_deprecated_members_warn_and_work(plan):
    with pytest.deprecated_call():
        assert plan.root.module is plan.root_module
    with pytest.deprecated_call():
        assert plan.walk.top.module is plan.root_module
    with pytest.deprecated_call():
        assert next(plan.blocks("aws_sqs_queue")).instance.value("var.secret") is not None
    with pytest.deprecated_call():
        [refusal] = plan.refusals(DiagnosticKind.REFERENCE)
    assert refusal.message == plan.diagnostics(DiagnosticKind.REFERENCE)[0].message


def rule_with(reported):
    class Named(Rule):
        id = "named"
        bad = [Example('resource "a_b" "c" {\n  name = "x"\n}', reported=reported)]
        good = [Example("")]

        def check_plan(self, plan):
            return [self.finding(each.argument("name").expr, "named") for each in plan.blocks_with("name")]

    return Named


@pytest.mark.parametrize("reported", ['"x"', [(2, '"x"')]])
def test_an_example_pins_the_range(reported):
    assert check_examples(rule_with(reported)) is None


@pytest.mark.parametrize("reported", ["name", [(1, '"x"')], ['"x"', '"x"'], []])
def test_an_example_with_another_range_fails(reported):
    with pytest.raises(AssertionError, match="is reported at"):
        check_examples(rule_with(reported))
