variable "name" {
  nullable = false
  default  = "x"
}
