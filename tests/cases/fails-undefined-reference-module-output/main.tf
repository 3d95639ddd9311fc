module "child" {
  source = "./child"
}

output "result" {
  value = module.child.nmae
}
