resource "null_resource" "a" {}

output "third" {
  value = true || null_resource.a.id == "" ? ["a", "b"][2] : "c"
}
