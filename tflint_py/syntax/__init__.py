"""Parsers for HCL2, the HCL1 of Terraform 0.11, and JSON. All three build the same syntax tree."""
