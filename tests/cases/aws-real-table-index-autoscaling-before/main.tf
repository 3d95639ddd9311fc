variable "indexes" {
  type    = list(object({ name = string, key = string }))
  default = [{ name = "by-user", key = "user" }, { name = "by-day", key = "day" }]
}
resource "aws_dynamodb_table" "this" {
  name         = "events"
  billing_mode = "PAY_PER_REQUEST"
  hash_key     = "id"
  dynamic "attribute" {
    for_each = concat(["id"], var.indexes[*].key)
    content {
      name = attribute.value
      type = "S"
    }
  }
  dynamic "global_secondary_index" {
    for_each = var.indexes
    iterator = index
    content {
      name            = index.value.name
      hash_key        = index.value.key
      projection_type = "ALL"
    }
  }
}
resource "aws_dynamodb_contributor_insights" "index" {
  for_each   = toset([for i in aws_dynamodb_table.this.global_secondary_index : "${aws_dynamodb_table.this.id}/${i.name}"])
  table_name = aws_dynamodb_table.this.name
  index_name = split("/", each.key)[1]
}
