module "bastion" {
  source = "./bastion"
  create = false
}

output "bastion_id" {
  value = module.bastion.id
}
