module "child" {
  source = "./child"
  count  = 0
}

output "result" {
  value = try(module.child[0].nmae, null)
}
