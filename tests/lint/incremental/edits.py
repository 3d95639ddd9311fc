"""Random edits that leave a file parsing, and a comparison of a lasting session with a fresh one after each."""

import os

from tflint_py.config.flags import Flags, options_for
from tflint_py.model.module import Module
from tflint_py.session import Session
from tflint_py.syntax import nodes
from tflint_py.syntax.parse import parse_config
from tflint_py.syntax.source import ParseError, Source

VALUES = [
    *("null", "0", "2", "true", "false", '"true"', '""', "[]", "{}", '["a", "b"]', '{ a = "1", b = true }'),
    *("timestamp()", "[uuid()]", 'sensitive("s")', 'file("notes.txt")', 'file("${path.module}/main.tf")'),
    *("REF", "REF", "REF", "REF.id", "REF[0]", "REF[*].id", "length(REF)", "toset([REF])", "try(REF[0].id, OLD)"),
    *("REF == true", 'REF == "1"', "REF == [] ? OLD : null", "REF != null ? 1 : 0", "[OLD]", "sensitive(OLD)"),
]
ARGUMENTS = ["count = VALUE", "for_each = VALUE", "depends_on = [REF]", "default = VALUE", "type = set(string)"]
BLOCKS = [
    "locals {\n  NAME = VALUE\n}",
    'output "NAME" {\n  value = VALUE\n}',
    'variable "NAME" {\n  default = ["1"]\n}',
    'resource "terraform_data" "NAME" {\n  input = VALUE\n}',
    'resource "null_resource" "NAME" {\n  count = VALUE\n}',
    'data "external" "NAME" {\n  program = ["a"]\n  depends_on = [REF]\n}',
    'resource "aws_instance" "NAME" {\n  dynamic "ebs_block_device" {\n    for_each = VALUE\n'
    "    content {\n      size = VALUE\n    }\n  }\n}",
    'output "NAME" {\n  value = REF[9]\n  precondition {\n    condition = VALUE\n    error_message = "No."\n  }\n}',
    "# a comment",
]


def edited(path, chance):
    """A file's text with one random edit."""
    text = path.read_text()
    trees = {each.name: tree for each in sorted(path.parent.glob("*.tf")) if (tree := _parsed(each))}
    if path.name not in trees or not trees[path.name].blocks:
        return text + "\n"
    module = Module(str(path.parent), trees, [], False)
    addresses = [each for each in module.declarations if not each.startswith(("output.", "provider."))]
    addresses += (each.node.text for address in module.declarations for each in module.references(address))

    def filled(template, old="null"):
        template = template.replace("VALUE", chance.choice(VALUES)).replace("NAME", f"added_{chance.randrange(999)}")
        return template.replace("REF", chance.choice(addresses or ["var.none"])).replace("OLD", f"({old})")

    block = chance.choice(trees[path.name].blocks)
    arguments = [each for each in block.walk() if isinstance(each, nodes.Argument) and each.name != "source"]
    start, end, new = block.start, block.start, filled(chance.choice(BLOCKS)) + "\n"
    match chance.randrange(10):
        case 0:
            end, new = block.end, ""
        case 1 if arguments:
            start, end, new = (argument := chance.choice(arguments)).start, argument.end, ""
        case 2:
            start = end = block.end - 1
            new = filled(chance.choice(ARGUMENTS)) + "\n"
        case 3 | 4 | 5 | 6 | 7 if arguments and block.type != "terraform":
            argument = chance.choice(arguments)
            expr = chance.choice([argument.expr, *(each for each in argument.walk() if type(each) is nodes.Call)])
            start, end, new = expr.start, expr.end, filled("VALUE", expr.text)
    changed = text[:start] + new + text[end:]
    return changed if _parsed(path, changed) else text + "\n"


def _parsed(path, text=None):
    try:
        return parse_config(Source(str(path), path.read_text() if text is None else text))
    except ParseError:
        return None


def results_after_edits(top, paths, chance, steps):
    """What a lasting session gives after each edit to the files, with what a fresh one gives. Some edits are undone."""
    os.chdir(top)
    options = options_for(Flags())._replace(jobs=1, select=("all",), paths=tuple(map(str, paths)))
    lasting, originals = Session(options, expects_edits=True), {path: path.read_text() for path in paths}
    lasting.check()
    for _ in range(steps):
        path = chance.choice(paths)
        path.write_text(originals[path] if chance.random() < 0.2 else edited(path, chance))
        lasting.changed(str(path))
        yield lasting.check(), Session(options).check()
