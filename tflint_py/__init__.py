"""A linter that predicts the failures of a first Terraform or OpenTofu plan."""

__version__ = "0.1.0"
