resource "null_resource" "a" {}

resource "null_resource" "b" {}

resource "null_resource" "none" {
  count = 0
}

resource "null_resource" "pair" {
  count = 2
}

resource "null_resource" "keyed" {
  for_each = toset(["a", "b"])
  triggers = { name = each.key }
}

resource "null_resource" "mixed" {
  triggers = { a = "x", b = null_resource.a.id }
}

variable "on" {
  default = true
}

variable "empty" {
  type    = list(string)
  default = []
}

variable "names" {
  type    = list(string)
  default = ["b", "a", "c"]
}

variable "tags" {
  type    = map(string)
  default = { a = "x", b = "" }
}

variable "rules" {
  type    = list(object({ name = string, port = number }))
  default = [{ name = "a", port = 1 }, { name = "b", port = null }]
}

locals {
  u       = null_resource.a.id
  v       = null_resource.b.id
  unumber = tonumber(local.u)
  ubool   = tobool(local.u)
  ulist   = split(",", local.u)
  uset    = toset(local.ulist)
  umap    = zipmap(local.ulist, local.ulist)
  uany    = jsondecode(local.u)
  uobject = local.ubool ? { a = "x", b = "y" } : { a = "y", b = "x" }
  utuple  = local.ubool ? ["a", "b"] : ["b", "a"]
  partial = { a = "x", b = local.u }

  nostring = true ? null : "a"
  nonumber = true ? null : 1
  nobool   = true ? null : true
  nolist   = true ? null : tolist(["a"])
  nomap    = true ? null : tomap({ a = "x" })
  noobject = true ? null : { a = "x" }
}
