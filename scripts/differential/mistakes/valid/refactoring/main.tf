variable "shards" {
  type    = number
  default = 2
}

resource "random_id" "bucket" {
  byte_length = 4
}

resource "null_resource" "shard" {
  count = var.shards
}

module "queue" {
  source = "./queue"
}

import {
  to = random_id.bucket
  id = "p-9hUg"
}

moved {
  from = null_resource.single
  to   = null_resource.shard[0]
}

moved {
  from = module.jobs
  to   = module.queue
}

moved {
  from = terraform_data.queue
  to   = module.queue.terraform_data.this
}

check "capacity" {
  data "null_data_source" "limits" {
    inputs = {
      shards = "8"
    }
  }

  assert {
    condition     = var.shards <= tonumber(data.null_data_source.limits.outputs.shards)
    error_message = "There are too many shards."
  }
}

check "naming" {
  assert {
    condition     = length(random_id.bucket.hex) == 8
    error_message = "The suffix ${random_id.bucket.hex} has the wrong length."
  }
}
