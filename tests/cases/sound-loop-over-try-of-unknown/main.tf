resource "null_resource" "a" {}

output "by_first" {
  value = [for k, v in try({ a = null_resource.a.id }, {}) : length(null)]
}

output "by_only" {
  value = [for k, v in try({ a = null_resource.a.id }) : length(null)]
}
