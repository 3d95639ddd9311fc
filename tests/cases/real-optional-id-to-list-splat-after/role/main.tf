variable "boundary" {
  type    = object({ arn = string })
  default = null
}
resource "null_resource" "attachment" {
  count    = length(var.boundary[*])
  triggers = { boundary = jsonencode(var.boundary) }
}
