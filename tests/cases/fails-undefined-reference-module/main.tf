module "child" {
  source = "./child"
}

output "result" {
  value = module.chlid.name
}
