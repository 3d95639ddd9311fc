from tflint_py.api import DiagnosticKind, Example

from ._base.diagnostic import DiagnosticRule

_CODE = """
    terraform {
      required_providers {
        aws = { source = "hashicorp/aws", version = "6.46.0" }
      }
    }

    resource "aws_sqs_queue" "jobs" {
      %s = "jobs"
    }
"""


class SchemaMismatch(DiagnosticRule):
    """A resource, data source, provider or provisioner does not fit its schema.

    That is an unknown type; an unknown, read-only or missing argument; a block written as an argument, or the reverse;
    too many or too few blocks; a value that does not convert; or a reference or `ignore_changes` entry that names no
    attribute, or indexes a set. The finding names the nearest name, or the version that removed it.

    The provider's version comes from `.terraform.lock.hcl`, or else from the constraints. It is an error only where the
    bundled index or `--provider-schema` makes it certain. For any other version, an unknown name is a warning if it is
    one key away from a known one or if another release has it, and is otherwise taken to be new.

    The fix, which is unsafe, corrects such a slip, or turns an argument into a block or back.
    """

    id = "schema-mismatch"
    kind = DiagnosticKind.SCHEMA
    engine_errors = (
        "Unsupported argument",
        "Unsupported block type",
        "Unsupported block type ... in resource",
        "Missing required argument",
        "Unsupported attribute",
        "Incorrect attribute value type",
        "Invalid resource type",
        "Invalid data source",
        "Invalid Configuration for Read-Only Attribute",
        "Missing Configuration for Required Attribute",
        "Value for unconfigurable attribute",
        "This object has no argument, nested block, or exported attribute",
    )
    bad = [Example(_CODE % "nmae", fixed=_CODE % "name")]
    good = [Example(_CODE % "name")]
