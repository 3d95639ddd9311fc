variable "value" {
  type = number
}
