resource "random_string" "suffix" {
  length  = 6
  special = false
}

module "buckets" {
  source   = "./wrapper"
  defaults = { versioning = true }
  items = {
    for name in ["logs", "assets"] : "${name}-${random_string.suffix.result}" => {
      bucket = "${name}-${random_string.suffix.result}"
    }
  }
}
