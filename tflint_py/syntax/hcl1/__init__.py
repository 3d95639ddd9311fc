"""The syntax of Terraform 0.11: HCL1 for the structure, and HIL inside its strings."""
