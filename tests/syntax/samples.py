"""Texts of each syntax, and whether Terraform takes them. test_engines.py holds these tables to the real thing."""

NATIVE_VALID = [
    "",
    "a = 1",
    "b {}\n",
    'b "x" y { a = 1 }\n',
    "b { for = 1 }\n",
    "for in if {\n  true = null\n  if = for\n}\n",
    "a = [for in in in : in if if]\n",
    "a = x[for]\n",
    "a = [x, for]\n",
    "a = {b = 1, for = 2}\n",
    "a = {\n  for k, v in x :\n  k =>\n  v...\n  if(v)\n}\n",
    "a = [for v in x.* : v.if if v.in]\n",
    "a = (\n  x\n  ? 1\n  : 2\n)\n",
    "a = [x\n  .y\n  [0]]\n",
    "a = {\n  b = 1,\n\n  c : 2\n  (d) = 3, }\n",
    "a = x . y . 0 [ * ] . z\n",
    "a = provider :: aws :: f(1, x...)\n",
    "a = true(1,)\n",
    "a = 1.e2 + 007\n",
    "a /* c\n */ = 1 // c\n# c",
    'a = "${\n  x # c\n}"\n',
    'a = "%{ for k, v in x ~} ${v} %{~ endfor }%{ if x }1%{ else }2%{ endif }"\n',
    "a = [<<E\n${<<F\nx\nF\n}\n  E  \n, 1]\n",
    "größe-1 = 名前.属性\n",
]

# Each with the place of the fault, as line and column, and words of the message.
NATIVE_INVALID = [
    ("a =\n1\n", (1, 4), "expected a value, found the end of the line"),
    ("a = 1 b = 2\n", (1, 7), "expected a new line, found `b`"),
    ("a = 1,\n", (1, 6), "expected a new line, found `,`"),
    ("a = 1\na = 2\n", (2, 1), "already set on line 1"),
    ('"a" = 1\n', (1, 1), "expected a name or the end of the file"),
    ("a.b = 1\n", (1, 1), "found `a.b`"),
    ("b\n{\n}\n", (1, 2), "expected a name, a quoted string, `=` or `{`"),
    ("b {\n  a = 1 }\n", (2, 9), "expected a new line"),
    ("b { a = 1\n}\n", (1, 10), "expected `}`"),
    ("b { c {} }\n", (1, 7), "expected `=`"),
    ("b {} c {}\n", (1, 6), "expected a new line"),
    ('b "${x}" {}\n', (1, 3), "found a template"),
    ("b {\n  a = 1\n", (1, 3), "expected `}` to close the `{` on line 1"),
    ("}\n", (1, 1), "closes nothing"),
    ("a = f(1]\n", (1, 8), "expected `)`"),
    ("a = f(1\nb = 2\n", (2, 1), "expected `)`, `,` or `...`, found `b`"),
    ("a = f(x...,)\n", (1, 11), "expected `)`"),
    ("a = x\n  ? 1 : 2\n", (2, 3), "found `?`"),
    ("a = {b = x ?\n 1 : 2}\n", (1, 13), "expected a value"),
    ("a = {b = 1\n, c = 2}\n", (2, 1), "found `,`"),
    ("a = {b = 1 c = 2}\n", (1, 12), "expected a new line, `,` or `}`"),
    ("a = {for = 1}\n", (1, 10), "expected a name"),
    ("a = [1\n 2]\n", (2, 2), "expected `,` or `]`"),
    ("a = [for v in x : v => v]\n", (1, 21), "expected `]` or `if`"),
    ("a = {for v in x : v}\n", (1, 20), "expected `=>`"),
    ("a = x.0.1\n", (1, 7), "a[0][1]"),
    ("a = x.*.y.*.z\n", (1, 10), "expected `[*]`"),
    ("a = x[\n*]\n", (1, 6), "on one line"),
    ("a = 1.2.3\n", (1, 5), "expected a number"),
    ("a = 'x'\n", (1, 5), "double quotes"),
    ("a = 1;\n", (1, 6), "new line between arguments"),
    ("a =\xa01\n", (1, 4), "U+00A0"),
    ("a = ${x}\n", (1, 5), "inside a string"),
    ('a = "x\n"\n', (1, 5), 'expected `"`'),
    ('a = "x\\d"\n', (1, 7), "is not an escape"),
    ('a = "\\ud800"\n', (1, 6), "is not an escape"),
    ('a = "${}"\n', (1, 8), "expected a value"),
    ('a = "%{ x }"\n', (1, 6), "expected `if`, `else`"),
    ('a = "%{ if x }"\n', (1, 16), "expected `%{ else }` or `%{ endif }`, found the end of the string"),
    ('a = "%{ endfor }"\n', (1, 6), "found `%{ endfor }`"),
    ("a = <<E\nx\n", (1, 5), "only `E`"),
    ("a = <<E\nx\nE", (3, 1), "even at the end of the file"),
    ("a = <<E \nx\nE\n", (1, 5), "expected a marker"),
    ("a = 1 /* c\n", (1, 7), "expected `*/`"),
]

