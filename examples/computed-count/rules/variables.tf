variable "group_ids" {
  type = set(string)
}
