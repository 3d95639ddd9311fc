resource "null_resource" "a" {
count = 1
count = 2
}
