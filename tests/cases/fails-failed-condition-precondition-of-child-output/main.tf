module "child" {
  source = "./child"
  on     = false
}

output "result" {
  value = module.child.result
}
