resource "aws_dynamodb_table" "t" {
  name = "t"
  billing_mode = "PAY_PER_REQUEST"
  hash_key = "id"
  attribute {
    name = "id"
    type = "S"
  }
  global_secondary_index {
    name = "i"
    hash_key = "id"
    projection_type = "ALL"
  }
}
resource "terraform_data" "t" {
  for_each = toset([for i in aws_dynamodb_table.t.global_secondary_index : "${aws_dynamodb_table.t.id}/${i.name}"])
}
