"""Bytes to trees: HCL2, the HCL1 of Terraform 0.11 and JSON give one set of nodes."""