NATIVE_STRINGS = [
    (r'"a\n\t\"\\\u00e9\U0001F600"', 'a\n\t"\\é😀'),
    ('"$${a} %%{b} $$ %% $$${c} $"', "${a} %{b} $$ %% $${c} $"),
    ('"e\u0301"', "é"),
    (r'"a \n${~ "X" ~} b"', "aXb"),
    ("<<E\n  a\\n\n  E", "  a\\n\n"),
    ("<<E\nE", ""),
    ("<<-E\n    a\n\n \n  b\nE", "  a\n\n \nb\n"),
    ('<<-E\n  a\n${"X"}\n  E', "  a\nX\n"),
    ('<<-E\n  ${"X"}  a\n    b\n  E', "X  a\n  b\n"),
    ('<<E\n${"X" ~}  \n  a\nE', "X  a\n"),
    ('<<E\na\n  ${~ "X"}E\nE', "a\nXE\n"),
]

# The value of an argument in Terraform 0.11.
LEGACY_VALID = [
    "[, 1,, 2]",
    "[[1] [2]]",
    '{ a = 1 b.c = 2, "d" e { f = 3 } }',
    "0x1F",
    ".5",
    '"${lower("a",)}"',
    '"${1 +\n - -2}"',
    '"${"a\nb"}"',
]
LEGACY_INVALID = [
    ("null", "expected a value"),
    ("[1 2]", "expected `,` or `]`"),
    ("{ a : 1 }", "expected `=`"),
    ("{ true = 1 }", "found `true`"),
    ("{ a b = 1 }", "found `=`"),
    ("1 x = 2", "already set"),
    (r'"\d"', "is not an escape"),
    ('"a\nb"', 'expected `"`'),
    ('"$${"', "to close"),
    ('"${}"', "expected a value"),
    ('"${1e3}"', "found `e3`"),
    ('"${(1}"', "expected `)`"),
    ('"${list(1)[0]}"', "found `[`"),
    (r'"${lower(\"a\")}"', "without a backslash"),
    (r'"${"\t"}"', "the only escapes"),
    ("<<-E\n  a\nE", "indented"),
    ("<<E-F\na\nE-F", "expected a marker"),
]
LEGACY_STRINGS = [
    (r'"\x41\101\u00e9\a\\\"\xc3\xa9"', 'AAé\a\\"é'),
    ('"$$a $$$b $${c} $ %{d}"', "$a $$b ${c} $ %{d}"),
    (r'"$${a\nb}"', r"${a\nb}"),
    (r'"a${"\"\\\n$$"}"', 'a"\\\n$'),
    ("<<E\n  a\\n\n  E", "  a\\n\n  "),
    ("<<E\na\nb.crtE", "a\nb.crt"),
    ("<<E\na\nE \nE", "a\nE \n"),
    ("<<-E\n    a\n  b\n  E", "  a\nb\n"),
    ("<<-E\n  a\n\n  b\n  E", "  a\n\n  b\n"),
]

JSON_VALID = [
    "{}",
    '[{"locals": {"a": 1}}, {"locals": [{"b": -1.5e2}, {"c": null}]}]',
    '{"//": "${", "locals": {"//": "${", "//": 1}}',
    '{"locals": null, "variable": {"a": null}}',
    '{"variable": [{"a": {"default": "${", "description": "%{"}}]}',
    '{"locals": {"a": "\\ud83d\\ude00 \\ud83d \\/"}}',
]
LEGACY_JSON_VALID = [
    '{"locals": {"a": [, 1 2,] "b": 3,}}',
    '{"locals": {"a": [1, 2], "b": 3}',
    '{"locals": {"a": [1, 2], "b": 3}} more',
]
JSON_INVALID = [
    ("", "expected a value"),
    ("1", "expected an object"),
    ("{} {}", "expected the end of the file"),
    ('{"locals": {},}', "expected a quoted string"),
    ('{"locals": {"a": 01}}', "expected `,` or `}`"),
    ('{"locals": {"a": True}}', "expected a quoted string, `true`"),
    ('{"locals": {"a": "\t"}}', "U+0009"),
    ('{"locals": {"a": "\\x"}}', "is not an escape"),
    ('{"locals": {"a": "b', 'expected `"`'),
    ("// c\n{}", "no comments"),
    ('{"locals": {"a": 1, "a": 2}}', "already set"),
    ('{"locals": {"a": "${1 +}"}}', "expected a value"),
    ('{"locals": "a"}', "expected an object"),
    ('{"variable": {}}', "label"),
]

