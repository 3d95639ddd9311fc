variable "host" {
  type    = string
  default = "app.example.test"
}

variable "packages" {
  type    = list(string)
  default = ["nginx", "jq"]
}

locals {
  motd = file("${path.module}/files/motd.txt")
  script = templatefile("${path.module}/files/install.tftpl", {
    host     = var.host
    packages = var.packages
  })
}

resource "null_resource" "install" {
  triggers = {
    host   = var.host
    script = sha256(local.script)
  }

  connection {
    type    = "ssh"
    host    = self.triggers.host
    user    = "deploy"
    port    = 22
    timeout = "2m"
    agent   = false
  }

  provisioner "file" {
    content     = local.motd
    destination = "/etc/motd"
  }

  provisioner "remote-exec" {
    inline     = ["set -e", local.script]
    on_failure = continue
  }

  provisioner "local-exec" {
    when    = destroy
    command = "echo removed ${self.triggers.host}"
  }
}

resource "terraform_data" "notify" {
  triggers_replace = [null_resource.install.id, filemd5("${path.module}/files/motd.txt")]

  provisioner "local-exec" {
    command     = <<-EOT
      echo "${var.host} is ready in ${terraform.workspace}"
    EOT
    interpreter = ["bash", "-c"]
    working_dir = path.module

    environment = {
      PACKAGES = join(" ", var.packages)
    }
  }

  provisioner "remote-exec" {
    script = "${path.module}/files/motd.txt"

    connection {
      host         = var.host
      bastion_host = "bastion.example.test"
    }
  }
}
