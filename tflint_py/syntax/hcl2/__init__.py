"""The native syntax, from Terraform 0.12 on."""
