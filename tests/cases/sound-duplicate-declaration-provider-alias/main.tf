provider "null" {}

provider "null" {
  alias = "other"
}
