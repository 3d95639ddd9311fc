"""Random judgments in the language of Terraform 0.11."""

import re
from random import Random

from scripts.differential.expressions import Dialect, Names, Writer
from scripts.differential.grammar import Table, table
from scripts.differential.oracle import Judgment, block
from scripts.differential.slips import slip

SHARED = """
resource "null_resource" "a" {}
resource "null_resource" "b" {}
resource "null_resource" "none" { count = 0 }
resource "null_resource" "pair" { count = 2 }
resource "null_resource" "known" { triggers = { a = "x" } }
variable "on" { default = true }
variable "off" { default = "false" }
variable "size" { default = 2 }
variable "empty" { default = [] }
variable "names" { default = ["b", "a", "c"] }
variable "tags" { default = { a = "x", b = "" } }
locals {
  u       = "${null_resource.a.id}"
  ids     = ["a", "${null_resource.b.id}"]
  partial = { a = "x", b = "${null_resource.a.id}" }
}
"""
_KNOWN = table(
    string='"a" ; "b" ; "" ; "a,b" ; "Web-1" ; "2" ; var.tags["a"] ; null_resource.known.triggers.a ; var.on',
    number="0 ; 1 ; 1 ; 2 ; 3 ; var.size",
    bool="true ; false ; var.on ; var.off",
    list='list("a") ; list("a", "b") ; list("b", "", "b") ; var.names ; var.empty ; null_resource.none.*.id',
    map='map("a", "x") ; map("a", "x", "b", "y") ; var.tags',
)
_UNKNOWN = table(
    string="local.u ; null_resource.b.id ; null_resource.pair.0.id",
    list='local.ids ; null_resource.pair.*.id ; list(local.u) ; split(",", local.u)',
    map="local.partial",
)
_OWN_UNKNOWNS = table(string="null_resource.own.id", list="null_resource.own.*.id")
_FORMS = table(
    string="""
    "p-${<string>}" ; (<bool> ? <string> : <string>) ; lower(<string>) ; trimspace(<string>) ; join(",", <list>)
    format("%s-%v", <string>, <number>) ; replace(<string>, "/[^a-z]/", "") ; substr(<string>, 0, <number>)
    element(<list>, <number>) ; element(concat(<list>, list("")), 0) ; lookup(<map>, <string>, <string>)
    lookup(<map>, "a") ; coalesce(<string>, <string>) ; jsonencode(<map>) ; md5(<string>) ; var.names[<number>]
    var.tags[<string>] ; cidrsubnet("10.0.0.0/16", 8, <number>)
    """,
    number="""
    length(<list>) ; length(<list>) ; length(<list>) ; length(<map>) ; length(<string>) ; (<bool> ? 1 : 0)
    (<bool> ? 1 : 0) ; (<bool> ? <number> : 0) ; (<number> + <number>) ; (<number> - <number>) ; (<number> / 2)
    (<number> * <number>) ; (<number> % 2) ; (<bool> * <number>) ; min(<number>, <number>) ; signum(<number>)
    index(<list>, <string>) ; ceil(<number> / 2.0)
    """,
    bool="""
    (<string> == <string>) ; (<string> != "") ; (<number> > 0) ; (<number> == <number>) ; (<bool> && <bool>)
    (<bool> || <bool>) ; !<bool> ; contains(<list>, <string>) ; (<bool> == true) ; (<bool> == "true")
    """,
    list="""
    list(<string>) ; list(<string>, <string>) ; concat(<list>, <list>) ; compact(<list>) ; distinct(<list>)
    sort(<list>) ; flatten(list(<list>, <list>)) ; slice(<list>, 0, <number>) ; split(",", <string>) ; keys(<map>)
    values(<map>) ; coalescelist(<list>, <list>) ; formatlist("%s-%s", <list>, <string>)
    """,
    map='map("a", <string>, "b", <string>) ; map(<string>, <string>) ; merge(<map>, <map>) ; zipmap(<list>, <list>)',
)
_DEFAULTS = table(string='"a" ; ""', number='2 ; "0"', bool='true ; "false"', list='[] ; ["a", "b"]', map='{ a = "x" }')
_KINDS = {"value": 25, "count": 35, "modules": 28, "slip": 12}


def _alone(choices: Table) -> Table:
    """Those that need no shared name."""
    shared = re.compile(r"\b(var|local|null_resource)\.")
    return {sort: [text for text in texts if not shared.search(text)] for sort, texts in choices.items()}


class LegacyGenerator:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.in_root = Writer(random, Dialect(_FORMS, _KNOWN, _UNKNOWN, {}))
        self.in_child = Writer(random, Dialect(_alone(_FORMS), _alone(_KNOWN), _OWN_UNKNOWNS, {}))

    def judgment(self, name: str) -> Judgment:
        kind = self.random.choices(list(_KINDS), list(_KINDS.values()))[0]
        files: dict[str, str] = {}
        blocks, names = [], []
        if kind in ("modules", "slip"):
            call, output = self._call(self.in_root, name, name, [], files, self.random.choice((0, 0, 1)))
            blocks, names = [call], [output]
        if kind == "value":
            argument = f'triggers = {{ v = "=${{{self.in_root.using("string", 3, names)}}}" }}'
        else:
            argument = f'count = "${{{self.in_root.using("number", 2 if names else 3, names)}}}"'
        files[f"{name}.tf"] = "\n".join([*blocks, block(f'resource "null_resource" "{name}"', argument)])
        return Judgment(name, kind, slip(self.random, files) if kind == "slip" else files)

    def _call(
        self, writer: Writer, label: str, folder: str, outer: Names, files: dict[str, str], levels: int
    ) -> tuple[str, tuple[str, str]]:
        """Write a child module. Returns the call, and its output with the sort."""
        blocks, names = ['resource "null_resource" "own" {}\n'], []
        arguments = [f'source = "./{folder.rpartition("/")[2]}"']
        for name in ("first", "second")[: self.random.randint(1, 2)]:
            sort, has_default = self.random.choice(list(_FORMS)), writer.chance(0.5)
            default = f"default = {self.random.choice(_DEFAULTS[sort])}" if has_default else ""
            blocks.append(block(f'variable "{name}"', f'type = "{sort}"' if sort in ("list", "map") else "", default))
            names.append((f"var.{name}", sort))
            if not has_default or writer.chance(0.6):
                value = f'"${{{writer.using(sort, 1, outer)}}}"'
                arguments.append(f"{name} = {f'[{value}]' if sort == 'list' and writer.chance(0.5) else value}")
        if writer.chance(0.5):
            sort = self.random.choice(list(_FORMS))
            blocks.append(block("locals", f'derived = "${{{self.in_child.using(sort, 2, names)}}}"'))
            names.append(("local.derived", sort))
        if writer.chance(0.5):
            count = f'count = "${{{self.in_child.using("number", 2, names)}}}"'
            blocks.append(block('resource "null_resource" "r"', count))
            names.append(("null_resource.r.*.id", "list"))
        if levels:
            call, output = self._call(self.in_child, "child", f"{folder}/child", names, files, levels - 1)
            blocks.append(call)
            names.append(output)
        sort = self.random.choice(names)[1]
        blocks.append(block('output "out"', f'value = "${{{self.in_child.using(sort, 1, names)}}}"'))
        files[f"{folder}/main.tf"] = "\n".join(blocks)
        return block(f'module "{label}"', *arguments), (f"module.{label}.out", sort)
