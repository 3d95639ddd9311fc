output "result" {
  value = fileexists("${path.module}/absent.txt") ? file("${path.module}/absent.txt") : ""
}
