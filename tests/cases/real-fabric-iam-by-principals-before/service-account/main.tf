variable "name" { type = string }
resource "random_pet" "account" { prefix = var.name }
locals {
  static_email = "${var.name}@demo.iam.example.com"
}
output "iam_email" {
  value      = "serviceAccount:${random_pet.account.id}"
  depends_on = [random_pet.account]
}
