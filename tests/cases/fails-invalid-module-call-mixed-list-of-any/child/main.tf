variable "items" {
  type = list(any)
}
