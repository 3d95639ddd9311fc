provider "null" {}

provider "null" {
}
