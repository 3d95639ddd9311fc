"""Findings that depend on an input which we cannot see."""


def test_a_failure_that_an_unseen_input_may_skip_is_not_an_unknown(repo):
    code = """
        variable "on" {}
        variable "key" { default = null }
        resource "null_resource" "a" {
          count = var.on && length(var.key) == 0 ? 1 : 0
        }
    """
    repo.write({"main.tf": code})
    assert repo.found() == []
