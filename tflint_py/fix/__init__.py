"""Edits as data, and applying them."""
