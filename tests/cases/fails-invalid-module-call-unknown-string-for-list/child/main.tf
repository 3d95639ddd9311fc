variable "value" {
  type = list(string)
}
