variable "log_bucket" {
  type    = string
  default = ""
}

variable "enable_logs" {
  type    = bool
  default = false
}

module "flow_log" {
  source      = "../flow-log"
  create      = var.enable_logs
  destination = var.log_bucket
}
