variable "names" {
  default   = ["a", "b"]
  sensitive = true
}

variable "other" {
  default = null
}

resource "null_resource" "a" {
  for_each = true ? zipmap(range(length(var.names)), ["a", "b"]) : try({}, var.other)
}
