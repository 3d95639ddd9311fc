variable "a" { type = object({ a = number }) }
