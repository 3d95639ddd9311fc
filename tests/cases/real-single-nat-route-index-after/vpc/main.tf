variable "zones" { type = list(string) }
variable "single_nat" { type = bool }
resource "null_resource" "nat" {
  count = var.single_nat ? 1 : length(var.zones)
}
resource "null_resource" "route" {
  count = length(var.zones)
  triggers = {
    nat = element(null_resource.nat[*].id, count.index)
  }
}
