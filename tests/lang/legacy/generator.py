"""Seeded arguments in the language of 0.11: mostly well typed, with a share of wrong types and unknowns."""

import random

PRELUDE = """
variable "on" { default = true }
variable "off" { default = false }
variable "yes" { default = "true" }
variable "two" { default = 2 }
variable "half" { default = 1.5 }
variable "name" { default = "web-1" }
variable "blank" { default = "" }
variable "none" { default = [] }
variable "zones" { default = ["b", "a", "", "b"] }
variable "ports" { default = [80, true] }
variable "pairs" { default = [["a", "b"], ["c"]] }
variable "rules" { default = [{ a = 1 }, { a = 2, b = false }] }
variable "mixed" { default = ["a", ["b"]] }
variable "bare" { default = {} }
variable "tags" { default = { a = "x", b = true, "1" = 3 } }
variable "groups" { default = { a = ["x", "y"], b = ["x"] } }
variable "nested" { default = { a = { b = 1 } } }

locals {
  flag    = true
  spliced = ["${var.zones}", "c", ["d"]]
  ids     = ["a", "${null_resource.one.id}"]
  by_name = { a = "x", b = "${null_resource.one.id}" }
}

resource "null_resource" "one" {
  triggers = { a = "x", b = "true" }
}

resource "null_resource" "dotted" {
  triggers = { "c.d" = "y" }
}

resource "null_resource" "many" {
  count    = "${var.two}"
  triggers = { a = "n${count.index}" }
}

resource "null_resource" "zero" {
  count = 0
}
"""

LEAVES = {
    "s": '"" "a" "b" "," "é<" "x y" "1" "0x1F" "010" "true" "1.5" "a/b/" var.on var.yes var.two var.half var.name '
    "var.blank local.flag null_resource.one.triggers.a null_resource.many.0.triggers.a "
    "null_resource.dotted.triggers.c.d null_resource.one.0.triggers.b terraform.workspace",
    "i": "0 1 1 2 2 3 7 -1 -2 1000000 var.two var.on null_resource.many.count null_resource.one.count",
    "f": "0.5 1.5 2.0 -2.5 0.0 0.00001 1234567.5 var.half",
    "b": "true false var.on var.off var.yes local.flag",
    "l": "var.none var.zones var.zones var.ports var.pairs var.rules var.mixed local.spliced null_resource.zero.*.id "
    "null_resource.many.*.triggers.a null_resource.many.*.triggers null_resource.one.*.triggers.a",
    "m": "var.bare var.tags var.tags var.groups var.nested null_resource.one.triggers",
}
UNKNOWNS = {
    "s": "null_resource.one.id null_resource.many.0.id local.ids[0]",
    "l": "null_resource.many.*.id null_resource.one.*.id local.ids",
    "m": "local.by_name",
}
SPECIAL = {
    "F": '"%s" "%v" "%d" "%03d" "%s-%s" "%5s|" "%-4v|" "%.2f" "%q" "%x" "%t" "%%" "%[2]s%[1]s" "%+d" "%e" "%g" "%05s" '
    '"%.1s" "%08.3f" "%" "%b" "%.3d" "%X" "%z"',
    "N": '"10.0.0.0/16" "10.1.2.3/24" "fd00::/56" "010.0.0.0/8" "10.0.0.0" "10.0.0.0/30"',
    "R": '"a" "" "/[a-z]/" "/(.)-(.)/" "/^/" "/(/" "/b*/"',
    "W": '"" "_" "$1" "<$2>" "$0$0"',
    "T": '"2020-02-28T23:00:00Z" "2020-01-01T00:00:00+02:00" "2020-13-01T00:00:00Z"',
    "D": '"1h" "-90m" "1.5h" "1d"',
    "K": '"a" "b" "a" "b" "z" 1',
}
# Each capital or small letter between angle brackets stands for an expression of that type.
FORMS = {
    "s": """<b> ? <s> : <s>; <b> ? <s> : <i>; "a${<s>}"; "${<i>}${<b>}"; "${<f>}"; element(<l>, <i>); lookup(<m>, <K>);
    lookup(<m>, <K>, <s>); join(<s>, <l>); join(",", <l>, <l>); format(<F>, <x>); format(<F>, <x>, <x>); format(<F>);
    coalesce(<s>, <s>); coalesce(<s>); upper(<s>); lower(<s>); title(<s>); trimspace(<s>); chomp("${<s>}\\n");
    substr(<s>, <i>, <i>); replace(<s>, <R>, <W>); jsonencode(<x>); md5(<s>); sha1(<s>); sha256(<s>); sha512(<s>);
    base64sha256(<s>); base64sha512(<s>); base64encode(<s>); base64decode(<s>); base64decode(base64encode(<s>));
    urlencode(<s>); basename(<s>); dirname(<s>); pathexpand(<s>); indent(2, "a\\n${<s>}"); cidrhost(<N>, <i>);
    cidrnetmask(<N>); cidrsubnet(<N>, signum(<i>) * 2 + 3, <i>); timeadd(<T>, <D>); var.zones[<i>]; var.tags[<K>];
    var.none[0]; var.mixed[0]; var.name[0]; local.spliced[<i>]; null_resource.many.*.triggers.a[<i>];
    null_resource.many.*.id[<i>]; null_resource.many.id; null_resource.zero.id; null_resource.many.2.id; upper()""",
    "i": """<i> + <i>; <i> - <i>; <i> * <i>; <i> / <i>; <i> % <i>; -<i>; <b> ? <i> : <i>; <b> ? <i> : <f>; length(<l>);
    length(<l>); length(<m>); length(<s>); index(<l>, <s>); signum(<i>); ceil(<f>); floor(<f>); <i> * <b>""",
    "f": """<f> + <i>; <i> - <f>; <f> * <f>; <f> / <i>; -<f>; abs(<f>); max(<f>, <i>); min(<i>, <f>, <i>);
    pow(<i>, <i>); log(<i>, <i>); <b> ? <f> : <i>""",
    "b": """<s> == <s>; <x> == <x>; <b> == <b>; <i> != <i>; <i> == <f>; <i> < <i>; <f> >= <i>; <i> > <f>; <b> && <b>;
    <b> || <b>; !<b>; contains(<l>, <s>); <b> ? <b> : <b>""",
    "l": """list(); list(<s>, <s>); list(<l>, <l>); list(<m>); concat(<l>, <l>); compact(<l>); distinct(<l>); sort(<l>);
    flatten(<l>); coalescelist(<l>, <l>); slice(<l>, <i>, <i>); slice(<l>, 0, <i>); chunklist(<l>, <i>); keys(<m>);
    values(<m>); split(<s>, <s>); split(",", "a,,b"); formatlist(<F>, <l>); formatlist("%s%v", <l>, <x>);
    matchkeys(<l>, <l>, <l>); matchkeys(var.zones, var.zones, <l>); var.pairs[<i>]; var.groups[<K>]; "${<l>}" """,
    "m": """map(); map(<K>, <x>); map("a", <x>, <K>, <x>); map("a", <l>); merge(<m>, <m>); zipmap(<l>, <l>);
    zipmap(list("a", "b"), <l>); transpose(<m>); var.rules[<i>]; var.nested[<K>]""",
}
OUTERS = ['"${<x>}"'] * 8 + [
    '["${<x>}", 1]',
    '[["${<l>}"], "${<x>}"]',
    '{ a = "${<x>}", b = true }',
    '{ a = ["${<l>}"], b = { c = ["${<x>}"] } }',
    '[{ a = ["${<l>}", 1.5] }]',
    '{ "k${var.two}" = "${<x>}" }',
]


