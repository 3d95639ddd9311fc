resource "random_pet" "queue" {}
output "queue_arn" { value = random_pet.queue.id }
