module "child" {
  source = "./child"
  count  = 1
}

output "result" {
  value = module.child.name
}
