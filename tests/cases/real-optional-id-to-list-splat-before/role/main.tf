variable "boundary" {
  type    = string
  default = null
}
resource "null_resource" "attachment" {
  count    = length(var.boundary[*])
  triggers = { boundary = jsonencode(var.boundary) }
}
