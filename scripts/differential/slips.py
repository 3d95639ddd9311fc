"""The mistakes of a hurried edit, made in generated files: each may or may not break the plan."""

import re
from random import Random

# Each is a pattern and what to put in place of one of its matches.
_SLIPS = [
    # References to nothing
    (r"\bvar\.(first|second|third)\b", r"var.\1s"),
    (r"\blocal\.derived\b", "local.derive"),
    (r"\bnull_resource\.own\.id", "null_resource.owned.id"),
    (r"\bnull_resource\.own\.id", "null_resource.own[0].id"),
    (r"\bnull_resource\.own\.id", "data.null_data_source.missing.id"),
    (r"\bnull_resource\.own\.id", "each.key"),
    (r"\bnull_resource\.own\.id", "count.index"),
    (r"(null_resource\.\w+)(\[\*\]|\.\*)\.id", r"\1.id"),
    (r"\.out\b", ".output"),
    (r"\bmodule\.(\w+)", r"module.\1s"),
    # Calls
    (r"^  (first|second|third) = .*\n", ""),
    (r'^  source = "\./.*"\n', r'\g<0>  extra = "a"\n'),
    (r'^  source = "\./(.*)"\n', r'  source = "./\1s"\n'),
    (r"^  (first|second|third) = .*\n", r'  \1 = ["a", ["b"]]\n'),
    (r"^  default = .*\n", ""),
    # Duplicates
    (r'^(variable|output|resource|module) ".*\{\n(  .*\n)*\}\n', r"\g<0>\n\g<0>"),
    (r"^locals \{\n(  .*\n)*\}\n", r"\g<0>\n\g<0>"),
    # Cycles
    (r"^  derived = .*\n", '  derived = "${local.other}"\n  other = "${local.derived}"\n'),
    (r'^(resource "null_resource" "own") \{\}', r'\1 {\n  triggers = { k = "${length(null_resource.r.*.id)}" }\n}'),
    (r'^(resource "null_resource" "own") \{\}', r'\1 {\n  triggers = { k = "${null_resource.own.id}" }\n}'),
    (r'^(resource "null_resource" "own") \{\}', r'\1 {\n  triggers = { k = "${jsonencode(local.derived)}" }\n}'),
    (r'^(module "(\w+)" \{\n(?:  .*\n)*?  (?:first|second)) = .*\n', r'\1 = "${module.\2.out}"\n'),
    # Functions and operators
    (r"\blength\(", "lenght("),
    (r"\blength\(", "length(1, "),
    (r"\bcount = (?!\")(.*)", r"count = true * (\1)"),
]


def slip(random: Random, files: dict[str, str]) -> dict[str, str]:
    """The files with one slip in one of them."""
    for pattern, replacement in random.sample(_SLIPS, len(_SLIPS)):
        found = [(path, match) for path, text in files.items() for match in re.finditer(pattern, text, re.M)]
        if found:
            path, match = random.choice(found)
            return files | {path: files[path][: match.start()] + match.expand(replacement) + files[path][match.end() :]}
    return files
