variable "items" {
  type = any
}
