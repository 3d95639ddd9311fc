from collections.abc import Iterator

from tflint_py.api import Edit, Example, Finding, Fix, Module, Target, Tier, nodes

from ._expressions import binds_loosely, breaks_line, can_drop_around, is_base, with_parents
from ._new_syntax import WritesNewSyntax


class DeprecatedInterpolation(WritesNewSyntax):
    """A string holds one interpolation and nothing else, as in `"${var.name}"`.

    Since Terraform 0.12 that is the same as the expression alone, and it does not even convert the value to a string.
    Nothing is reported in JSON or for a 0.11 target, which have no other way to write an expression.
    """

    id = "deprecated-interpolation"
    preset = "hygiene"
    bad = [
        Example('locals { name = "${var.name}" }', fixed="locals { name = var.name }"),
        Example('locals { tags = { "${var.key}" = 1 } }', fixed="locals { tags = { (var.key) = 1 } }"),
        Example('locals { size = "${var.n + 1}" * 2 }', fixed="locals { size = (var.n + 1) * 2 }"),
    ]
    good = [
        Example('locals { name = "${var.name}-db" }'),
        Example('locals { name = "${var.name}" }', target="terraform@0.11"),
    ]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        for template, parent in with_parents(module, nodes.Template) if target.has.hcl2 else ():
            part = template.parts[0] if template.parts else None
            if isinstance(part, nodes.Interpolation) and template.text == f'"{part.text}"' and not part.source.is_json:
                message = "the quotes and ${} around this expression do nothing"
                yield self.finding(template, message, fix=_unwrapped(template, part.expr, parent))


def _unwrapped(template: nodes.Template, inner: nodes.Expr, parent: nodes.Node) -> Fix | None:
    if not can_drop_around(template, inner):
        return None
    text = f"({inner.text})" if _needs_parentheses(template, inner, parent) else inner.text
    return Fix("write the expression alone", Tier.SAFE, (Edit.replace(template, text),))


def _needs_parentheses(template: nodes.Template, inner: nodes.Expr, parent: nodes.Node) -> bool:
    if isinstance(inner, nodes.Parens):
        return False
    text = template.source.text
    touches_word = text[template.start - 1].isalnum() or text[template.end : template.end + 1].isalnum()
    if touches_word or breaks_line(inner):
        return True
    if isinstance(parent, nodes.ObjectExpr):
        # A bare word as a key would be taken for a string.
        return not inner.text.startswith('"') and any(key is template for key, _ in parent.items)
    if isinstance(parent, (nodes.Binary, nodes.Unary)):
        return isinstance(inner, (nodes.Binary, nodes.Conditional))
    if isinstance(parent, nodes.Conditional):
        return isinstance(inner, nodes.Conditional)
    return is_base(template, parent) and binds_loosely(inner)
