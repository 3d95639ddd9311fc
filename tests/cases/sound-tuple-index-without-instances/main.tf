resource "null_resource" "source" {}

resource "null_resource" "by_key" {
  for_each = toset([])
  triggers = { name = "k-${{ a = { port = 1 }, b = { port = 2 } }[each.key]}" }
}

resource "null_resource" "by_index" {
  count    = 0
  triggers = { name = "k-${[{ port = 1 }, { port = 2 }][count.index]}" }
}

resource "null_resource" "by_id" {
  count    = 0
  triggers = { name = "k-${[{ port = 1 }, { port = 2 }][null_resource.source.id]}" }
}

resource "null_resource" "added" {
  count    = 0
  triggers = { port = [{ port = 1 }, { port = 2 }][count.index] + 1 }
}
