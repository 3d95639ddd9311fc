variable "names" {
  type = "map"
}
