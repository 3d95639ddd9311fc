provider "random" {}

provider "random" {
  alias = "primary"
}

provider "random" {
  alias = "standby"
}

provider "null" {
  alias = "audit"
}

resource "random_uuid" "tenant" {
  provider = random.primary
}

data "null_data_source" "settings" {
  provider = null.audit

  inputs = {
    tenant = random_uuid.tenant.result
  }
}

module "pair" {
  source = "./pair"
  count  = 2

  providers = {
    random.main    = random.primary
    random.replica = random.standby
    null           = null.audit
  }

  tenant = data.null_data_source.settings.outputs["tenant"]
}

output "names" {
  value = module.pair[0].names
}
