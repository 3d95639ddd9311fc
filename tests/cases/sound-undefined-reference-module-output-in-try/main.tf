module "child" {
  source = "./child"
}

output "result" {
  value = try(module.child.nmae, "")
}
