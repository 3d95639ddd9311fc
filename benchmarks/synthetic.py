"""Write a seeded repository of roots that share three levels of modules. About one root in eight has a fault.

Usage: python -m benchmarks.synthetic FOLDER [--seed N] [--roots N] [--blocks N] [--instances N]
"""

import argparse
import random
from pathlib import Path

MODULES = 8
LABEL = """variable "name" {
  type = string
}

variable "tags" {
  type    = map(string)
  default = {}
}

output "id" {
  value = lower(replace(join("-", compact(["acme", var.name])), "/[^A-Za-z0-9-]/", ""))
}

output "tags" {
  value = merge({ Name = var.name }, { for key, value in var.tags : title(key) => value if value != "" })
}
"""
SERVICE = """variable "name" {
  type = string
}

variable "peer_ids" {
  type    = set(string)
  default = []
}

variable "settings" {
  type = object({
    enabled = optional(bool, true)
    ports   = optional(map(number), { http = 80 })
  })
  default = {}
}

module "label" {
  source = "../label"
  name   = var.name
  tags   = { tier = "service" }
}

resource "null_resource" "peer" {
  count = length(var.peer_ids)
}

output "id" {
  value = module.label.id
}
"""
PARTS = [
    """
resource "null_resource" "part_NUMBER" {
  for_each = var.settings.enabled ? var.settings.ports : {}

  triggers = merge(module.label.tags, { port = "${each.key}:${each.value + NUMBER}" })
}
""",
    """
resource "null_resource" "part_NUMBER" {
  count = try(var.settings.ports["https"], 0) > NUMBER ? 2 : 1

  triggers = { network = cidrsubnet("10.0.0.0/8", 8, count.index), name = format("%s-%03d", var.name, NUMBER) }
}
""",
    """
output "part_NUMBER" {
  value = flatten([for name, port in var.settings.ports : [for peer in null_resource.peer : "${name}/${peer.id}"]])
}
""",
]
ROOT = """locals {
  services = yamldecode(file("${path.module}/services.yaml"))
}

resource "null_resource" "network" {
  count = 2
}
"""
CALL = """
module "service_NUMBER" {
  source   = "../../modules/service_NUMBER"
  for_each = local.services

  name     = each.key
  settings = each.value
  peer_ids = PEERS
}
"""


def repository(seed: int = 1, roots: int = 20, blocks: int = 20, instances: int = 4) -> dict[str, str]:
    """Each file's text by its path. `blocks` is the size of a module, and `instances` that of a call."""
    chance = random.Random(seed)
    files = {"modules/label/main.tf": LABEL}
    for module in range(MODULES):
        parts = (PARTS[(module + number) % len(PARTS)].replace("NUMBER", str(number)) for number in range(blocks))
        files[f"modules/service_{module}/main.tf"] = SERVICE + "".join(parts)
    for root in range(roots):
        called = chance.sample(range(MODULES), 3)
        peers = ['["a", "b"]', "[]", "null_resource.network[*].id" if root % 8 == 0 else '["c"]']
        calls = (CALL.replace("NUMBER", str(n)).replace("PEERS", ids) for n, ids in zip(called, peers, strict=True))
        files[f"stacks/stack_{root:04}/main.tf"] = ROOT + "".join(calls)
        files[f"stacks/stack_{root:04}/services.yaml"] = "".join(
            f"app-{root}-{number}:\n  ports: {{http: 80, https: {chance.randrange(500)}}}\n"
            for number in range(instances)
        )
    return files


def write(folder: Path, files: dict[str, str]) -> Path:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, argument_default=argparse.SUPPRESS)
    parser.add_argument("folder", type=Path)
    for name in ("seed", "roots", "blocks", "instances"):
        parser.add_argument(f"--{name}", type=int)
    sizes = vars(parser.parse_args())
    write(sizes.pop("folder"), repository(**sizes))


if __name__ == "__main__":
    main()
