output "result" {
  value = {
    for name in ["ab", "ac"] :
    substr(name, 0, 1) => name...
  }
}
