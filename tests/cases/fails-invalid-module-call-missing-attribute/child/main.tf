variable "disk" {
  type = object({ size = number, kind = string })
}
