variable "a" { type = any }
