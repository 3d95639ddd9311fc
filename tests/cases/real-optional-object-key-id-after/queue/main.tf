variable "queues" {
  type = map(object({
    retention = optional(number, 4)
    encryption = optional(object({
      key_id = optional(string)
      reuse  = optional(number, 300)
    }))
  }))
}

resource "null_resource" "queue" {
  for_each = var.queues
  triggers = { retention = each.value.retention }
}

resource "null_resource" "grant" {
  for_each = { for name, queue in var.queues : name => queue if queue.encryption != null }
  triggers = { queue = null_resource.queue[each.key].id, key = each.value.encryption.key_id }
}
