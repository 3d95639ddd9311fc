resource "null_resource" "source" {}

resource "null_resource" "none" {
  count = 0

  triggers = {
    by_index = "k-${tolist([{ port = 1 }, { port = 2 }])[count.index]}"
    by_id    = "k-${split(",", null_resource.source.id)}"
    chosen   = split(",", null_resource.source.id) ? "a" : "b"
  }
}
