variable "config" {
  type = object({
    name    = string
    country = string
    budget  = optional(object({ amount = optional(number, 10), alerts = optional(list(number), [0.5, 0.9]) }), {})
  })
  validation {
    condition     = can(regex("^[A-Z]{2}$", var.config.country))
    error_message = "The country is a two-letter code."
  }
}
resource "terraform_data" "alert" {
  for_each = { for a in var.config.budget.alerts : tostring(a) => a * var.config.budget.amount }
}