def _filled(form, depth, rng):
    pieces, position = [], 0
    while position < len(form):
        if form[position] == "<" and form[position + 2 : position + 3] == ">":
            pieces.append(_expression(form[position + 1], depth, rng))
            position += 3
        else:
            pieces.append(form[position])
            position += 1
    return "".join(pieces)


def _expression(wanted, depth, rng):
    if wanted in SPECIAL:
        return rng.choice(SPECIAL[wanted].split())
    if wanted == "x" or rng.random() < 0.03:
        wanted = rng.choice("sssiifbllm")
    if rng.random() < 0.03:
        return rng.choice(UNKNOWNS.get(wanted, UNKNOWNS["s"]).split())
    if depth == 0 or rng.random() < 0.5 - 0.2 * depth:
        return rng.choice(LEAVES[wanted].replace("x y", "x\0y").split()).replace("\0", " ")
    form = rng.choice(FORMS[wanted].split(";")).strip()
    text = _filled(form, depth - 1, rng)
    return f"({text})" if form.startswith("<") else text


def arguments(seed, number):
    rng = random.Random(seed)
    return list(dict.fromkeys(_filled(rng.choice(OUTERS), rng.choice((1, 2, 2, 3)), rng) for _ in range(number)))


DECLARATIONS = {
    "s": ["", 'default = "x"'],
    "l": ['type = "list"', "default = []"],
    "m": ['type = "map"', "default = { z = 1 }"],
}
GIVEN = {
    "s": ['"${<s>}"', '"${<s>}"', '"${<i>}"', '"${<b>}"', "true", "2", '"${null_resource.one.id}"'],
    "l": [
        '"${<l>}"',
        '["${<l>}"]',
        '["${<s>}", "${<s>}"]',
        '["${<s>}", "${null_resource.one.id}"]',
        '["${null_resource.many.*.id}", "a"]',
        '[["${<l>}"], true]',
        '[{ a = "${<s>}" }, { a = "${null_resource.one.id}" }]',
    ],
    "m": [
        '"${<m>}"',
        '["${<m>}"]',
        '{ a = "${<s>}", b = true }',
        '{ a = "${<s>}", b = "${null_resource.one.id}" }',
        '{ a = ["${<l>}"], b = ["${null_resource.one.id}"] }',
        '{ a = { b = "${<s>}" } }',
    ],
}
USES = {
    "s": [
        "var.v",
        "length(var.v)",
        "var.v ? 1 : 0",
        'var.v == "" ? 0 : 1',
        "var.v == true ? 1 : 0",
        "true ? 1 : var.v",
    ],
    "l": ["length(var.v)", "length(var.v[0])", "length(var.v[1])", "length(local.v[0])", "length(local.wrapped)"],
    "m": ["length(var.v)", 'length(var.v["a"])', 'length(var.v["b"])', 'length(local.v["a"])', "length(keys(var.v))"],
}


def calls(seed, number):
    """A variable's declaration, a caller's argument for it, and a count in the callee or, from an output, beside it."""
    rng = random.Random(seed)

    def call():
        kind = rng.choice("sllmm")
        given = _filled(rng.choice(GIVEN[kind if rng.random() < 0.9 else rng.choice("slm")]), rng.choice((0, 1)), rng)
        use = rng.choice(USES[kind])
        return rng.choice(DECLARATIONS[kind]), given, use.replace("local.v", rng.choice(("local.v", "module.v")))

    return list(dict.fromkeys(call() for _ in range(number)))
