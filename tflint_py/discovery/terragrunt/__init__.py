"""Terragrunt units, evaluated without running a command, decrypting, or reading the environment."""
