variable "sides" {
  type = list(object({ name = string, id = string, accept = bool }))
  validation {
    condition     = alltrue([for s in var.sides : can(regex("^[0-9a-f]+$", s.id))])
    error_message = "Each id is hexadecimal."
  }
}
resource "null_resource" "accepter" {
  count = anytrue([for s in var.sides : s.accept ? true : s.id != ""]) ? 1 : 0
}
