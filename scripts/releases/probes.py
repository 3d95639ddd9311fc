"""Tiny configurations whose first plan shows one behaviour each.

All probes share one root, so `@` stands for a name of the probe's own. Text after a line `---` is the module `./@`.
"""

SHARED = """
resource "null_resource" "a" {}
resource "null_resource" "b" {}
resource "null_resource" "none" { count = 0 }
resource "null_resource" "known" { triggers = { k = "v" } }
variable "on" { default = true }
variable "nothing" {
  type    = object({ a = bool })
  default = null
}
variable "empty" {
  type    = list(string)
  default = []
}
locals {
  u       = null_resource.a.id
  v       = null_resource.b.id
  flag    = null_resource.a.id == "x"
  list    = split(",", null_resource.a.id)
  partial = { known = "k", id = null_resource.a.id }
}
"""

# Each is the condition of a count, so it plans only if the engine knows its value.
CONDITIONS = {
    "prefix-not-empty": '"p-${local.u}" != ""',
    "prefix-differs": '"p-${local.u}" == "other"',
    "prefix-length": 'length("p-${local.u}") > 0',
    "prefix-startswith": 'startswith("p-${local.u}", "p")',
    "prefix-of-format": 'format("p-%s", local.u) != ""',
    "template-not-null": '"${local.u}-s" != null',
    "function-not-null": "upper(local.u) != null",
    "operator-not-null": "local.flag != null",
    "coalesce-not-null": 'coalesce(local.u, "x") != null',
    "branches-not-null": '(local.flag ? "a" : "b") != null',
    "branches-same-number": "(local.flag ? 1 : 1) == 1",
    "branches-same-string": '(local.flag ? "a" : "a") == "a"',
    "branches-number-bounds": "(local.flag ? 1 : 2) > 0",
    "branches-same-list-length": 'length(local.flag ? tolist(["a"]) : tolist(["b"])) == 1',
    "branches-same-tuple-length": 'length(local.flag ? ["a"] : ["b"]) == 1',
    "length-not-negative": "length(local.list) >= 0",
    "sort-length": "length(sort([local.u, local.v])) == 2",
    "set-length": "length(toset([local.u, local.v])) == 2",
    "set-length-lower-bound": "length(toset([local.u, local.v])) > 0",
    "set-of-one-length": "length(toset([local.u])) == 1",
    "set-to-list-length": "length(tolist(toset([local.u, local.v]))) == 2",
    "for-over-set-length": "length([for x in toset([local.u, local.v]) : x]) == 2",
    "false-and-unknown": "false && local.flag",
    "unknown-and-false": "local.flag && false",
    "true-or-unknown": "true || local.flag",
    "unknown-or-true": "local.flag || true",
    "false-and-error": "var.nothing != null && var.nothing.a",
    "error-and-false": "var.nothing.a && var.nothing != null",
    "true-or-error": "var.nothing == null || var.nothing.a",
    "contains-unknown-element": 'contains([local.u], "a")',
    "contains-match-before-unknown": 'contains(["a", local.u], "a")',
    "contains-match-after-unknown": 'contains([local.u, "a"], "a")',
    "contains-unknown-needle": 'contains(["a"], local.u)',
    "lookup-known-key": 'lookup(local.partial, "known", "") == "k"',
    "lookup-absent-key": 'lookup(local.partial, "absent", "") == ""',
    "lookup-unknown-default": 'lookup({ a = "k" }, "a", local.u) == "k"',
    "merge-known-key": 'merge(local.partial, { b = "c" }).known == "k"',
    "merge-length": 'length(merge(local.partial, { b = "c" })) == 3',
    "merge-null": 'length(merge(null, { b = "c" })) == 1',
    "values-length": "length(values(local.partial)) == 2",
    "element-known": 'element(["a", local.u], 0) == "a"',
    "element-negative": 'element(["a", "b"], -1) == "b"',
    "element-negative-of-list": 'element(tolist(["a", "b"]), -1) == "b"',
    "unequal-partly-unknown": '["a", local.u] != ["b", local.v]',
    "unknown-string-against-number": "local.u != 1",
    "try-known-attribute": 'try(local.partial.known, "") == "k"',
    "try-absent-attribute": 'try(local.partial.absent, "") == ""',
    "try-partly-unknown-result": "length(try(local.partial, {})) == 2",
    "try-unknown-fallback": 'try("k", local.u) == "k"',
    "try-resource-argument": 'try(null_resource.known.triggers.k, "") == "v"',
    "try-function-of-partly-unknown": "try(length(local.partial), 0) == 2",
    "try-computed-key-of-partly-unknown": 'try(local.partial[lower("KNOWN")], "") == "k"',
    "try-error-beside-unknown": 'try("${local.u}${var.empty[0]}", "k") == "k"',
    "try-splat-of-resource": "try(length(null_resource.known[*].id), 0) == 1",
    "can-function-of-partly-unknown": "can(length(local.partial))",
    "can-known-attribute": "can(local.partial.known)",
    "can-absent-attribute": "can(local.partial.absent)",
    "can-partly-unknown-result": "can(local.partial)",
    "error-in-untaken-branch": 'var.on ? true : var.empty[0] == ""',
    "list-function": 'length(list("a")) == 1',
    "map-function": 'length(map("a", "b")) == 1',
    "sensitive-count": "sensitive(true)",
}

