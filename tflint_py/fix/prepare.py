"""Completes a rule's fix with what is needed to apply it later, or in another process."""

from __future__ import annotations

from tflint_py.evaluator.deployment import Deployment
from tflint_py.fix.edits import Fix, Layout, Tier, digest, overlap
from tflint_py.syntax.source import Source


def prepared(fix: Fix, deployment: Deployment) -> Fix:
    """The fix with a record of the text that it edits, or only shown if that text is not the user's to change."""
    if fix.tier is Tier.SHOWN or fix.new_keys or not fix.edits or overlap(fix.edits):
        return fix.shown()
    tree, files, basis = deployment.tree, deployment.files, []
    for path in dict.fromkeys(edit.path for edit in fix.edits):
        source = None if deployment.unit and path in deployment.unit.generated else tree.loader.source(path)
        if not isinstance(source, Source) or not files.is_inside(path) or tree.is_downloaded(files.real(path)):
            return fix.shown()
        basis.append((path, digest(source)))
    has = deployment.target.has
    layout = Layout.CURRENT if has.tight_negation else Layout.SPACED_NEGATION if has.hcl2 else Layout.LEGACY
    return fix._replace(basis=tuple(basis), layout=layout)
