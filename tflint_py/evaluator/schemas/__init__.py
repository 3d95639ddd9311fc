"""Checks a module against the schemas of its providers."""
