from tflint_py.api import DiagnosticKind, Example

from ._base.diagnostic import DiagnosticRule

_CODE = """
    locals {
      greeting = file("${path.module}/%s")
    }
"""


class MissingFile(DiagnosticRule):
    """`file`, `templatefile` or a function like them reads a file that is not there.

    It is a note if something may make the file: git ignores its path, a resource, provisioner or Terragrunt hook may
    write it, a workflow or a build file such as a Makefile names it, or it lies in a submodule that is not checked out.
    A read in `try`, in a branch that is not taken, or outside the repository is not reported.

    A relative path starts at the root's folder. Where the file lies beside the module instead, the unsafe fix adds
    `path.module`.
    """

    id = "missing-file"
    kind = DiagnosticKind.MISSING_FILE
    engine_errors = ("no file exists at", 'Invalid value for "path" parameter')
    bad = [Example({"main.tf": _CODE % "mtod.txt", "motd.txt": "Welcome"})]
    good = [Example({"main.tf": _CODE % "motd.txt", "motd.txt": "Welcome"})]
