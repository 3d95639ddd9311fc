module "child" {
  source = "./child"
  count  = 0
}

output "result" {
  value = module.child[0].name
}
