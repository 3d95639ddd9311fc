from collections.abc import Iterator

from tflint_py.api import Edit, Example, Finding, Fix, Module, Rule, Span, Target, Tier


class CommentSyntax(Rule):
    """A comment begins with `//`.

    It means the same as `#`, which is the form that Terraform's style guide asks for. `/* */` is left alone.
    """

    id = "comment-syntax"
    preset = "hygiene"
    bad = [Example("// One a zone.\nlocals {}", fixed="# One a zone.\nlocals {}")]
    good = [Example("# One a zone.\nlocals {}"), Example('locals { address = "https://example.com" }')]

    def check_module(self, module: Module, target: Target) -> Iterator[Finding]:
        for file in module.files.values():
            for comment in file.comments:
                if comment.text.startswith("//"):
                    marker = Span(file.source, comment.start, comment.start + 2)
                    fix = Fix("begin it with #", Tier.SAFE, (Edit.replace(marker, "#"),))
                    yield self.finding(comment, "this comment begins with // where # is usual", fix=fix)