DATA = 'data "null_data_source" "@" {\ninputs = { n = 1, ref = %s }\n%s\n}\n'
USE_DATA = 'resource "null_resource" "@" { count = data.null_data_source.@.outputs.n }\n'
CALL = 'module "@" {\nsource = "./@"\n%s\n}\n'
RESOURCE = 'resource "null_resource" "@" {\n%s\n}\n'
LIFECYCLE = RESOURCE % "lifecycle {\n%s\n}"
CHECK = '%s {\ncondition = %s\nerror_message = "It is wrong."\n}'
VARIABLE = 'variable "@" {\n%s\n}\n'
EMPTY = 'variable "e" { default = [] }\n'
IMPORT = 'resource "random_integer" "@" {\nmin = 1\nmax = 2\n%s\n}\nimport {\n%s\n}\n'
KNOWN = "null_resource.known.triggers.k"
GUARDED_OUTPUT = "---\n" + EMPTY + 'output "x" {\nvalue = 1\n' + CHECK % ("precondition", "length(var.e) > 0") + "\n}\n"
DATA_IN_CHILD = "---\n" + DATA % (1, "") + USE_DATA

CONFIGURATIONS = {
    "data-direct-reference": DATA % (KNOWN, "") + USE_DATA,
    "data-through-local": f"locals {{ @ = {KNOWN} }}\n" + DATA % ("local.@", "") + USE_DATA,
    "data-through-variable": CALL % f"x = {KNOWN}" + '---\nvariable "x" {}\n' + DATA % ("var.x", "") + USE_DATA,
    "data-depends-on-empty": DATA % (1, "depends_on = [null_resource.none]") + USE_DATA,
    "data-depends-on-data": 'data "null_data_source" "@_first" {}\n'
    + DATA % (1, "depends_on = [data.null_data_source.@_first]")
    + USE_DATA,
    "data-precondition-through-local": f"locals {{ @ = {KNOWN} }}\n"
    + DATA % ("local.@", "lifecycle {\n" + CHECK % ("precondition", "var.on") + "\n}")
    + USE_DATA,
    "data-postcondition-through-local": f"locals {{ @ = {KNOWN} }}\n"
    + DATA % ("local.@", "lifecycle {\n" + CHECK % ("postcondition", "var.on") + "\n}")
    + USE_DATA,
    "data-module-depends-on": CALL % "depends_on = [null_resource.a]" + DATA_IN_CHILD,
    "data-module-depends-on-empty": CALL % "depends_on = [null_resource.none]" + DATA_IN_CHILD,
    "import-block": IMPORT % ("", 'to = random_integer.@\nid = "1,1,2"'),
    "import-id-expression": 'locals { @ = "1,1,2" }\n' + IMPORT % ("", "to = random_integer.@\nid = local.@"),
    "import-id-unknown": IMPORT % ("", "to = random_integer.@\nid = local.u"),
    "import-for-each": IMPORT % ("count = 1", 'for_each = [0]\nto = random_integer.@[each.key]\nid = "1,1,2"'),
    "sensitive-for-each": RESOURCE % "for_each = sensitive({ a = 1 })",
    "sensitive-for-each-value": RESOURCE % "for_each = { a = sensitive(1) }",
    "sensitive-for-each-set-element": RESOURCE % 'for_each = toset([sensitive("a")])',
    "sensitive-module-count": CALL % "count = sensitive(1)" + "---\n" + EMPTY,
    "sensitive-variable": VARIABLE % "default = 1\nsensitive = true",
    "sensitive-root-output": 'output "@" { value = sensitive(1) }\n',
    "null-for-each": RESOURCE % "for_each = null",
    "null-map-for-each": RESOURCE % "for_each = var.on ? null : tomap({ a = 1 })",
    "empty-list-for-each": RESOURCE % "for_each = []",
    "empty-number-set-for-each": RESOURCE % "for_each = setsubtract([1], [1])",
    "null-count": RESOURCE % "count = null",
    "negative-count": RESOURCE % "count = -1",
    "bool-count": RESOURCE % "count = var.on",
    "module-count": CALL % "count = 1" + "---\n" + EMPTY,
    "module-source-variable": VARIABLE % 'default = "./@"' + 'module "@" { source = var.@ }\n---\n' + EMPTY,
    "module-source-const-variable": VARIABLE % 'default = "./@"\nconst = true'
    + 'module "@" { source = var.@ }\n---\n'
    + EMPTY,
    "validation": VARIABLE % ("default = 1\n" + CHECK % ("validation", "var.@ > 0")),
    "validation-other-variable": VARIABLE % ("default = 1\n" + CHECK % ("validation", "var.@ > 0 && var.on")),
    "validation-false-default": VARIABLE % ("default = 0\n" + CHECK % ("validation", "var.@ > 0")),
    "validation-false-child-default": CALL % ""
    + "---\n"
    + VARIABLE % ("default = 0\n" + CHECK % ("validation", "var.@ > 0")),
    "error-in-unused-local": "locals { @ = var.empty[0] }\n",
    "error-in-unused-child-local": CALL % "e = var.empty" + "---\n" + EMPTY + "locals { x = var.e[0] }\n",
    "error-in-unused-child-output": CALL % "e = var.empty" + "---\n" + EMPTY + 'output "x" { value = var.e[0] }\n',
    "error-in-unused-argument": CALL % "e = var.empty[0]" + "---\n" + EMPTY,
    "error-in-root-output": 'output "@" { value = null_resource.none[0].id }\n',
    "precondition-of-unused-child-output": CALL % "" + GUARDED_OUTPUT,
    "precondition-of-unused-child-output-at-plan": CALL % "e = var.empty" + GUARDED_OUTPUT,
    "quoted-type-list": VARIABLE % 'type = "list"\ndefault = []',
    "quoted-type-string": VARIABLE % 'type = "string"\ndefault = ""',
    "bare-type-list": VARIABLE % "type = list\ndefault = []",
    "quoted-depends-on": RESOURCE % 'depends_on = ["null_resource.a"]',
    "interpolated-depends-on": RESOURCE % 'depends_on = ["${null_resource.a}"]',
    "quoted-ignore-changes": LIFECYCLE % 'ignore_changes = ["triggers"]',
    "interpolated-ignore-changes": LIFECYCLE % 'ignore_changes = ["${triggers}"]',
    "star-ignore-changes": LIFECYCLE % 'ignore_changes = ["*"]',
    "variable-prevent-destroy": LIFECYCLE % "prevent_destroy = var.on",
    "variable-create-before-destroy": LIFECYCLE % "create_before_destroy = var.on",
    "variable-ignore-changes": LIFECYCLE % "ignore_changes = var.empty",
    "replace-triggered-by": LIFECYCLE % "replace_triggered_by = [null_resource.a]",
    "precondition": LIFECYCLE % (CHECK % ("precondition", "var.on")),
    "lifecycle-enabled": LIFECYCLE % "enabled = var.on",
    "lifecycle-destroy": LIFECYCLE % "destroy = false",
    "terraform-data": 'resource "terraform_data" "@" {}\n',
    "optional": VARIABLE % "type = object({ a = optional(number, 1) })\ndefault = {}",
    "nullable": VARIABLE % "default = 1\nnullable = false",
    "deprecated-variable": VARIABLE % 'default = 1\ndeprecated = "No."',
    "output-type": 'output "@" {\nvalue = 1\ntype = number\n}\n',
    "moved": RESOURCE % "" + "moved {\nfrom = null_resource.@_old\nto = null_resource.@\n}\n",
    "removed": "removed {\nfrom = null_resource.@\nlifecycle {\ndestroy = false\n}\n}\n",
    "removed-without-lifecycle": "removed {\nfrom = null_resource.@\n}\n",
    "check": 'check "@" {\n' + CHECK % ("assert", "var.on") + "\n}\n",
    "ephemeral-variable": VARIABLE % "default = 1\nephemeral = true",
    "ephemeral-resource": 'ephemeral "random_password" "@" { length = 8 }\n',
    "provider-for-each": 'provider "null" {\nalias = "@"\nfor_each = toset(["a"])\n}\n',
    "provider-function": CALL % ""
    + '---\nterraform {\nrequired_providers {\nterraform = { source = "terraform.io/builtin/terraform" }\n}\n}\n'
    + 'output "x" { value = provider::terraform::encode_expr(1) }\n',
}

PROBES = {name: RESOURCE % f"count = ({test}) ? 1 : 0" for name, test in CONDITIONS.items()} | CONFIGURATIONS