# The same module in two syntaxes.
NATIVE_MODULE = """\
terraform {
  required_version = ">= 1.5"
  required_providers {
    aws = { source = "hashicorp/aws", configuration_aliases = [aws.east] }
  }
  backend "s3" { key = "$${literal}" }
}
variable "names" {
  type    = list(object({ a = optional(string, "x") }))
  default = ["$${literal}"]
  validation { condition = "${length(var.names) > 0}" }
}
resource "aws_instance" "web" {
  count      = "${var.on ? 1 : 0}"
  provider   = aws.east
  depends_on = [module.net]
  tags       = { "${var.key}" = "a-${count.index}" }
  dynamic "disk" {
    iterator = it
    content { size = "${it.value}" }
  }
  lifecycle {
    ignore_changes       = all
    replace_triggered_by = [a.b[0].id]
    precondition { condition = true }
    precondition { condition = false }
  }
  provisioner "local-exec" {
    when = destroy
    connection { host = "${self.ip}" }
  }
}
module "net" { providers = { aws = aws.east, aws.x = aws } }
check "up" {
  data "http" "site" {}
  assert { condition = true }
}
import {
  to = a.b["k"]
  id = "i-${var.id}"
}
moved { from = a.b }
"""
JSON_MODULE = r"""{
  "//": "a comment",
  "terraform": {
    "required_version": ">= 1.5",
    "required_providers": {"aws": {"source": "hashicorp/aws", "configuration_aliases": ["aws.east"]}},
    "backend": {"s3": {"key": "${literal}"}}
  },
  "variable": {"names": {
    "type": "list(object({a = optional(string, \"x\")}))",
    "default": ["${literal}"],
    "validation": [{"condition": "${length(var.names) \u003e 0}"}]
  }},
  "resource": [{"aws_instance": {"web": {
    "count": "${var.on ? 1 : 0}",
    "provider": "aws.east",
    "depends_on": ["module.net"],
    "tags": {"${var.key}": "a-${count.index}"},
    "dynamic": {"disk": {"iterator": "it", "content": {"size": "${it.value}"}}},
    "lifecycle": {
      "ignore_changes": "all",
      "replace_triggered_by": ["a.b[0].id"],
      "precondition": [{"condition": true}, {"condition": false}]
    },
    "provisioner": [{"local-exec": {"when": "destroy", "connection": {"host": "${self.ip}"}}}]
  }}}],
  "module": {"net": {"providers": {"aws": "aws.east", "aws.x": "aws"}}},
  "check": {"up": {"data": {"http": {"site": {}}}, "assert": {"condition": true}}},
  "import": [{"to": "a.b[\"k\"]", "id": "i-${var.id}"}],
  "moved": {"from": "a.b"}
}
"""

# A module of Terraform 0.11, and the native text with the same tree.
LEGACY_MODULE = """\
# a comment
variable "tags" {
  type = "map"
  default { a = "${literal}" }
}
locals { sizes "small" { cpus = 1 } }
module net { tags { a = true } }
resource "aws_instance" "web" {
  count = "${var.on == true && !var.off ? length(aws_subnet.a.*.id) : -1}", ami = "${data.a.b.0.ids[count.index]}"
  depends_on = ["aws_vpc.main"]
  tags = { a = 1 }
  tags = { "${var.key}" = 2 }
  disk { size = 1.5 }
  lifecycle = { ignore_changes = ["*"] }
  provisioner "local-exec" {
    command = <<-E
      echo ${join(",", var.a-b)}
      E
    connection = { host = "${self.ip}" }
  }
}
"""
LEGACY_MODULE_AS_NATIVE = """\
variable "tags" {
  type    = "map"
  default = { a = "$${literal}" }
}
locals { sizes = { small = { cpus = 1 } } }
module net { tags = { a = true } }
resource "aws_instance" "web" {
  count      = "${var.on == true && !var.off ? length(aws_subnet.a.*.id) : -1}"
  ami        = "${data.a.b.0.ids[count.index]}"
  depends_on = ["aws_vpc.main"]
  tags       = { a = 1, "${var.key}" = 2 }
  disk { size = 1.5 }
  lifecycle { ignore_changes = ["*"] }
  provisioner "local-exec" {
    command = "echo ${join(",", var.a-b)}\\n"
    connection { host = "${self.ip}" }
  }
}
"""
