from tflint_py.api import Example, Rule


class InvalidSuppression(Rule):
    """A suppression comment names a rule that does not exist, or cannot be read.

    Such a comment suppresses nothing. This rule runs whichever rules are selected.

    A `tflint-ignore` comment may name TFLint's rules that this linter lacks, such as `aws_instance_invalid_type`. A
    name there is reported only if it has hyphens, which TFLint's names never have, or is a slip away from one of ours.
    """

    # The run itself reports this, since only it knows every rule.
    id = "invalid-suppression"
    bad = [
        Example("""
            resource "null_resource" "record" {
              count = 1 # tflint-py: ignore[computed-cuont]
            }
        """),
    ]
    good = [
        Example("""
            resource "null_resource" "record" {
              count = 1 # tflint-py: ignore[computed-count]
            }
        """),
    ]
