resource "terraform_data" "this" {
  input = "jobs"
}
