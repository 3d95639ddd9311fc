variable "names" {
  type = "map"
}

output "size" {
  value = "${length(var.names)}"
}
