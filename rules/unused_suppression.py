from tflint_py.api import Example, Rule


class UnusedSuppression(Rule):
    """A suppression comment no longer suppresses anything.

    Left in place, it would hide the next fault on its lines. Remove it, or the one name in it that is reported.

    A name is reported only if its rule ran, and every root that reaches the file was checked in full. `all` is never
    reported. To keep a comment for a caller that lives elsewhere, add `unused-suppression` to its names.
    """

    # The run itself reports this, since any root may need the comment.
    id = "unused-suppression"
    preset = None
    needs_every_caller = True
    bad = [
        Example("""
            resource "null_resource" "record" {
              count = 1 # tflint-py: ignore[computed-count] the zone is applied first
            }
        """),
    ]
    good = [
        Example("""
            resource "null_resource" "zone" {}

            resource "null_resource" "record" {
              count = null_resource.zone.id != "" ? 1 : 0 # tflint-py: ignore[computed-count] the zone is applied first
            }
        """),
    ]
