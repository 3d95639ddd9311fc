from tflint_py.api import DiagnosticKind, Example

from ._base.diagnostic import DiagnosticRule


class InvalidDeclaration(DiagnosticRule):
    """One of Terraform's own blocks is misspelt or malformed, so the engine refuses the module.

    | In | Such as |
    | --- | --- |
    | Any block | An unknown, missing or repeated member, a wrong label, or syntax that the target release lacks |
    | `variable`, `output` | A reserved name, a quoted or malformed type, a default that is not a constant of the type |
    | Resources | `count` beside `for_each`, an attribute in `depends_on`, a condition that refers to nothing |
    | Provisioners | An unknown keyword, or a variable in one that runs at destroy time |
    | `terraform` | A malformed `required_version`, an unknown backend, a reference in a backend, two backends |
    | Override files | Nothing to override, or a block that they cannot hold |

    On the newest releases, an unknown name that resembles no known one is a warning, since they may have it. What only
    OpenTofu accepts is a warning unless something says that the engine is Terraform. Terraform 0.11 is not checked.
    """

    id = "invalid-declaration"
    kind = DiagnosticKind.DECLARATION
    engine_errors = (
        "Invalid resource name",
        "Invalid variable name",
        "Invalid output name",
        "Invalid type specification",
        "Invalid quoted type constraints",
        "Invalid default value for variable",
        "Invalid depends_on reference",
        "Invalid reference from destroy provisioner",
        "Invalid combination of",
        "Unsupported backend type",
        "Unsupported argument ... in variable",
        "Unsupported argument ... in output",
        "Unsupported argument ... in terraform",
        "Missing required argument ... in output",
        "Invalid variable validation condition",
        "Invalid error message",
        "Unsupported block type ... Blocks of type",
        "Invalid version constraint ... required_version",
        "Duplicate ... block",
        "Duplicate backend configuration",
        "Variables not allowed",
        "Function calls not allowed",
        "Unsuitable value type",
        "Invalid expression",
        "Reserved block type name",
        "Reserved argument name",
        "Missing base",
        "to override",
    )
    bad = [Example('variable "size" { defualt = 3 }'), Example('variable "size" { type = numbr }')]
    good = [Example('variable "size" { default = 3 }')]
