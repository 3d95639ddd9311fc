variable "environment" {
  description = "Where this is deployed."
  type        = string
  default     = "staging"
  nullable    = false

  validation {
    condition     = contains(["staging", "production"], var.environment)
    error_message = "The environment must be staging or production."
  }
}

variable "replicas" {
  type    = number
  default = 2

  validation {
    condition     = var.replicas > 0 && floor(var.replicas) == var.replicas
    error_message = "Expected a whole number, not ${var.replicas}."
  }
}

variable "services" {
  type = map(object({
    port    = number
    public  = optional(bool, false)
    aliases = optional(list(string), [])
  }))
  default = {
    api = { port = 8080, public = true }
    db  = { port = 5432 }
  }
}

variable "owner" {
  type    = object({ team = string, contacts = set(string) })
  default = { team = "platform", contacts = ["ops@example.test"] }
}

variable "window" {
  type    = tuple([string, number])
  default = ["sunday", 3]
}

variable "token" {
  type      = string
  default   = "changeme"
  sensitive = true
}
